import json
from fractions import Fraction

import pytest
from icepool import d6

from solo.analysis.odds import of_check
from solo.model.grades import Grade
from solo.systems.action_dice import rolls
from tests.support.table import adventure, diagnostics
from tests.support.terminal import solo
from tests.systems.action_dice.ring import MAGE, book, story

BRANCHES = "@critical\n  @end win: Great\n@success\n  @end win: Fair\n@failure\n  @end lose: Poor"


def check(form, **figures):
    return story(f"@check {form}\n{BRANCHES}", **figures)


def test_the_exact_odds_of_a_check_that_needs_nine():
    grades = of_check(adventure(book("")), "ada", "stealth 15").grades
    assert grades[Grade.CRITICAL] == Fraction(35, 216)
    assert grades[Grade.CRITICAL] + grades[Grade.SUCCESS] == Fraction(160, 216)


@pytest.mark.parametrize(
    ("form", "hero", "adds", "dc"),
    [
        ("stealth easy", {}, 6, 10),
        ("stealth moderate", {}, 6, 15),
        ("stealth difficult", {}, 6, 20),
        ("stealth", {}, 6, 11),
        ("body 15", {}, 4, 15),
        ("streetwise DC 12", {}, 3, 12),
        ("knowledge rivers 15", {"skills": "knowledge rivers 2"}, 5, 15),
        ("knowledge stars 15", {"skills": "knowledge rivers 2"}, 3, 15),
        ("pilot 15", {"skills": "pilot barge 1, pilot kite 3"}, 6, 15),
        ("stealth 15, -2 a, -4 b, -2 c", {}, 6 - 5, 15),
        ("stealth 15, -2 a, -4 b", {}, 6 - 5, 15),
        ("stealth 15, -4 a", {}, 6 - 4, 15),
        ("stealth 15, -1 a, -1 b, -1 c, -1 d, +2 e, +1 f", {}, 6 - 3 + 3, 15),
        ("stealth 15", MAGE | {"spells": "invisibility"}, 9, 15),
        ("body 15, lock", MAGE | {"spells": "knock"}, 9, 15),
        ("body 15", MAGE | {"spells": "knock"}, 2, 15),
        ("cast knock 20", MAGE | {"spells": "knock"}, 9, 20),
    ],
)
def test_odds_agree_with_icepool(form, hero, adds, dc):
    result = 3 @ d6 + adds
    assert of_check(adventure(book("", **hero)), "ada", form).grades == {
        Grade.CRITICAL: result.probability(">=", dc + 5),
        Grade.SUCCESS: result.probability(">=", dc) - result.probability(">=", dc + 5),
        Grade.FAILURE: result.probability("<", dc),
        Grade.FUMBLE: 0,
    }


def test_the_odds_command(tmp_path):
    (path := tmp_path / "test.md").write_text(book(""))
    answer = json.loads(solo("odds", "stealth 15", "--in", path, "--hero", "Ada", "--json").stdout)
    expected = {"critical": 35, "success": 125, "failure": 56, "fumble": 0}
    assert {grade: Fraction(share) * 216 for grade, share in answer.items()} == expected


@pytest.mark.parametrize(
    ("total", "ending"), [(8, "Poor"), (9, "Fair"), (13, "Fair"), (14, "Great")]
)
def test_meeting_the_dc_succeeds_and_five_over_is_extraordinary(total, ending):
    assert check("stealth 15").roll(total, dice="3d6").ending == ending


def test_an_items_penalty_is_one_among_the_others():
    bells = "## Item: Bells\nmodifier: -3 stealth\n"
    assert check("stealth 15, -1 dew", gear="bells", extra=bells).request.bonus == 6 - 4


def test_a_challenge_adds_one_die_or_two_and_help_needs_no_check():
    table = story(
        "@challenge Climb: 12 against 8\n  - Try\n    @check stealth 15\n"
        "  - Rope\n    @set progress += 1\n@success\n  By {margin}."
    )
    table.choose("Try").roll(9).roll(4, dice="d6").choose("Try").roll(8).roll(5, dice="d6")
    table.choose("Try").roll(14).roll(7, dice="2d6").choose("Rope")
    assert "By 7." in table.text


