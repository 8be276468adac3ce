import pytest

from solo.errors import Refusal
from solo.model.requests import Ask, Choose
from tests.support.table import Table, diagnostics
from tests.systems.mana_and_size.people import MAGE, book, foe, run, text

GIANT, PIXIE = (MAGE.replace("size: 0", f"size: {size}") for size in (2, -2))


def broken_rules(hero, front=""):
    loaded = book(hero, front=front)
    return list(loaded.rules.broken_rules(loaded.cast["ysolde"]))


def builder(hero=MAGE):
    scene = "## A\n- Swim\n  @check strength + swimming 12, with fear of eels\n-> A"
    return Table(text(hero, scene), hero=None).choose("Build")


def defaults(table):
    """Answer with Enter or the first option until the story starts."""
    for _ in range(20):
        if isinstance(table.request, Ask):
            table.reply("" if table.request.default else "Wren")
        elif table.request.kind == "hero":
            table.send(table.request.options[0])
    assert table.request.kind == "story"
    assert not list(table.adventure.rules.broken_rules(table.hero))
    return table.hero


def test_a_hero_who_spends_sixty_and_sixty_is_legal():
    assert broken_rules(MAGE) == []


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("presence: 2", "presence: 3", "The stats cost 66 points, and there are 60."),
        ("presence: 2", "presence: 0", "Presence is 0, and the least is 1."),
        ("ranged 2", "ranged 2, cookery 1", "The skills cost 61 points, and there are 60."),
        ("fire 5, melee 3", "fire 6", "Fire is 6, and the most is 5."),
        ("Anselm 2", "Anselm 4", "Debt to Anselm is 4, and a meta-skill is at most 3."),
        ("mana gathering 5,", "", "A mage needs mana gathering as well as an Art."),
        ("size: 0", "hp: 40", "A hero's hp should follow from the rules, not be stated."),
    ],
)
def test_each_creation_rule_has_its_sentence(old, new, broken):
    assert broken_rules(MAGE.replace(old, new)) == [broken]


def test_a_cinematic_game_allows_meta_skills_of_five():
    assert broken_rules(MAGE.replace("Anselm 2", "Anselm 5"), "cinematic: yes") == []
    assert broken_rules(MAGE.replace("Anselm 2", "Anselm 6"), "cinematic: yes")


@pytest.mark.parametrize(
    ("hero", "expected"), [(MAGE, "2 3 0 15"), (GIANT, "4 1 2 17"), (PIXIE, "0 5 -2 13")]
)
def test_size_moves_strength_agility_and_hit_points(hero, expected):
    assert expected in run("{strength} {agility} {size} {hp}", hero).text


@pytest.mark.parametrize(("hero", "damage"), [(MAGE, 7), (GIANT, 9), (PIXIE, 5)])
def test_a_fall_adds_size(hero, damage):
    fallen = run("@fall 2d10", hero).roll(7).hero
    assert fallen.max_hp - fallen.hp == damage


def test_a_short_fall_does_not_heal_a_pixie():
    assert run("@hurt 3\n@fall 1", PIXIE).hero.hp == 10


def test_scripts_read_skills_and_meta_skills_and_set_only_mana():
    line = "{mana_gathering} {debt_to_anselm} {sailing} {mana}/{max_mana}"
    assert "5 2 0 8/8" in run(f"@set mana += 9\n{line}", front="skills: sailing").text
    assert run("@set mana -= 99").hero.mana == 0
    assert [d.code for d in diagnostics(text(MAGE, "## A\n@set size = 1\n@end win: X"))] == [
        "read-only"
    ]


@pytest.mark.parametrize("kind", ["Foe", "Ally"])
@pytest.mark.parametrize("line", ["skills: climb 3", "meta: climb 3", "arts: climb"])
def test_what_only_others_have_takes_no_name_from_the_script(kind, line):
    other = foe(more=line, kind=kind)
    assert (
        "0 then 2" in run("@set was = climb\n@set climb += 2\n{was} then {climb}", more=other).text
    )
    assert "Rated 0" in run("Rated {climb}", more=other).text


@pytest.mark.parametrize(("later", "read"), [("", 4), ("@set rope_work = 1", 0)])
def test_a_built_hero_has_a_foes_skill_read_unless_the_script_takes_the_name(later, read):
    scene = f"## A\nRated {{rope_work}}\n- Go on\n{later}\n@end win: X"
    table = Table(text(MAGE, foe(more="skills: rope work 3"), scene), hero=None).choose("Build")
    table.choose("Ysolde").reply("").choose("Human").reply("").choose("Adjust")
    defaults(table.reply("fire 0, rope work 4"))
    assert f"Rated {read}" in table.text


def test_a_foes_skill_does_not_hide_the_heros_meta_skill():
    assert (
        "Rated 2" in run("Rated {debt_to_anselm}", more=foe(more="skills: debt to anselm 5")).text
    )


@pytest.mark.parametrize("name", ["lore", "debt_to_anselm", "sailing", "dodge"])
def test_a_heros_rating_cannot_be_set_though_a_foe_shares_it(name):
    scene = f"## A\n@set {name} = 1\n@end win: X"
    found = diagnostics(text(MAGE, foe(more="skills: lore 1"), scene, front="skills: sailing"))
    assert [one.code for one in found] == ["read-only"]


