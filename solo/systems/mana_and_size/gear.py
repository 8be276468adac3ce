"""Weapons and armour, and the adventure's items that are made from them."""

import re
from functools import partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.rulebook import values
from solo.rulebook.common import Gear
from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, Variant, also_spelt, by_every_spelling, read_armoury
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import MELEE, RANGED

CRITICAL = 20
"""The natural roll that is a critical, where no weapon widens the range."""
BOTCH = 2
"""The natural roll that is a botch, likewise."""
DOUBLE = 2
"""What a critical multiplies damage or healing by, where no weapon does better."""
STEP = 2
"""The notch that the common modifiers count in, which is what a knockdown takes off defence."""


class Weapon(Struct, frozen=True):
    name: str
    damage: int
    skill: str = MELEE
    attack: int = 0
    critical: int = CRITICAL
    """The lowest natural roll that makes a hit a critical."""
    botch: int = BOTCH
    """The highest natural roll that is a botch."""
    multiplier: int = DOUBLE


Arms: TypeAlias = Armoury[Weapon, Term]
"""An armour is only a name and what it takes off a hit, which is a `Term`."""

UNARMED = Weapon("unarmed", damage=0)
WEAPONS = {
    weapon.name: weapon
    for weapon in (
        UNARMED,
        Weapon("knife", damage=1),
        Weapon("staff", damage=2),
        Weapon("club", damage=2),
        Weapon("sword", damage=3),
        Weapon("spear", damage=3),
        Weapon("bow", damage=3, skill=RANGED),
        Weapon("axe", damage=4),
        Weapon("greatsword", damage=5),
    )
}
ARMOURS = {"leather": 1, "mail": 2, "plate": 3}

_WEAPON_SPELLINGS = {"dagger": "knife", "quarterstaff": "staff", "great sword": "greatsword"}
_ARMOUR_SPELLINGS = {"chain mail": "mail", "chainmail": "mail", "plate mail": "plate"}
_COMMON: dict[Gear, str] = {
    "blade": "sword",
    "great weapon": "greatsword",
    "bow": "bow",
    "light armour": "leather",
    "heavy armour": "plate",
}
_NO_ARMOUR = Term("armour", 0)
_RANGE = re.compile(r"([0-9]+)(?: ?[-–] ?([0-9]+))?")


def weapons_of(arms: Arms, who: Sheet) -> list[Weapon]:
    """The weapons that a character carries, and then bare hands."""
    carried = arms.weapons_of(who)
    return carried if UNARMED.name in who.pack else [*carried, UNARMED]


def armour_of(arms: Arms, who: Sheet) -> Term:
    """The best suit that a character carries, with any charms added."""
    if (stated := who.stated_value("armour")) is not None:
        return Term("armour", stated)
    worn = max(arms.armours_of(who), key=lambda suit: suit.value, default=_NO_ARMOUR)
    if extra := arms.extra_armour(who):
        return Term("armour", worn.value + extra)
    return worn


def read_arms(book: Book) -> Arms:
    # Each goes by the name that the script gave it: one who carries a dagger attacks with that.
    weapons = {
        name: weapon if weapon.name == name else replace(weapon, name=name)
        for name, weapon in also_spelt(WEAPONS, _WEAPON_SPELLINGS).items()
    }
    armours = {
        name: Term(name, value) for name, value in also_spelt(ARMOURS, _ARMOUR_SPELLINGS).items()
    }
    suits = by_every_spelling(armours)
    return read_armoury(book, weapons, suits, _make_weapon, _make_armour, _COMMON, STEP)


def _make_weapon(like: Weapon, variant: Variant) -> Weapon:
    item = variant.block
    critical = item.read("critical", partial(_read_range, end=CRITICAL), CRITICAL)
    botch = item.read(item.spelling("botch", "fumble"), partial(_read_range, end=BOTCH), BOTCH)
    if botch >= critical:
        item.report.error(item.where, "bad-value", "The botch and critical ranges overlap.")
    return Weapon(
        item.name,
        damage=like.damage + variant.damage,
        skill=like.skill,
        attack=variant.attack,
        critical=critical,
        botch=botch,
        multiplier=item.read("multiplier", _read_multiplier, DOUBLE),
    )


def _make_armour(like: Term, variant: Variant) -> Term:
    return Term(variant.block.name, like.value + variant.armour)


def _read_range(text: str, end: int) -> int:
    """Read a range of natural rolls that reaches `end`, such as "19-20", as its other limit."""
    parts = _RANGE.fullmatch(text)
    if not parts or (parts[2] and str(end) not in parts.groups()):
        raise Refusal('Write a range like "critical: 19-20" or "botch: 2-3".')
    limits = [values.whole(number, BOTCH, CRITICAL) for number in parts.groups() if number]
    return max(limits, key=lambda limit: abs(limit - end))


def _read_multiplier(text: str) -> int:
    return values.whole(text.strip("xX×"), low=1)
