"""The tables of weapons and armour, and the adventure's items that are made from them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from solo.rulebook.common import Gear
from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, Variant, also_spelt, by_every_spelling, read_armoury
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import STEP


class Weapon(Struct, frozen=True):
    name: str
    kind: str
    """The rules' own weapon that this is one of."""
    damage: int
    ranged: bool
    attack: int = 0
    """What it adds to the target of an attack."""


UNARMED = "unarmed"

_MELEE_DAMAGE = {UNARMED: 0, "dagger": 2, "hand weapon": 3, "spear": 3, "great weapon": 5}
_RANGED_DAMAGE = {"sling": 4, "bow": 6, "crossbow": 7}
_OTHER_WEAPON_NAMES = {
    "knife": "dagger",
    "sword": "hand weapon",
    "axe": "hand weapon",
    "mace": "hand weapon",
    "club": "hand weapon",
    "greatsword": "great weapon",
    "great sword": "great weapon",
    "great axe": "great weapon",
    "longbow": "bow",
    "shortbow": "bow",
}
_ARMOUR_SOAK = {"leather": 1, "mail": 2, "plate": 4}
_OTHER_ARMOUR_NAMES = {"chain mail": "mail", "chainmail": "mail", "plate mail": "plate"}
_COMMON_GEAR: Mapping[Gear, str] = {
    "blade": "hand weapon",
    "great weapon": "great weapon",
    "bow": "bow",
    "light armour": "leather",
    "heavy armour": "plate",
}


def weapons_of(armoury: Armoury[Weapon, int], who: Sheet) -> list[Weapon]:
    """The weapons carried, and bare hands unless a melee weapon makes them pointless."""
    carried = armoury.weapons_of(who)
    if any(not weapon.ranged and weapon.damage >= who.natural_damage for weapon in carried):
        return carried
    name = "natural weapon" if who.natural_damage else UNARMED
    return [*carried, Weapon(name, kind=UNARMED, damage=who.natural_damage, ranged=False)]


def kinds_carried(armoury: Armoury[Weapon, int], who: Sheet) -> list[str]:
    """The kinds of weapon that a character could usefully specialise in."""
    return [weapon.kind for weapon in armoury.weapons_of(who) if weapon.kind != UNARMED]


def read_gear(book: Book) -> Armoury[Weapon, int]:
    """All the weapons and armours. An armour is only what it adds to soak."""
    armours = by_every_spelling(also_spelt(_ARMOUR_SOAK, _OTHER_ARMOUR_NAMES))
    return read_armoury(
        book, _weapons(), armours, _make_weapon, _make_armour, common=_COMMON_GEAR, step=STEP
    )


def _weapons() -> dict[str, Weapon]:
    kinds = {
        kind: Weapon(name=kind, kind=kind, damage=damage, ranged=kind in _RANGED_DAMAGE)
        for kind, damage in (_MELEE_DAMAGE | _RANGED_DAMAGE).items()
    }
    # A sword is a hand weapon, but it is still called a sword.
    by_name = also_spelt(kinds, _OTHER_WEAPON_NAMES)
    return {name: replace(weapon, name=name) for name, weapon in by_name.items()}


def _make_weapon(like: Weapon, variant: Variant) -> Weapon:
    return replace(
        like, name=variant.block.name, damage=like.damage + variant.damage, attack=variant.attack
    )


def _make_armour(like: int, variant: Variant) -> int:
    return like + variant.armour
