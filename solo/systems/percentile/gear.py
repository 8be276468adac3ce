"""Weapons, armour and soak."""

from msgspec import Struct, structs

from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, ItemModifiers, Make, by_every_spelling
from solo.systems.percentile.races import RACES
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import subject_named


class Weapon(Struct, frozen=True):
    name: str
    kind: str
    """The rules' own weapon that this is one of."""
    damage: int
    ranged: bool
    attack: int = 0

    @property
    def tested(self) -> tuple[str, str]:
        """The characteristic and the skill of an attack."""
        return ("agility", "ballistic skill") if self.ranged else ("strength", "weapon skill")


UNARMED = "unarmed"
_MELEE = {UNARMED: 0, "dagger": 2, "hand weapon": 3, "spear": 3, "great weapon": 5}
_RANGED = {"sling": 4, "bow": 6, "crossbow": 7}
_OTHER_NAMES = {
    "dagger": ("knife",),
    "hand weapon": ("sword", "axe", "mace", "club"),
    "great weapon": ("greatsword", "great sword", "great axe"),
    "bow": ("longbow", "shortbow"),
}
_WEAPONS = {
    name: Weapon(name, kind, damage, kind in _RANGED)
    for kind, damage in (_MELEE | _RANGED).items()
    for name in (kind, *_OTHER_NAMES.get(kind, ()))
}
_ARMOURS = by_every_spelling(
    {"leather": 1, "mail": 2, "chain mail": 2, "chainmail": 2, "plate": 4, "plate mail": 4}
)


def _made(like: Weapon, make: Make) -> Weapon:
    damage = like.damage + make.damage
    return structs.replace(like, name=make.block.name, damage=damage, attack=make.attack)


class Gear:
    """What the things in a pack do, the adventure's own items included."""

    def __init__(self, book: Book) -> None:
        self.modifiers = ItemModifiers(book, subject_named)
        self._armoury: Armoury[Weapon, int] = Armoury(
            book, _WEAPONS, _ARMOURS, _made, lambda like, make: like + make.armour
        )

    def weapons(self, who: Sheet) -> list[Weapon]:
        """Those carried, and bare hands unless a melee weapon makes them pointless."""
        carried = self._armoury.weapons_of(who)
        if any(not weapon.ranged and weapon.damage >= who.claws for weapon in carried):
            return carried
        name = "natural weapon" if who.claws else UNARMED
        return [*carried, Weapon(name, UNARMED, who.claws, ranged=False)]

    def soak(self, who: Sheet) -> int:
        if who.stated_soak is not None:
            return who.stated_soak
        worn = max(self._armoury.armours_of(who), default=0)
        armour = worn + self._armoury.extra_armour(who) + who.hide
        return max(0, who.bonus("toughness") + armour + RACES[who.race].soak)
