import pytest

from solo.errors import Refusal
from solo.model.requests import Ask, Choose
from solo.systems.action_dice import equipment
from tests.support.table import Table, adventure, script
from tests.systems.action_dice.ring import MAGE, book, story, under_these_rules


def faults(**hero):
    loaded = adventure(book("", **hero))
    return " ".join(loaded.rules.broken_rules(loaded.cast["ada"]))


def builder(start, **hero):
    return Table(book("", **hero), hero=None).choose("Build").choose(start).reply("Bo")


def by_default(table):
    while table.world is None:
        asked = table.request
        table.reply("") if isinstance(asked, Ask) else table.send(asked.options[0])
    assert not list(table.adventure.rules.broken_rules(table.hero))
    return table.hero


@pytest.mark.parametrize(
    ("hero", "words"),
    [
        ({"body": 5}, "cost 11 points"),
        ({"body": 6, "mind": 1}, "the most is 5"),
        ({"mind": 0}, "the least is 1"),
        ({"skills": "blades 6, medicine 3, bluff 3"}, "the most is 5"),
        ({"skills": "blades 5, dodge 5, stealth 5, medicine 3, bluff 3"}, "cost 21 points"),
        ({"skills": "blades 5, medicine 3, bluff 2"}, "Social skills have 2 ranks"),
        ({"spells": "knock"}, "a spell for each rank"),
        ({"karma": 2}, "1 karma"),
        ({"hp": 20}, "15 hit points"),
        ({"natural_weapon": "claws"}, "bare hands"),
    ],
)
def test_the_creation_rules(hero, words):
    assert not faults()
    assert words in faults(**hero)


@pytest.mark.parametrize("outline", ["fighter", "scout", "talker", "mage"])
def test_each_outline_spends_every_point_and_needs_only_first_answers(outline):
    hero = by_default(builder("nothing").choose(outline))
    assert (sum(hero.attributes.values()), sum(hero.skills.values())) == (10, 20)
    assert (hero.hp, hero.karma) == (15, 1)


def test_a_ready_made_hero_is_a_start_even_if_it_breaks_the_rules():
    assert list(by_default(builder("Ada")).pack) == ["longsword"]
    assert by_default(builder("Ada", body=9)).attributes["body"] == 5


def test_building_from_a_blank_sheet():
    table = builder("nothing").choose("blank")
    with pytest.raises(Refusal, match="cost 12 points"):
        table.reply("4 4 4")
    table.reply("4 4 2").reply("").reply("axes 2, bows 1, magic storm 2, knowledge eels 1")
    assert "14 points left" in table.request.question
    with pytest.raises(Refusal, match="Social skills have 0 ranks"):
        table.reply("")
    table.reply("bluff 3").reply("").choose("Knock").choose("Fireball")
    hero = table.choose("Shield").choose("by name").reply("Eel trap").hero
    assert (hero.spells, list(hero.pack)) == (["knock", "fireball"], ["axe", "shield", "eel trap"])


def rebuilt(table, hero):
    """The hero after going round the builder again with the first answer to everything."""
    questions = table.adventure.rules.build(hero.name, hero.copy(), table.adventure.words)
    answer = None
    while True:
        try:
            asked = questions.send(answer)
        except StopIteration as done:
            return done.value
        if isinstance(asked, Ask):
            answer = asked.read(asked.default)
        else:
            answer = asked.options[0] if isinstance(asked, Choose) else None


def test_going_round_again_keeps_spells_and_gear_and_the_want_of_gear():
    table = builder("nothing").choose("blank").reply("3 4 3").reply("")
    table.reply("dodge 3, magic storm 1, medicine 2, bluff 3").reply("").choose("Knock")
    hero = table.choose("Nothing more").hero
    assert rebuilt(table, hero) == hero
    table = builder("nothing").choose("scout")
    hero = by_default(table)
    assert rebuilt(table, hero) == hero


@pytest.mark.parametrize("outline", ["fighter", "scout", "talker", "mage"])
def test_each_outline_is_armed_in_an_adventure_that_defines_nothing(outline):
    table = Table(under_these_rules(script("## A\n- Wait -> A", rules="any")), hero=None)
    hero = by_default(table.choose("Build").choose("nothing").reply("Bo").choose(outline))
    weapon = equipment.ready_weapons(table.adventure.rules.content, hero)[0]
    assert hero.ranks(weapon.training) >= 3


def test_naming_an_item_lists_the_weapons_and_armour():
    table = builder("nothing").choose("scout").reply("").reply("").choose("Bow").choose("by name")
    assert "crossbow" in table.request.question
    assert "kevlar vest" in table.request.question


def test_three_karma_buy_an_attribute_up_to_six():
    table = story("@chapter Two", karma=5, mind=6)
    assert not any("Mind" in label for label in table.labels)
    table.choose("Body 5")
    assert (table.hero.attributes["body"], table.hero.karma, table.request.kind) == (5, 2, "story")


def test_one_karma_buys_a_rank_or_a_spell_and_three_are_the_most():
    table = story("@chapter Two", karma=5, **(MAGE | {"skills": "magic wild 5"}))
    table.choose("skill").reply("magic").choose("skill")
    with pytest.raises(Refusal, match="above 6"):
        table.reply("magic wild")
    with pytest.raises(Refusal, match="no number"):
        table.reply("pilot 2")
    hero = table.reply("axes").choose("spell").choose("Knock").hero
    assert (hero.skills, hero.spells, hero.karma) == ({"magic wild": 6, "axes": 1}, ["knock"], 2)
    assert table.request.kind == "story"


def test_a_chapter_asks_nothing_of_a_hero_with_no_karma():
    assert story("@chapter Two").request.kind == "story"
