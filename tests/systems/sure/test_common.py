from fractions import Fraction

import pytest

from tests.support.cast import HERO, RAT
from tests.support.table import Table, diagnostics, script

ARMS = """
## Item: Sabre
like: blade
## Item: Runeblade
like: blade
attack: 1
damage: 2
## Item: Maul
like: great weapon
## Item: Longbow
like: bow
## Item: Jerkin
like: light armor
## Item: Plate
like: heavy armour
## Item: Ring
armour: 1
## Item: Bow
"""


def chance(form, *, rules="sure", parts=()):
    scene = f"## A\n- Try\n  @check {form}\n@end win: Done"
    return Table(script(HERO, *parts, scene, rules=rules)).option("Try").trial.odds().chance


def reaching(sides, bonus, challenge):
    throws = [(ours, theirs) for ours in range(1, sides + 1) for theirs in range(1, challenge + 1)]
    return float(Fraction(sum(ours + bonus >= theirs for ours, theirs in throws), len(throws)))


def run(commands, *parts, rules="any"):
    return Table(script(HERO, *parts, f"## A\n{commands}\n@end win: Done", rules=rules))


def terms(gear, attribute="combat"):
    text = script(
        HERO, ARMS, f"## A\n@check {attribute} vs 8\n@end win: Done", front=f"gear: {gear}"
    )
    return {term.label: term.value for term in Table(text).request.terms}


# Ada has Brutality d4, Brains d13+2, Cowardice d9+4 and Dependability d7.
@pytest.mark.parametrize(
    ("approach", "attribute"),
    [
        ("force", "Brutality"),
        ("leap", "Cowardice"),
        ("sneak", "Cowardice"),
        ("notice", "Brains"),
        ("know", "Brains"),
        ("tinker", "Brains"),
        ("persuade", "Dependability"),
        ("deceive", "Cowardice"),
        ("endure", "Dependability"),
        ("brave", "Dependability"),
    ],
)
def test_an_approach_rolls_the_better_of_its_attributes(approach, attribute):
    assert run(f"@check {approach} hard").request.why == attribute


@pytest.mark.parametrize(
    ("difficulty", "challenge"), [("easy", 4), ("moderate", 8), ("hard", 12), ("daunting", 20)]
)
def test_a_difficulty_is_an_event(difficulty, challenge):
    expected = reaching(7, 0, challenge)
    assert chance(f"persuade {difficulty}", rules="any") == pytest.approx(expected)


def test_the_hardest_check_is_possible_with_the_smallest_real_die():
    assert run("@check force daunting\n@failure\n  @end lose: No").roll(4, 4).ending == "Done"


def test_the_common_words_mix_with_the_systems_own():
    assert chance("sneak hard") == chance("cowardice hard") == chance("cowardice vs 12")
    assert chance("sneak 12") == chance("cowardice 12")
    assert chance("sneak hard, -1 moonlight") == pytest.approx(reaching(9, 3, 12))


def test_nobody_has_magic():
    assert run("- Conjure\n  @check magic easy\n- Wait\n- Go").labels == ["Wait", "Go"]


@pytest.mark.parametrize(("face", "failures"), [(1, {}), (2, {"combat": 1})])
def test_light_harm_is_an_even_chance_of_a_failure(face, failures):
    assert run("@hurt light").roll(face, dice="d2").hero.failures == failures


def test_heavy_harm_and_healing_are_one_failure():
    assert run("@hurt heavy").hero.failures == {"combat": 1}
    assert run("@hurt brains heavy * 2\n@heal heavy").hero.failures == {"brains": 1}


def test_max_hp_is_the_failure_that_puts_one_out_unless_a_script_keeps_the_name():
    assert "1 of 2." in run("@hurt\n{hp} of {max_hp}.").text
    assert "It is 9." in run("@set max_hp = 9\nIt is {max_hp}.", rules="sure").text


def test_under_any_rules_the_attributes_names_are_the_scripts():
    assert "It is 1." in run("@set brains += 1\nIt is {brains}.").text


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ("sabre", {"Sabre": 1}),
        ("longbow", {"Longbow": 1}),
        ("maul", {"Maul": 1}),
        ("jerkin", {"Jerkin": 1}),
        ("sabre, runeblade, jerkin, plate, ring", {"Runeblade": 3, "Plate": 2, "Ring": 1}),
        ("bow, blade, light armour", {}),
    ],
)
def test_the_best_weapon_and_the_best_armour_add_to_combat(gear, expected):
    assert terms(gear) == expected


def test_a_great_weapon_adds_force_and_heavy_armour_clanks():
    assert terms("sabre, maul", "brutality") == {"Maul": 1}
    assert terms("plate", "cowardice") == {"picks": 4, "Plate": -2}


def test_gear_counts_in_a_fight_and_is_on_the_sheet():
    table = run("@give maul\n@fight Rat", ARMS, RAT)
    gadgets = table.adventure.rules.sheet(table.hero)[1]
    assert ("Maul", "+1 Combat, +1 Brutality") in gadgets.rows
    assert table.choose("Combat").roll(3, 3).other("Rat").hp == 1


@pytest.mark.parametrize("item", ["attack: 1", "like: light armour\ndamage: 1", "like: rapier"])
def test_gear_that_means_nothing_is_an_error(item):
    found = diagnostics(script(HERO, f"## Item: Thing\n{item}", "## A\n@end win: Done"))
    assert [one.severity for one in found] == ["error"]


def test_no_die_is_thrown_for_the_light_healing_of_one_who_is_unhurt():
    assert run("@heal light").ending == "Done"
