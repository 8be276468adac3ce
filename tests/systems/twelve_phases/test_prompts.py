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


def test_an_attack_invites_its_damage():
    table = fight().choose("Attack")
    assert str(table.request.then.dice) == "d8"
    assert table.roll(10).request.is_sequel


def test_a_spell_in_armour_invites_its_damage():
    table = fight({"class": "wizard", "gear": "padded"}, SPELLS).choose("Cast Arc")
    assert str(table.request.then.dice) == "2d6"
    assert table.roll(10).request.is_sequel


def test_a_sneak_attack_is_thrown_with_a_weapon_of_the_same_dice():
    table = fight(ROGUE).choose("Attack")
    assert str(table.request.then.dice) == "2d6"
    assert table.roll(12).roll(7, dice="2d6").other("Post").hp == 100 - 8


def test_neither_damage_nor_the_critical_table_is_thrown_where_any_hit_is_enough():
    table = fight(hp=3, after="@end win: Won").choose("Attack")
    assert table.request.then is None
    assert table.roll(20).ending == "Won"
    assert fight(hp=4).choose("Attack").roll(20).request.why == "critical table"


def test_no_damage_is_thrown_once_a_critical_makes_any_enough():
    assert fight(hp=6, after="@end win: Won").choose("Attack").roll(20, 11).ending == "Won"


def test_no_save_is_thrown_against_twice_what_the_target_has_left():
    def cast(hp):
        return fight({"class": "wizard"}, SPELLS, hp=hp, after="@end win: Won").choose("Cast Arc")

    assert cast(1).ending == cast(4).roll(8).ending == "Won"
    assert cast(4).roll(7).request.why == "Reflex save"


def test_no_damage_is_thrown_for_a_spell_that_a_save_has_stopped():
    table = fight({"class": "wizard"}, SPELLS.replace("half", "negates")).choose("Cast Arc")
    assert table.roll(19, dice="d20").request.kind == "fight"
    assert "You cast Arc on Post, who saves and is unharmed." in table.text


def test_no_healing_is_thrown_for_a_scratch():
    assert fight({"class": "cleric"}, SPELLS, before="@hurt 2").choose("Cast Knit").hero.hp == 8


@pytest.mark.parametrize(
    ("rolls", "told"),
    [
        ([9], ["You miss Post."]),
        ([10, 1], ["You hit Post.", "Post takes 3 damage: 97/100 left."]),
        ([20, 11, 1], ["You hit Post: a critical!", "Post takes 6 damage: 94/100 left."]),
        ([1, 2], ["You fumble.", "You drop the longsword."]),
        ([1, 20], ["You miss Post."]),
    ],
)
def test_an_attack_ends_in_one_headline_and_what_came_of_it(rolls, told):
    lines = fight().choose("Attack").roll(*rolls).lines
    assert [line.text for line in lines if line.kind in ("headline", "upshot")] == told
