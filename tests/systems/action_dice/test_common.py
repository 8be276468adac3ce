"""The common words, and what changes in an adventure that knows nothing of these rules."""

from fractions import Fraction

import pytest

from solo.analysis import odds
from tests.support.table import diagnostics
from tests.systems.action_dice.ring import ALL_OUT, MAGE, book, fight, story


def roll_for(check, **figures):
    roll = story(f"@check {check}", **figures).request
    return roll.why, roll.bonus, roll.against


@pytest.mark.parametrize(
    ("approach", "skill", "bonus"),
    [
        ("force", "athletics", 6),
        ("force", "unarmed", 6),
        ("leap", "athletics", 6),
        ("sneak", "stealth", 6),
        ("notice", "perception", 5),
        ("know", "knowledge eels", 5),
        ("tinker", "knowledge devices", 5),
        ("tinker", "computers", 5),
        ("persuade", "diplomacy", 5),
        ("persuade", "conviction", 5),
        ("deceive", "bluff", 5),
        ("deceive", "streetwise", 5),
        ("endure", "endurance", 6),
        ("endure", "survival", 5),
        ("brave", "willpower", 5),
        ("brave", "intimidation", 5),
    ],
)
def test_an_approach_is_rolled_on_the_best_skill_that_serves(approach, skill, bonus):
    assert roll_for(approach, rules="any", skills=f"{skill} 2")[1] == bonus


def test_the_untrained_tinker_with_mind_alone():
    assert roll_for("tinker hard", rules="any") == ("Mind", 3, 16)


@pytest.mark.parametrize(
    ("difficulty", "for_any_rules", "for_these"),
    [("easy", 12, 10), ("moderate", 14, 15), ("hard", 16, 16), ("daunting", 18, 18)],
)
def test_the_authors_difficulties_come_first_in_his_own_game(difficulty, for_any_rules, for_these):
    assert roll_for(f"sneak {difficulty}", rules="any")[2] == for_any_rules
    for tested in ("sneak", "stealth", "knowledge tides"):
        assert roll_for(f"{tested} {difficulty}")[2] == for_these


def test_an_approach_takes_a_number_in_an_adventure_for_these_rules():
    assert roll_for("sneak 13") == ("Stealth", 6, 13)


def test_nothing_daunting_is_impossible():
    weakling = story("", rules="any", mind=1, skills="blades 1").adventure
    assert odds.of_check(weakling, "ada", "know daunting").passing == Fraction(4, 216)


def test_a_name_that_ends_in_a_difficulty_is_still_a_name():
    spell = MAGE | {"extra": "## Spell: Hit hard\n", "front": "drain: no", "spells": "hit hard"}
    assert story("@cast hit hard", **spell).request.against == 11
    assert story("@cast hit hard hard", **spell).request.against == 16
    topic = "knowledge things daunting"
    assert roll_for(topic, skills=f"{topic} 2")[1:] == (5, 11)


def test_magic_is_for_those_with_a_rank_and_may_be_bought_up_with_drain():
    scene = "- Conjure\n  @check magic daunting\n  -> A"
    assert "Conjure" not in story(scene, rules="any").labels
    table = story(scene, rules="any", **MAGE).choose("Conjure").choose("with drain").roll(4)
    assert (table.hero.hp, str(table.request.dice), table.request.against) == (11, "5d6kh3", 18)


@pytest.mark.parametrize(("size", "dice"), [("light", "2d6kl1"), ("heavy", "3d6kh1")])
def test_harm_needs_only_six_sided_dice(size, dice):
    assert story(f"@hurt {size}", rules="any").roll(4, dice=dice).hero.hp == 11


@pytest.mark.parametrize(
    ("like", "row"),
    [
        ("blade", "rolls at +8, +1 die to hit, +1 die for damage"),
        ("great weapon", "rolls at +4, +2 dice for damage"),
        ("bow", "rolls at +4, +1 die for damage, 2 targets"),
        ("light armour", "+1 to dodge"),
        ("heavy armour", "4 in place of dodge, and 1 off all damage"),
    ],
)
def test_the_common_gear(like, row):
    table = story("", rules="any", extra=f"## Item: Prize\nlike: {like}\n", gear="prize")
    sheet = table.adventure.rules.sheet(table.hero)
    assert ("Prize", row) in [row for part in sheet for row in part.rows]


@pytest.mark.parametrize(("rules", "variables"), [("3d6", {"ablaze": True}), ("any", {})])
def test_a_fireball_leaves_the_variables_of_any_rules_alone(rules, variables):
    table = fight(rules=rules, **MAGE, spells="fireball").choose(ALL_OUT).roll(3, 1)
    assert table.world.variables == variables


@pytest.mark.parametrize(("rules", "scars"), [("3d6", 3), ("any", 0)])
def test_defeats_that_a_story_for_any_rules_forgives_leave_no_scars(rules, scars):
    fall = "## Fall\n@hurt 99\n-> A\n## Found\n@rest\n-> A\n"
    table = story("- Jump -> Fall", rules=rules, front="start: A\ndefeat: Found", extra=fall)
    for _ in range(3):
        table.choose("Jump")
    assert (table.hero.hp, table.hero.scars, table.hero.wounds) == (15, scars, 0)


def test_a_hero_with_karma_is_wounded_under_any_rules_as_the_author_says():
    table = story("@hurt 99", rules="any", karma=1)
    assert (table.hero.fate, table.hero.wounds) == ("badly hurt", 1)


def test_a_natural_weapon_takes_the_place_of_bare_hands():
    table = fight(foe={"natural_weapon": "fangs", "skills": "unarmed 6"}, first=False)
    assert (table.request.why, table.request.bonus) == ("fangs", 9)
    assert table.roll(10, dice="4d6kh3").roll(5).hero.injuries == ["bleeding"]


def test_an_unknown_natural_weapon_is_named():
    (error,) = diagnostics(book("", foe={"natural_weapon": "fang"}))
    assert "fangs" in error.message
