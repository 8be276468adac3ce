"""The weapons, armours and shields, under every usual spelling."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice, parse_dice
from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, Make, by_every_spelling

T = TypeVar("T")

Grip = Literal["light", "one hand", "two hands", "thrown", "sling", "bow", "composite", "crossbow"]


class Weapon(Struct, frozen=True):
    name: str
    kind: str
    """The weapon that this one counts as, for proficiency and feats."""
    group: str
    grip: Grip
    dice: Dice
    threat: int = 20
    """The lowest natural roll that threatens a critical."""
    attack: int = 0
    damage: int = 0

    @property
    def ranged(self) -> bool:
        return self.grip not in ("light", "one hand", "two hands")

    @property
    def two_handed(self) -> bool:
        return self.grip in ("two hands", "bow", "composite", "crossbow")

    @property
    def loaded(self) -> bool:
        """Whether each shot takes a move to load."""
        return self.grip in ("sling", "crossbow")

    @property
    def nimble(self) -> bool:
        """Whether weapon finesse applies."""
        return self.grip == "light" or self.kind in ("rapier", "whip", "spiked chain")

    @property
    def unarmed(self) -> bool:
        return self.group == "unarmed"

    def strength(self, modifier: int) -> int:
        """What a Strength modifier adds to the damage."""
        if self.grip == "crossbow":
            return 0
        if self.grip == "bow":
            return min(modifier, 0)
        return modifier * 3 // 2 if self.grip == "two hands" and modifier > 0 else modifier


class Armour(Struct, frozen=True):
    name: str
    kind: str
    group: str
    bonus: int
    most_dex: int
    penalty: int

    @property
    def shield(self) -> bool:
        return self.group in ("shield", "tower")


UNARMED = Weapon("unarmed strike", "unarmed strike", "unarmed", "light", Dice(1, 3))
HAND_AND_A_HALF = ("bastard sword", "dwarven waraxe")
"""Exotic in one hand, but martial in two."""
_ANY_DEX = 1_000

# Each entry is a name, the damage, and the threat range where it is wider than 20.
_WEAPONS: dict[tuple[str, Grip], str] = {
    ("simple", "light"): "dagger d4 19, punching dagger d4, spiked gauntlet d4, light mace d6, "
    "sickle d6",
    ("simple", "one hand"): "club d6, heavy mace d8, morningstar d8, shortspear d6",
    ("simple", "two hands"): "longspear d8, quarterstaff d6, spear d8",
    ("simple", "thrown"): "dart d4, javelin d6",
    ("simple", "sling"): "sling d4",
    ("simple", "crossbow"): "light crossbow d8 19, heavy crossbow d10 19",
    ("martial", "light"): "throwing axe d6, light hammer d4, handaxe d6, kukri d4 18, "
    "light pick d4, sap d6, short sword d6 19",
    ("martial", "one hand"): "battleaxe d8, flail d8, longsword d8 19, heavy pick d6, "
    "rapier d6 18, scimitar d6 18, trident d8, warhammer d8",
    ("martial", "two hands"): "falchion 2d4 18, glaive d10, greataxe d12, greatclub d10, "
    "heavy flail d10 19, greatsword 2d6 19, guisarme 2d4, halberd d10, lance d8, ranseur 2d4, "
    "scythe 2d4",
    ("martial", "bow"): "longbow d8, shortbow d6",
    ("martial", "composite"): "composite longbow d8, composite shortbow d6",
    ("exotic", "light"): "kama d6, nunchaku d6, sai d4, siangham d6",
    ("exotic", "one hand"): "bastard sword d10 19, dwarven waraxe d10, whip d3",
    ("exotic", "two hands"): "spiked chain 2d4",
    ("exotic", "thrown"): "bolas d4, shuriken d2",
    ("exotic", "crossbow"): "hand crossbow d4 19",
}

# The group, the bonus, the most Dexterity that counts, and the check penalty.
_ARMOURS = {
    "padded armour": ("light", 1, 8, 0),
    "leather armour": ("light", 2, 6, 0),
    "studded leather": ("light", 3, 5, -1),
    "chain shirt": ("light", 4, 4, -2),
    "hide armour": ("medium", 3, 4, -3),
    "scale mail": ("medium", 4, 3, -4),
    "chainmail": ("medium", 5, 2, -5),
    "breastplate": ("medium", 5, 3, -4),
    "splint mail": ("heavy", 6, 0, -7),
    "banded mail": ("heavy", 6, 1, -6),
    "half-plate": ("heavy", 7, 0, -7),
    "full plate": ("heavy", 8, 1, -6),
    "buckler": ("shield", 1, _ANY_DEX, -1),
    "light shield": ("shield", 1, _ANY_DEX, -1),
    "heavy shield": ("shield", 2, _ANY_DEX, -2),
    "tower shield": ("tower", 4, 2, -10),
}

_OTHER_NAMES = {
    "battleaxe": ["battle axe"],
    "chainmail": ["chain mail"],
    "full plate": ["plate armour", "plate mail"],
    "greataxe": ["great axe"],
    "greatsword": ["great sword"],
    "half-plate": ["half plate"],
    "handaxe": ["hand axe"],
    "heavy mace": ["mace"],
    "heavy shield": ["shield", "heavy wooden shield", "heavy steel shield"],
    "hide armour": ["hide"],
    "leather armour": ["leather"],
    "light crossbow": ["crossbow"],
    "light shield": ["light wooden shield", "light steel shield"],
    "longbow": ["long bow"],
    "longsword": ["long sword"],
    "morningstar": ["morning star"],
    "padded armour": ["padded"],
    "quarterstaff": ["staff"],
    "scale mail": ["scale armour"],
    "short sword": ["shortsword"],
    "shortbow": ["short bow"],
    "shortspear": ["short spear"],
    "warhammer": ["war hammer"],
}


def _weapon(entry: str, group: str, grip: Grip) -> Weapon:
    words = entry.split()
    threat = int(words.pop()) if words[-1].isdigit() else 20
    name = " ".join(words[:-1])
    return Weapon(name, name.removeprefix("composite "), group, grip, parse_dice(words[-1]), threat)


def _by_every_name(table: Mapping[str, T]) -> dict[str, T]:
    return {
        name: thing for kind, thing in table.items() for name in (kind, *_OTHER_NAMES.get(kind, ()))
    }


WEAPONS = _by_every_name(
    {
        weapon.name: weapon
        for (group, grip), row in _WEAPONS.items()
        for weapon in (_weapon(entry, group, grip) for entry in row.split(", "))
    }
)
ARMOURS = by_every_spelling(
    _by_every_name({name: Armour(name, name, *row) for name, row in _ARMOURS.items()})
)


def _made_weapon(like: Weapon, make: Make) -> Weapon:
    return replace(like, name=make.block.name, attack=make.attack, damage=make.damage)


def _made_armour(like: Armour, make: Make) -> Armour:
    return replace(like, name=make.block.name, bonus=like.bonus + make.armour)


def armoury(book: Book) -> Armoury[Weapon, Armour]:
    return Armoury(book, WEAPONS, ARMOURS, _made_weapon, _made_armour)
