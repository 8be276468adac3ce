import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from solo.analysis.odds import of_check
from tests.support.table import adventure, diagnostics
from tests.support.terminal import solo
from tests.systems.percentile.cast import foe, play, target, text

BRANCHES = "@critical\n  @set got = 2\n@success\n  @set got = 1\n@failure\n  @set got = 0"


def result(table):
    return ("failure", "success", "critical")[table.world.variables["got"]], table.world.margin


def errors(*arguments, **changes):
    return [d for d in diagnostics(text(*arguments, **changes)) if d.severity == "error"]


@pytest.mark.parametrize("score", [0, 101, ""])
def test_a_characteristic_is_required_and_from_1_to_100(score):
    assert len(errors("", strength=score)) == 1


def test_a_bonus_is_the_tens_digit():
    assert (
        "4 2 10" in play("{strength_bonus} {agility_bonus} {willpower_bonus}", willpower=100).text
    )


@pytest.mark.parametrize(("rank", "needs"), [(1, 37), (2, 47), (3, 57), (4, 67), (5, 77)])
def test_skill_ranks(rank, needs):
    assert target("strength + athletics", skills=f"athletics {rank}") == needs


@pytest.mark.parametrize(
    ("form", "needs"),
    [
        ("willpower", 33),
        ("fellowship + athletics", 32),
        ("agility + stealth", 18),
        ("Strength+Weapon Skill", 57),
        ("strength + athletics simple", 87),
        ("strength + athletics easy", 77),
        ("strength + athletics average", 57),
        ("strength + athletics hard", 37),
        ("strength + athletics daunting", 27),
        ("strength + athletics -15", 42),
        ("strength + athletics +5", 62),
        ("strength + athletics hard +5", 42),
        ("wp +10", 43),
        ("willpower hard", 13),
        ("strength + athletics hard, in climbing", 47),
        ("strength + athletics hard, in swimming", 37),
        ("strength, -5 mud, +20 rope if has(rope)", 42),
    ],
)
def test_the_target(form, needs):
    assert target(form) == needs


def test_an_advanced_skill_fails_unrolled_at_rank_0():
    assert result(play(f"@check intelligence + surgery simple\n{BRANCHES}")) == ("failure", -1)
    assert target("intelligence + surgery", skills="surgery 1") == 11


@pytest.mark.parametrize(
    ("needs", "thrown", "expected"),
    [
        (57, 23, ("critical", 3)),
        (51, 29, ("critical", 3)),
        (57, 30, ("success", 2)),
        (57, 57, ("success", 0)),
        (57, 58, ("failure", -1)),
        (57, 100, ("failure", -5)),
        (100, 100, ("success", 0)),
        (130, 100, ("critical", 3)),
        (0, 1, ("failure", -1)),
    ],
)
def test_degrees_of_success(needs, thrown, expected):
    table = play(f"@check strength {needs - 47:+}\n{BRANCHES}")
    assert result(table.roll(thrown, dice="d100")) == expected


def test_a_roll_shows_its_whole_target():
    table = play("@check strength + athletics hard, in climbing").roll(31)
    assert "31 against Strength 47 + Athletics 10 + climbing 10 - hard 20 = 47." in table.text
    assert "Success, 1 degree." in table.text


def test_only_an_ogre_resists_what_is_eaten():
    assert target("toughness + resilience, ingested") == 75
    assert target("toughness + resilience, ingested", race="dwarf") == 55


@pytest.mark.parametrize(
    ("modifier", "needs"),
    [("-30 darkness", 37), ("-10 Darkness", 47), ("+10 darkness", 57), ("-30 fog", 17)],
)
def test_a_halfling_sees_in_the_dark(modifier, needs):
    assert target(f"strength, {modifier}", race="halfling") == needs


@pytest.mark.parametrize(
    "reason",
    [
        "dark",
        "in the dark",
        "a dark cellar",
        "pitch-black",
        "dim light",
        "poor lighting",
        "lack of sufficient light",
        "badly lit",
        "no lantern",
        "the torch has gone out",
        "gloom",
        "dusk",
        "night",
        "at night",
        "moonlight",
        "deep shadows",
    ],
)
def test_night_vision_eases_any_want_of_light(reason):
    assert target(f"strength, -30 {reason}", race="halfling") == 37
    assert target(f"strength, -30 {reason}", race="dwarf") == 17


@pytest.mark.parametrize(
    "reason", ["blinding light", "light armour", "dark magic", "dim wits", "a sleepless night"]
)
def test_night_vision_eases_nothing_else(reason):
    assert target(f"strength, -30 {reason}", race="halfling") == 17


def test_night_vision_eases_the_total_once():
    assert target("strength, -20 darkness, -20 no lantern", race="halfling") == 27
    assert target("strength, -10 darkness, -5 no lantern", race="halfling") == 47


@pytest.mark.parametrize(("name", "needs"), [("Darkness", 47), ("Dark cloak", 37)])
def test_an_item_is_a_want_of_light_only_if_it_is_called_darkness(name, needs):
    item = f"## Item: {name}\nmodifier: -10 strength"
    assert target("strength", item, gear=name, race="halfling") == needs


