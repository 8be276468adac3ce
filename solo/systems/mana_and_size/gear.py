"""Weapons and armour, and the sums that a character's pack has a part in."""

import re

from msgspec import Struct

from solo.errors import Refusal
from solo.model.rolls import Term, total
from solo.rulebook import values
from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, ItemModifiers, Make, by_every_spelling
from solo.systems.mana_and_size.rolls import Naturals
from solo.systems.mana_and_size.sheet import STATS, Sheet, skill_named
from solo.text.english import capitalised
from solo.text.names import key


class Weapon(Struct, frozen=True):
    name: str
    damage: int
    skill: str = "melee"
    attack: int = 0
    naturals: Naturals = Naturals()
    multiplier: int = 2


UNARMED = Weapon("unarmed", 0)
WEAPONS = {
    weapon.name: weapon
    for weapon in (
        UNARMED,
        Weapon("knife", 1),
        Weapon("staff", 2),
        Weapon("club", 2),
        Weapon("sword", 3),
        Weapon("spear", 3),
        Weapon("bow", 3, "ranged"),
        Weapon("axe", 4),
        Weapon("greatsword", 5),
    )
}
_OTHER_NAMES = {"dagger": "knife", "quarterstaff": "staff", "great sword": "greatsword"}
_ARMOURS = {"leather": 1, "mail": 2, "chain mail": 2, "chainmail": 2, "plate": 3, "plate mail": 3}
_RANGE = re.compile(r"([0-9]+)(?: ?[-–] ?([0-9]+))?")


def _natural(text: str, end: int) -> int:
    """Read a range of natural rolls that reaches `end`, such as "19-20", as its other limit."""
    parts = _RANGE.fullmatch(text)
    if not parts or (parts[2] and str(end) not in parts.groups()):
        raise Refusal('Write a range like "critical: 19-20" or "botch: 2-3".')
    limits = [values.whole(number, 2, 20) for number in parts.groups() if number]
    return max(limits, key=lambda limit: abs(limit - end))


def _weapon(like: Weapon, make: Make) -> Weapon:
    item = make.block
    critical = item.read("critical", lambda text: _natural(text, 20), 20)
    botch = item.read("botch" if "botch" in item else "fumble", lambda text: _natural(text, 2), 2)
    if botch >= critical:
        item.report.error(item.where, "bad-value", "The botch and critical ranges overlap.")
    multiplier = item.read("multiplier", lambda text: values.whole(text.strip("xX×"), 1), 2)
    damage, naturals = like.damage + make.damage, Naturals(critical, botch)
    return Weapon(item.name, damage, like.skill, make.attack, naturals, multiplier)


def _armour(like: Term, make: Make) -> Term:
    return Term(make.block.name, like.value + make.armour)


def _stat_or_skill(text: str) -> str:
    return key(text) if key(text) in STATS else skill_named(text)


class Gear:
    def __init__(self, book: Book) -> None:
        others = {name: Weapon(name, WEAPONS[like].damage) for name, like in _OTHER_NAMES.items()}
        armours = by_every_spelling({name: Term(name, n) for name, n in _ARMOURS.items()})
        self._armoury = Armoury(book, WEAPONS | others, armours, _weapon, _armour)
        self._modifiers = ItemModifiers(book, _stat_or_skill)

    def terms(self, who: Sheet, stat: str, skill: str = "") -> tuple[Term, ...]:
        """Stat + skill, and whatever carried items add to either."""
        trained = (Term(capitalised(skill), who.skill(skill)),) if skill else ()
        return who.stat_terms(stat) + trained + self._modifiers.on(who, stat, skill)

    def weapons(self, who: Sheet) -> list[Weapon]:
        carried = self._armoury.weapons_of(who)
        return carried if "unarmed" in who.pack else [*carried, UNARMED]

    def armour(self, who: Sheet) -> Term:
        if "armour" in who.stated:
            return Term("armour", who.stated["armour"])
        suits = self._armoury.armours_of(who)
        worn = max(suits, key=lambda suit: suit.value, default=Term("armour", 0))
        extra = self._armoury.extra_armour(who)
        return Term("armour", worn.value + extra) if extra else worn

    def defence(self, who: Sheet) -> int:
        standing = who.stated.get("defence", 11 + total(self.terms(who, "agility", "dodge")))
        return standing - 2 if who.down else standing
