import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from solo.analysis.odds import of_check
from tests.support.table import diagnostics
from tests.support.terminal import solo
from tests.systems.mana_and_size.people import ARCHMAGE, MAGE, book, fight, graded, text

GRADES = ("critical", "success", "failure", "fumble")
GIANT = MAGE.replace("size: 0", "size: 2")
BOOTS = MAGE.replace("staff", "boots") + "\n## Item: Boots\nmodifier: +2 stealth, -1 agility"
SHACKLED = MAGE.replace("staff", "irons") + "\n## Item: Irons\nmodifier: -4 fire"


def counted(bonus, difficulty, dice=2, twenty="critical"):
    """Every throw of the dice, graded without the code under test."""
    tally = Counter()
    for faces in product(range(1, 11), repeat=dice):
        natural = sum(sorted(faces)[-2:])
        over = natural + bonus - difficulty
        by_total = "critical" if over >= 10 else "success" if over >= 0 else "failure"
        tally[{2: "fumble", 20: "critical" if over >= 10 else twenty}.get(natural, by_total)] += 1
    return {grade: Fraction(tally[grade], 10**dice) for grade in GRADES}


def problems(line, *more):
    return diagnostics(text(MAGE, *more, f"## A\n{line}\n@end win: X"))


@pytest.mark.parametrize(
    ("hero", "form", "expected"),
    [
        (MAGE, "agility + stealth 15", counted(5, 15)),
        (MAGE, "Stealth+Agility 8", counted(5, 8)),
        (MAGE, "wits + heraldry 12", counted(3, 12)),
        (MAGE, "strength 30", counted(2, 30)),
        (MAGE, "strength -5", counted(2, -5)),
        (MAGE, "wits + lore 15, with debt to Anselm", counted(8, 15)),
        (MAGE, "wits + lore 15, against debt to anselm, -1 gloom", counted(3, 15)),
        (MAGE, "wits + lore 15, with hatred of geese", counted(6, 15)),
        (MAGE, "wits + lore 15, +3 map if has(map), unhurried 3", counted(6, 15)),
        (GIANT, "agility + stealth 15", counted(3, 15)),
        (GIANT, "strength + athletics 15", counted(4, 15)),
        (BOOTS, "agility + stealth 15", counted(6, 15)),
        (MAGE, "cast fire minor", counted(8, 10)),
        (MAGE, "cast fire major, with debt to anselm", counted(10, 20)),
        (MAGE, "cast fire major, hidden", counted(8, 25)),
        (MAGE, "cast fire dramatic", counted(8, 30, twenty="success")),
        (ARCHMAGE, "cast fire dramatic", counted(20, 30, twenty="success")),
        (ARCHMAGE, "cast fire legendary", counted(20, 40, twenty="success")),
        (MAGE.replace("fire 5", "fire 1"), "cast fire trivial", counted(4, 5)),
        (MAGE, "cast fire trivial", dict.fromkeys(GRADES, 0) | {"success": 1}),
        (MAGE, "cast fire trivial, +2 dry tinder", dict.fromkeys(GRADES, 0) | {"success": 1}),
        (MAGE, "cast fire trivial, hidden", counted(8, 10)),
        (MAGE, "cast fire trivial, -9 sleet", counted(-1, 5)),
        (MAGE, "cast fire trivial, -1 sleet, +2 dry tinder", counted(9, 5)),
        (MAGE, "cast fire trivial, against debt to anselm", counted(6, 5)),
        (SHACKLED, "cast fire trivial", counted(4, 5)),
        (MAGE, "cast frost minor", dict.fromkeys(GRADES, 0) | {"failure": 1}),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_odds_agree_with_counting_every_throw(hero, form, expected):
    assert of_check(book(hero), "ysolde", form).grades == expected


def test_the_worked_figures_through_the_command_line(tmp_path):
    path = tmp_path / "tale.md"
    path.write_text(text(MAGE, "## A\n@end win: X"))
    shown = json.loads(solo("odds", "agility + stealth 15", "--in", path, "--json").stdout)
    assert shown == dict(zip(GRADES, ("1/100", "63/100", "7/20", "1/100"), strict=True))
    shown = json.loads(solo("odds", "@cast fire major, hidden", "--in", path, "--json").stdout)
    assert shown == {grade: str(chance) for grade, chance in counted(8, 25).items()}


@pytest.mark.parametrize(
    ("difficulty", "natural", "grade"),
    [
        (15, 9, "failure"),
        (15, 10, "success"),
        (10, 14, "success"),
        (10, 15, "critical"),
        (40, 20, "critical"),
        (-9, 2, "fumble"),
    ],
)
def test_grades(difficulty, natural, grade):
    table = graded(f"@check agility + stealth {difficulty}").roll(natural, dice="2d10")
    assert (table.ending, table.world.margin) == (grade, natural + 5 - difficulty)


def test_a_roll_shows_size_and_meta_skills_in_its_sum():
    table = graded("@check agility + stealth 15, against debt to anselm", hero=GIANT).roll(14)
    assert "14 + Agility 3 - Size 2 + Stealth 2 - debt to Anselm 2 = 15 against 15" in table.text


def test_taking_time_adds_to_the_roll_and_to_the_clock():
    table = graded("@check agility + stealth 15, unhurried 3", "@set time = 4")
    odds = [option.trial.odds().grades for option in table.request.options]
    assert odds == [counted(bonus, 15) for bonus in (5, 6, 7, 8)]
    assert table.choose("2 steps").roll(8).ending == "success"
    assert table.world.variables["time"] == 6


def test_a_fight_leaves_no_time_to_take():
    body = "- Pick the lock\n    @check wits 15, unhurried"
    table = fight(body=body)
    assert table.option("Pick").tests == "Wits"
    assert table.choose("Pick").request.bonus == 3
    assert "time" not in table.roll(12).world.variables


def test_time_can_be_taken_again_once_the_fight_is_won():
    table = fight(body="@round 1\n    @stop win\n@win\n  @check wits 15, unhurried 1")
    assert table.labels == ["At once", "Take 1 step of time"]


def test_time_gives_at_most_five():
    assert graded("@check wits 15, unhurried").labels[-1] == "Take 5 steps of time"


@pytest.mark.parametrize("form", ["@check wits 40, unhurried", "@check wits -9, unhurried 2"])
def test_time_is_not_offered_where_it_cannot_change_the_odds(form):
    table = graded(form).roll(10, dice="2d10")
    assert "time" not in table.world.variables


def test_only_the_steps_that_change_the_odds_are_offered():
    # Wits 3 against 25 needs 22. A 20 succeeds anyway, so the first step to count makes it 19.
    labels = graded("@check wits 25, unhurried 4").labels
    assert labels == ["At once", "Take 3 steps of time", "Take 4 steps of time"]


def test_time_that_buys_only_criticals_shows_them():
    # Wits 3 against 5 is a critical on 12 or more, and with a step on 11.
    details = [option.detail for option in graded("@check wits 5, unhurried 1").request.options]
    assert details == ["critical 45%", "+1, critical 55%"]


def test_a_hopeless_spell_is_offered_only_the_time_that_saves_mana():
    table = graded("@cast flesh dramatic, unhurried 3")
    assert [option.detail for option in table.request.options] == ["6 mana", "5 mana", "4 mana, +1"]


def test_patience_with_dice_keeps_the_best_two():
    table = graded("@check agility + stealth 30, unhurried 3", front="patience: dice")
    odds = [option.trial.odds().grades for option in table.request.options]
    assert odds == [counted(5, 30, dice) for dice in (2, 3, 4)]
    assert table.choose("2 steps").roll(20, dice="4d10kh2").ending == "critical"
    assert table.world.variables["time"] == 2


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("@check agility + stealth", "syntax", "Write a check like"),
        ("@check agilty + stealth 15", "unknown-attribute", 'Did you mean "agility"'),
        ("@check stealth 15", "unknown-attribute", "with a stat"),
        ("@check wits + drive 15", "unknown-skill", "Drive is a stat"),
        ("@check wits 15, unhurried 6", "bad-value", "the most is 5"),
        ("@check wits 15, unhuried", "unknown-option", 'Did you mean "unhurried"'),
        ("@check wits 15, hidden", "unknown-option", "not an option"),
        ("@cast fier major", "unknown-spell", 'Did you mean "fire"'),
        ("@cast fire majr", "unknown-spell", 'Did you mean "major"'),
        ("@cast fire", "syntax", "an Art and a level"),
    ],
)
def test_bad_forms_are_errors(line, code, words):
    (found,) = problems(line)
    assert (found.severity, found.code) == ("error", code)
    assert words in found.message


def test_a_new_word_is_a_skill_and_a_near_miss_is_a_warning():
    assert problems("@check wits + locks 15, with love of cats") == []
    for line in ("@check wits + stelth 15", "@check wits 15, with debt to anslem"):
        (found,) = problems(line)
        assert found.severity == "warning"
        assert "Did you mean" in found.message