def test_karma_is_offered_after_a_failure_and_the_better_roll_stands():
    table = check("stealth 15", karma=2).roll(8).choose("Reroll").roll(3).choose("Keep")
    assert (table.ending, table.hero.karma, table.world.margin) == ("Poor", 1, -1)
    assert check("stealth 15", karma=1).roll(3).choose("Reroll").roll(14).ending == "Great"


def test_karma_is_not_offered_where_no_roll_could_pass():
    assert check("stealth 25", karma=1).roll(18).ending == "Poor"


@pytest.mark.parametrize(("form", "spell"), [("stealth", "invisibility"), ("body, lock", "knock")])
def test_a_spell_is_offered_at_a_check_that_it_can_stand_in_for(form, spell):
    table = check(form, front="drain: no", **MAGE, spells=spell)
    assert table.labels[1:] == [spell.title()]
    assert table.choose(spell).request.bonus == 9


def test_drain_buys_two_bonus_dice_and_its_injury_spoils_the_next_magic_roll():
    table = story("@cast knock 20\n" * 3, **MAGE, spells="knock")
    table.choose("with drain").roll(5, dice="d6")
    assert (table.hero.hp, table.request.bonus) == (10, 9)
    assert table.roll(18, dice="5d6kh3").choose("Knock").request.bonus == 7
    assert table.roll(18, dice="3d6").choose("Knock").request.bonus == 9


def test_shared_drain_can_fall_on_an_ally():
    table = story("@join Pal\n@cast knock 20", front="drain: shared", **MAGE, spells="knock")
    table.choose("draining Pal").roll(4)
    assert (table.hero.hp, table.other("Pal").hp) == (15, 11)


def test_two_injuries_from_drain_are_two_penalties():
    scene = "@join Pal\n" + "@cast knock 20\n" * 2
    table = story(scene, front="drain: shared", **MAGE, spells="knock")
    for _ in range(2):
        table.choose("draining Pal").roll(5, 18)
    rules = table.adventure.rules
    terms = rolls.terms(rules.content, table.other("Pal"), "magic")
    assert sum(term.value for term in terms) == 2 - 3


def test_lock_on_a_cast_is_warned_of_and_still_plays():
    found = diagnostics(book("@cast knock 15, lock", **MAGE, spells="knock"))
    assert [d.severity for d in found if d.code == "misread"] == ["warning"]
    assert (
        story("@cast knock 15, lock", front="drain: no", **MAGE, spells="knock").request.bonus == 9
    )


def test_an_adventures_spell_heals_and_runs_out_until_a_rest():
    salve = "## Spell: Salve\nheal: 1d6\nuses: 1\n"
    scene = "@once\n  @hurt 9\n- Mend\n  @cast salve\n  -> A\n- Sleep\n  @rest\n  -> A"
    table = story(scene, extra=salve, front="drain: no", **MAGE, spells="salve")
    assert table.choose("Mend").roll(10, 4).hero.hp == 10
    assert "Mend" not in table.labels
    assert "Mend" in table.choose("Sleep").labels


def test_scripts_read_the_hero_and_set_karma():
    scene = "@set karma += 2\n{karma} {hp} {body} {axes} {magic} {magic_wild} {knows_knock}"
    assert "2 15 2 0 4 4 true" in story(scene, **MAGE, spells="knock").text


@pytest.mark.parametrize(
    ("scene", "hero", "code", "hint"),
    [
        ("@check stelth 15", {}, "unknown-skill", "stealth"),
        ("@check stealth tough", {}, "bad-value", "difficult"),
        ("@check knowledge tides tough", {}, "bad-value", "difficult"),
        ("@check stealth 15, locks", {}, "unknown-option", "lock"),
        ("@cast firebal", {}, "unknown-spell", "fireball"),
        ("", {"spells": "nock"}, "unknown-spell", "knock"),
        ("", {"skills": "bleds 2"}, "unknown-skill", "blades"),
        ("@fight Oaf\n  distance: far", {}, "bad-value", "whole number"),
    ],
)
def test_mistakes_are_named(scene, hero, code, hint):
    (error,) = [d for d in diagnostics(book(scene, **hero)) if d.severity == "error"]
    assert error.code == code
    assert hint in error.message
