"""A fighter's numbers are remembered, and yet follow every change to the sheet and the pack."""

import pytest

from solo.model.situation import Lasting, Until
from solo.model.world import stow
from solo.rulebook import conditions
from solo.systems.percentile.numbers import numbers_of
from tests.systems.percentile.cast import play

ITEMS = """
## Item: Ring
armour: 1
## Item: Gloves
modifier: +5 weapon skill
## Item: Meat
modifier: -5 stealth
"""
BORKA = {"target": 57, "damage": 9, "soak": 5}


@pytest.mark.parametrize(
    ("change", "changed"),
    [
        (lambda who: who.scores.update(strength=52), {"target": 62, "damage": 10}),
        (lambda who: who.skills.update({"weapon skill": 4}), {"target": 67}),
        (lambda who: who.specialisations.append("great weapon"), {"target": 67}),
        (lambda who: setattr(who, "race", "man"), {"soak": 4}),
        (lambda who: setattr(who, "missed_meals", 8), {"target": 37}),
        (lambda who: setattr(who, "natural_armour", 2), {"soak": 7}),
        (lambda who: setattr(who, "natural_damage", 7), {"damage": 11}),
        (lambda who: setattr(who, "stated_soak", 0), {"soak": 0}),
        (lambda who: conditions.lay(who, Lasting("hindered", "numb", Until(1))), {"target": 37}),
        (lambda who: stow(who.pack, "great weapon", -1), {"damage": 4}),
        (lambda who: stow(who.pack, "mail"), {"soak": 7}),
        (lambda who: stow(who.pack, "ring"), {"soak": 6}),
        (lambda who: stow(who.pack, "gloves"), {"target": 62}),
    ],
)
def test_numbers_follow_a_change(change, changed):
    table = play("", ITEMS)

    def found():
        numbers = numbers_of(table.adventure.rules.content, table.hero)
        means = numbers.weapons[-1]
        return {"target": means.target, "damage": means.power, "soak": numbers.soak}

    assert found() == BORKA
    change(table.hero)
    assert found() == BORKA | changed
