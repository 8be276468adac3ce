"""What a dice prompt says is needed is what the rule then does."""

from fractions import Fraction

import pytest

from solo.model.needs import needed
from tests.systems.twelve_phases.party import FIGHTER, ROGUE, SPELLS, fight, play, take


def test_a_check_out_of_reach_needs_a_twenty_and_then_the_table():
    table = play(ROGUE, "- Heave\n  @check str 30\n  -> A")
    assert table.option("Heave").trial.odds().passing == Fraction(1, 20) * Fraction(15, 20)
    assert needed(table.choose("Heave").request) == "It needs 20 to have a chance."
    assert needed(table.roll(20).request) == "It needs 6 or more."


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("stealth 20", "It needs 7 or more."),
        ("stealth 5", "It needs 2 or more."),
        ("reflex 14", "It needs 9 or more."),
        ("will 40", "It needs 20."),
    ],
)
def test_checks_and_saves(form, words):
    assert needed(play(ROGUE, f"@check {form}").request) == words


@pytest.mark.parametrize(("ac", "words"), [(13, "10 or more"), (2, "2 or more"), (40, "20")])
def test_an_attack_by_either_side(ac, words):
    assert needed(fight(ac=ac).choose("Attack").request) == f"It needs {words}."
    assert needed(fight(FIGHTER | {"ac": ac}, attack=3, speed=3).request) == f"It needs {words}."


def test_the_critical_table_of_a_hit_needs_nothing():
    hero = FIGHTER | {"feats": "melee combat focus, improved melee combat focus"}
    for table in (
        fight().choose("Attack").roll(19),
        fight(hero).choose("Take 20"),
        take(fight(hero).choose("Attack"), 20),
    ):
        assert needed(table.request) == "The higher, the better."


def test_each_roll_of_a_spell_in_armour():
    table = fight({"class": "wizard", "int": 16, "gear": "full plate"}, SPELLS).choose("Cast Arc")
    assert needed(table.request) == "It needs 8 or more."
    assert needed(table.roll(8, 7).request) == "It needs 14 or more to foil it."