def test_a_foe_needs_every_stat():
    broken = text(MAGE, foe().replace("wits: 2\n", ""), "## A\n@end win: X")
    assert [d.code for d in diagnostics(broken)] == ["missing-key"]


@pytest.mark.parametrize("calling", ["Warrior", "Scout", "Mage", "Envoy"])
@pytest.mark.parametrize("race", ["Human", "Pixie", "Giant"])
def test_every_race_and_calling_gives_a_legal_equipped_hero(race, calling):
    hero = defaults(builder().choose("nothing").reply("Wren").choose(race).choose(calling))
    assert hero.size == {"Human": 0, "Pixie": -2, "Giant": 2}[race]
    assert hero.hp == hero.stats["strength"] + hero.size + hero.stats["drive"] + 10
    assert hero.pack
    assert bool(hero.arts) == bool(hero.mana) == (calling == "Mage")
    assert hero.meta == {"fear of eels": 2, "a promise to keep": 1}
    assert "swimming" in hero.skills


@pytest.mark.parametrize("ratings", ["5, 5, 3, 3, 3, 2, 2, 2, 2", "5, 5, 3, 3, 3, 3" + ", 1" * 6])
def test_the_builder_offers_both_sets_of_skills(ratings):
    table = builder().choose("Ysolde").reply("").choose("Human").reply("")
    hero = defaults(table.choose(f"A set: {ratings}"))
    assert ", ".join(map(str, hero.skills.values())) == ratings


def test_the_builder_keeps_a_ready_made_hero_and_trims_an_illegal_one():
    hero = defaults(builder())
    assert (hero.arts, hero.mana, list(hero.pack)) == (["fire", "flesh"], 8, ["staff"])
    assert hero.meta["debt to Anselm"] == 2
    strong = MAGE.replace("strength: 2", "strength: 9").replace("lore 3", "lore 8")
    assert defaults(builder(strong)).stats["strength"] <= 5


def test_an_art_goes_with_the_points_that_bought_it():
    table = builder().choose("Ysolde").reply("").choose("Human").reply("").choose("Adjust")
    assert defaults(table.reply("fire 0")).arts == ["flesh"]
    assert defaults(builder(MAGE.replace("flesh 2, ", ""))).arts == ["fire", "flesh"]


def test_the_builder_explains_its_refusals():
    table = builder().choose("Ysolde").reply("").choose("Giant")
    with pytest.raises(Refusal, match="cost 66 points"):
        table.reply("strength 3")
    table.reply("").choose("A set")
    with pytest.raises(Refusal, match="1 different skill, and this takes 2"):
        table.reply("melee, Melee")
    with pytest.raises(Refusal, match="Wits is a stat"):
        table.reply("melee, wits")
    with pytest.raises(Refusal, match="You have melee already"):
        table.reply("melee, juggling").reply("melee, dodge, lore")


def test_the_sheet_shows_what_size_and_the_arts_come_to():
    loaded = book(GIANT)
    sheet = {s.title: dict(s.rows) for s in loaded.rules.sheet(loaded.cast["ysolde"])}
    assert sheet["Stats"]["Agility"] == "1 (3 before Size)"
    assert sheet["Fighting"]["Defence"] == "15"
    assert sheet["Fighting"]["Staff"] == "+4 to hit, 6 damage"
    assert sheet["The Art of fire, cast at +8"]["Major"] == "difficulty 20, 3 mana: melt a lock"


def going_round_again(hero, rules, words, gear="own"):
    """Build from a built hero, changing nothing unless it is the gear."""
    play, answer = rules.build(hero.name, hero.copy(), words), None
    try:
        while True:
            item, answer = play.send(answer), None
            if isinstance(item, Ask):
                answer = item.read(item.default)
            elif isinstance(item, Choose):
                answer = next((one for one in item.options if one.key == gear), item.options[0])
    except StopIteration as stop:
        return stop.value


@pytest.mark.parametrize("calling", ["Warrior", "Scout", "Mage", "Envoy"])
def test_going_round_again_keeps_whatever_is_not_changed(calling):
    table = builder().choose("nothing").reply("Wren").choose("Pixie").choose(calling)
    hero, loaded = defaults(table), table.adventure
    assert going_round_again(hero, loaded.rules, loaded.words) == hero
    rearmed = going_round_again(hero, loaded.rules, loaded.words, "axe, leather")
    assert (list(rearmed.pack), rearmed.skills) == (["axe", "leather"], hero.skills)


def test_the_builder_lists_the_choices_where_words_are_typed():
    table = builder().choose("Ysolde").reply("").choose("Human").reply("").choose("A set")
    assert "Stats of 1 to 5 cost 2, 6, 12, 20 and 30 points." in table.text
    assert "shadow and water" in table.text
    assert all(skill in table.request.question for skill in ("swimming", "stealth", "courage"))
    assert "stealth" not in table.reply("melee, stealth").request.question
    assert "fear of eels" in table.reply("").reply("").request.question
