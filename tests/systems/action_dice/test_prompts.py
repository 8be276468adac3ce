"""What a dice prompt says is needed is what the menu counted, and what then happens."""

import pytest
from icepool import d6

from solo.model.needs import needed
from tests.systems.action_dice.ring import ALL_OUT, MAGE, attack, fight, guard


@pytest.mark.parametrize(("total", "hits"), [(9, False), (10, True)])
def test_an_attack_needs_enough_to_beat_the_dodge_points_too(total, hits):
    table = fight(foe={"gear": "shield"})
    shown = table.option(ALL_OUT).trial.odds()
    roll = table.choose(ALL_OUT).request
    assert needed(roll) == "They need 10 or more."
    assert roll.stakes[0].odds() == shown
    assert shown.passing == d6.highest(4, 3).probability(">=", 15 + 3 - 8)
    assert (table.roll(total).request.why == "damage") is hits


def test_a_foes_attack_allows_for_the_heros_guard():
    assert needed(guard(fight(), 3).request) == "They need 17 or more."
    assert needed(guard(fight(), 5).request) == "No throw is enough."


def test_each_target_has_its_own_number():
    table = fight("Oaf, Pal", ally={"gear": "shield"}, skills="bows 4", gear="bow")
    words = "Oaf: They need 7 or more. Pal: They need 10 or more."
    assert needed(attack(table, "bow").request) == words


def countered(foes, points, **figures):
    """Ada casts at +9, and the Oaf has a counterspell up."""
    table = fight(foes, front="drain: no", spells="magic missile", **MAGE, **figures)
    table.other("Oaf").in_fight.counterspell_points = points
    return table


@pytest.mark.parametrize(
    ("total", "hits"), [(3, False), (4, False), (5, True), (6, True), (7, True)]
)
def test_a_counterspell_that_the_first_target_uses_is_gone_for_the_second(total, hits):
    # Both defences are 12. A 4 takes 2 of the 4 points to stop, and a 5 takes 3.
    table = attack(countered("Oaf, Pal", 4), "magic missile")
    odds = table.request.stakes[1].odds_by_total(table.request.dice)
    assert odds[total].passing == hits
    table.roll(total)
    assert ("Hits Pal" in table.text) is hits


@pytest.mark.parametrize(("squares", "needs"), [(20, 9), (21, 5)])
def test_a_counterspell_covers_only_friends_in_its_radius(squares, needs):
    table = countered("Oaf, Pal", 4, ally={"magic_defence": 14}, foe={"magic_defence": 40})
    table.other("Oaf").in_fight.square = table.other("Pal").in_fight.square - squares
    roll = attack(table, "magic missile").request
    assert needed(roll).endswith(f"Pal: They need {needs} or more.")
    assert "Hits Pal" in table.roll(needs).text