def test_an_item_helps_while_it_is_carried():
    rope = "## Item: Rope\nmodifier: +10 athletics, -5 strength"
    assert target("strength + athletics", rope, gear="rope") == 62
    assert target("strength + athletics", rope) == 57


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ((48,), ("failure", -1)),
        ((45, 21), ("success", 0)),
        ((45, 20), ("failure", -1)),
        ((25, 10), ("success", 2)),
        ((25, 9), ("failure", -1)),
        # The bandit's target of 20 gives 2 degrees at most, so nobody rolls against 3.
        ((15,), ("critical", 3)),
    ],
)
def test_an_opposed_check_needs_more_degrees(rolls, expected):
    table = play(f"@check strength, opposed by Bandit\n{BRANCHES}", foe())
    assert result(table.roll(*rolls)) == expected


@pytest.mark.parametrize(
    ("form", "needs"),
    [
        ("agility + stealth", 25),
        ("agility + skulduggery", 25),
        ("strength + athletics, unseen", 25),
        ("strength + athletics", 45),
        ("fellowship + guile", 45),
        ("agility", 45),
    ],
)
def test_a_halfling_is_harder_to_detect_but_not_to_beat(form, needs):
    table = play(f"@check {form}, opposed by Bandit", foe(intelligence=55), race="halfling")
    assert table.roll(table.request.needs).request.needs == needs


def test_the_hero_too_finds_a_halfling_hard_to_detect():
    assert target("strength + athletics, opposed by Bandit", foe(race="halfling")) == 57
    assert target("strength + observation, opposed by Bandit", foe(race="halfling")) == 17


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("@check strenth + athletics", "unknown-attribute", 'mean "strength"'),
        ("@check athletics + strength", "unknown-attribute", "is a skill"),
        ("@check athletics hrad", "syntax", 'mean "hard"'),
        ("@check strength + athletcs", "unknown-skill", 'mean "athletics"'),
        ("@check strength + agility", "unknown-skill", "is a characteristic"),
        ("@check strength + athletics hrad", "syntax", 'mean "hard"'),
        ("@check strength 20", "syntax", "needs its sign"),
        ("@check strength +", "syntax", "Write a check"),
        ("@check strength, ingestd", "unknown-option", 'mean "ingested"'),
        ("@check strength, opposed by Nobody", "unknown-foe", "nobody"),
        ("@fear 0", "bad-value", "too low"),
        ("@terror", "syntax", "rating"),
        ("@set wounds = 0", "read-only", "wounds"),
    ],
)
def test_a_bad_line_is_explained(line, code, words):
    (error,) = errors(line)
    assert error.code == code
    assert words in error.message


@pytest.mark.parametrize(
    ("form", "meant"),
    [
        ("intelligence + surgary", ["surgery"]),
        ("intelligence + surgery hrad", ["surgery"]),
        ("agility + stelath", ["stealth"]),
        ("strength, in climbng", ["climbing"]),
        ("intelligence + surgery, in climbing", []),
        ("intelligence + alchemy, in poisons", ["alchemy"]),
    ],
)
def test_a_skill_that_nobody_has_or_a_near_miss_is_a_warning(form, meant):
    found = diagnostics(text(f"@check {form}", skills="surgery 2"))
    assert [(one.severity, one.message.split('"')[-2]) for one in found] == [
        ("warning", word) for word in meant
    ]


def counted_by_hand(needs, rival=None):
    tally = Counter()
    for ours, theirs in product(range(1, 101), repeat=2):
        degrees = needs // 10 - ours // 10
        beaten = rival and theirs <= rival and rival // 10 - theirs // 10 >= degrees
        tally[
            "failure" if ours > needs or beaten else "critical" if degrees > 2 else "success"
        ] += 1
    return {grade: Fraction(tally[grade], 10_000) for grade in (*tally, "fumble")}


@pytest.mark.parametrize(
    ("form", "needs", "rival"),
    [
        ("willpower", 33, None),
        ("strength + athletics hard, in climbing, -5 rain", 42, None),
        ("toughness + resilience +30, ingested", 105, None),
        ("intelligence daunting", -9, None),
        ("intelligence + surgery", 0, None),
        ("strength + athletics, opposed by Bandit", 57, 44),
        ("fear 3", 13, None),
        ("terror 2, chaos", 13, None),
    ],
)
def test_odds_agree_with_brute_force(form, needs, rival):
    odds = of_check(adventure(text("", foe(intelligence=54))), "borka", form).grades
    expected = counted_by_hand(needs, rival)
    assert odds == {grade: expected.get(grade, 0) for grade in odds}


def test_a_menu_has_exact_odds_for_an_opposed_check():
    table = play("- Sneak\n  @check strength, opposed by Bandit", foe())
    odds = table.option("Sneak").trial.odds()
    assert odds.exact
    assert odds.grades == counted_by_hand(47, 20)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("strength + athletics", {"critical": "29/100", "success": "28/100", "failure": "43/100"}),
        ("strength + athletics, opposed by Bandit", counted_by_hand(57, 20)),
    ],
)
def test_the_odds_command(tmp_path, form, expected):
    path = tmp_path / "game.md"
    path.write_text(text("", foe()))
    home = {"SOLO_HOME": str(tmp_path)}
    shown = json.loads(
        solo("odds", form, "--in", path, "--hero", "Borka", "--json", env=home).stdout
    )
    assert {g: Fraction(p) for g, p in shown.items()} == {
        grade: Fraction(expected.get(grade, 0)) for grade in ("fumble", *expected)
    }
