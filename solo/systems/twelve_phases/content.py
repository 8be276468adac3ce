"""What an adventure adds to Twelve Phases."""

from collections.abc import Mapping

from msgspec import Struct

from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, ItemModifiers, read_armoury, read_modifiers
from solo.systems.twelve_phases import creatures, gear
from solo.systems.twelve_phases.gear import Armour, Weapon
from solo.systems.twelve_phases.skills import subject_named
from solo.systems.twelve_phases.spells import Spell, read_spell
from solo.systems.twelve_phases.tables import STEP


class Content(Struct, frozen=True, eq=False):
    armoury: Armoury[Weapon, Armour]
    modifiers: ItemModifiers
    spells: Mapping[str, Spell]
    """The adventure's own, each of which takes the place of any standard one of its name."""
    creature_types: tuple[str, ...]
    """The types that a ranger is offered, with those that this adventure has first."""
    is_for_any_rules: bool


def read_content(book: Book) -> Content:
    return Content(
        armoury=read_armoury(
            book, gear.WEAPONS, gear.ARMOURS, gear.make_weapon, gear.make_armour, gear.COMMON, STEP
        ),
        modifiers=read_modifiers(book, subject_named),
        spells={key: read_spell(block) for key, block in book.spells.items()},
        creature_types=_creature_types(book),
        is_for_any_rules=book.is_for_any_rules,
    )


def _creature_types(book: Book) -> tuple[str, ...]:
    met = [creatures.read_type(block) for block in book.characters.values() if block.kind != "hero"]
    return tuple(name for name in (*met, *creatures.TYPES) if name)
