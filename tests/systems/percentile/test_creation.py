import pytest

from solo.errors import Refusal
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from tests.support.table import Table, adventure
from tests.systems.percentile import anywhere
from tests.systems.percentile.arena import FIGURES
from tests.systems.percentile.cast import SCORES, SKILLS, text

THRESHOLDS = {
    "man": (9, 5),
    "ostlander": (9, 5),
    "dwarf": (10, 10),
    "halfling": (7, 15),
    "high elf": (8, 10),
    "wood elf": (8, 10),
    "ogre": (12, 10),
}
ORDINARY = dict.fromkeys(SCORES, 30)


def builder(start="nothing", commands="", **changes):
    return Table(text(commands, **changes), hero=None).choose("build").choose(start).reply("Wren")


def finish(table):
    """Press Enter or take the first option, and throw 11s."""
    while table.world is None:
        if isinstance(table.request, Roll):
            table.roll(11)
        elif isinstance(table.request, Ask):
            table.reply("")
        else:
            table.send(table.request.options[0])
    assert not list(table.adventure.rules.broken_rules(table.hero))
    return table.hero


def faults(**changes):
    game = adventure(text("", **changes))
    return " ".join(game.rules.broken_rules(game.cast["borka"]))


@pytest.mark.parametrize("race", FIGURES)
def test_each_race_is_rolled_on_the_players_dice(race):
    table = builder().choose(race)
    for index in range(6):
        assert table.request.who == ""
        table.roll(11 + index, dice="3d10" if race == "ogre" and index < 2 else "2d10")
    hero = finish(table)
    expected = [figure + 11 + index for index, figure in enumerate(FIGURES[race])]
    expected[0] += 10 * (race == "ostlander")
    assert list(hero.scores.values()) == expected
    bonus = expected[1] // 10
    assert (hero.wound_threshold - bonus, hero.corruption_threshold - bonus) == THRESHOLDS[race]
    assert ("meat" in hero.pack) == (race == "ogre")


@pytest.mark.parametrize("race", ["man", "halfling"])
@pytest.mark.parametrize("calling", ["soldier", "brawler", "hunter", "thief", "envoy"])
def test_every_calling_spends_every_rank(race, calling):
    hero = finish(builder().choose(race).roll(*[11] * 6).choose(calling))
    assert sum(rank - 1 for rank in hero.skills.values()) == (9 if race == "halfling" else 8)


def test_an_ostlander_may_raise_two_characteristics():
    table = builder().choose("ostlander").roll(*[20] * 6).choose("agility").choose("willpower")
    assert list(finish(table).scores.values()) == [40, 40, 45, 40, 45, 40]


def test_ranks_are_refused_with_the_reason():
    table = builder("Start from Borka").choose("Keep")
    with pytest.raises(Refusal, match="cost 9 points, and there are 8"):
        table.reply("stealth 2")
    with pytest.raises(Refusal, match="the most is 3"):
        table.reply("athletics 4, intimidate 1")
    assert "1 point left" in table.reply("intimidate 1, surgery 1").request.question
    hero = finish(table)
    assert (hero.rank_in("surgery"), hero.scores, hero.pack["meat"].count) == (1, SCORES, 6)


def test_the_adventures_own_specialisations_are_offered():
    table = builder("Start from Borka", "- Dive\n  @check strength, in swimming")
    table.choose("Keep").reply("")
    assert table.labels == ["Climbing", "Great weapon", "Swimming", "Another..."]
    assert table.choose("Another").reply("Old Songs").hero.specialisations == ["old songs"]


def test_under_any_rules_each_approach_has_a_specialisation_to_pick():
    table = Table(anywhere.book(""), hero=None).choose("build").choose("nothing").reply("Wren")
    table.choose("man").roll(*[11] * 6).choose("hunter").reply("")
    assert "stealth (sneak)" in table.text
    assert table.labels[:3] == ["Bow", "Dagger", "Brute force"]
    assert finish(table.choose("Courage")).specialisations == ["courage"]


def built_again(table, *keys):
    """The table's hero, put through the builder with these options and otherwise the first."""
    adventure = table.adventure
    play, answer = adventure.rules.build("Wren", table.hero.copy(), adventure.words), None
    try:
        while True:
            asked, answer = play.send(answer), None
            if isinstance(asked, Choose):
                answer = next((one for one in asked.options if one.key in keys), asked.options[0])
            elif isinstance(asked, Ask):
                answer = asked.read(asked.default)
            elif isinstance(asked, Roll):
                answer = 11
    except StopIteration as done:
        return done.value


@pytest.mark.parametrize("race", FIGURES)
def test_building_again_keeps_what_is_not_changed(race):
    table = builder().choose(race).roll(*[20] * 6)
    hero = finish(table)
    assert built_again(table) == hero


def test_building_again_can_change_the_gear_alone():
    table = builder().choose("ogre").roll(*[20] * 6)
    hero = finish(table)
    again = built_again(table, "hunter")
    assert list(again.pack) == ["bow", "dagger", "leather", "meat"]
    assert (again.skills, again.scores) == (hero.skills, hero.scores)


def test_an_ogre_who_is_built_again_as_a_dwarf_leaves_the_meat():
    table = builder().choose("ogre").roll(*[20] * 6)
    finish(table)
    assert list(built_again(table, "change", "dwarf").pack) == ["hand weapon", "mail"]


def test_a_hero_who_breaks_the_rules_still_leads_to_a_legal_one():
    assert finish(builder("Start from Borka", strength=99, skills="ride 5")).race == "man"


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {**ORDINARY, "race": "ostlander", "strength": 50},
        {**ORDINARY, "race": "ostlander", "strength": 45, "agility": 45},
        {
            **ORDINARY,
            "race": "halfling",
            "agility": 40,
            "fellowship": 40,
            "skills": f"{SKILLS}, guile 2",
        },
    ],
)
def test_legal_heroes(changes):
    assert faults(**changes) == ""


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"strength": 61}, "33 to 60"),
        ({"fellowship": 11}, "12 to 30"),
        ({**ORDINARY, "race": "ostlander", "strength": 46, "agility": 41}, "22 to 40"),
        ({"skills": f"{SKILLS}, surgery 1"}, "cost 9"),
        ({"skills": "ride 4"}, "most is 3"),
        ({"race": "halfling", "skills": f"{SKILLS}, charm 2"}, "free rank"),
        ({"specialisations": "climbing, knots"}, "one specialisation"),
        ({"hp": 40}, "thresholds"),
        ({"soak": 9}, "soak"),
    ],
)
def test_illegal_heroes(changes, words):
    assert words in faults(**changes)
