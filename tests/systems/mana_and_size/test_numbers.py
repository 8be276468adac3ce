"""A fighter's numbers are remembered, and yet follow every change to the sheet and the pack."""

import pytest

from solo.model.world import stow
from solo.systems.mana_and_size.numbers import numbers_of
from tests.systems.mana_and_size.people import run

ITEMS = "## Item: Ring\narmour: 1\n## Item: Boots\nmodifier: +2 dodge"
YSOLDE = {"defence": 17, "armour": 0, "weapon": ("staff", 6, 4), "spells": 8}


@pytest.mark.parametrize(
    ("change", "changed"),
    [
        (lambda who: who.stats.update(strength=4), {"weapon": ("staff", 6, 6)}),
        (lambda who: setattr(who, "size", 1), {"defence": 16, "weapon": ("staff", 5, 5)}),
        (lambda who: who.skills.update(dodge=5), {"defence": 19}),
        (lambda who: who.arts.remove("flesh"), {"spells": 4}),
        (lambda who: who.stated.update(defence=9), {"defence": 9}),
        (lambda who: stow(who.pack, "axe"), {"weapon": ("axe", 6, 6)}),
        (lambda who: stow(who.pack, "staff", -1), {"weapon": ("unarmed", 6, 2)}),
        (lambda who: stow(who.pack, "mail"), {"armour": 2}),
        (lambda who: stow(who.pack, "ring"), {"armour": 1}),
        (lambda who: stow(who.pack, "boots"), {"defence": 19}),
    ],
)
def test_numbers_follow_a_change(change, changed):
    table = run("- Wait", more=ITEMS)

    def found():
        numbers = numbers_of(table.adventure.rules.content, table.hero)
        weapon = numbers.usual_weapons[0]
        return {
            "defence": numbers.defence,
            "armour": numbers.armour.value,
            "weapon": (weapon.name, weapon.bonus, weapon.power),
            "spells": len(numbers.spells),
        }

    assert found() == YSOLDE
    change(table.hero)
    assert found() == YSOLDE | changed
