"""The system's gear and spells together with one adventure's own, and what each fighter has."""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, ItemModifiers, Make, by_every_spelling
from solo.systems.action_dice import arms
from solo.systems.action_dice.arms import Armour, Weapon
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import subject_named
from solo.systems.action_dice.spells import read_spells
from solo.text.names import key

T = TypeVar("T")
Modes: TypeAlias = tuple[Weapon, ...]
"""The ways of attacking with one item."""

_DRAIN_RULES = ("yes", "no", "shared")


class Setting:
    def __init__(self, book: Book) -> None:
        self.drain = book.front.word("drain", _DRAIN_RULES, "yes")
        self.modifiers = ItemModifiers(book, subject_named)
        self.own_items = frozenset(book.items)
        weapons = {
            weapon.name: tuple(mode for mode in arms.WEAPONS if mode.name == weapon.name)
            for weapon in arms.WEAPONS
        }
        weapons[arms.UNARMED.name] = (arms.UNARMED,)
        armours = by_every_spelling(
            {key(one.name).removesuffix(" armour"): one for one in arms.ARMOURS}
        )
        self.armoury: Armoury[Modes, Armour] = Armoury(
            book, _respelt(weapons), _respelt(armours), _make_weapon, _make_armour
        )
        self.spells = read_spells(book)

    def can_cast(self, who: Sheet, spell: str) -> bool:
        known = spell in who.spells and spell in self.spells
        return known and self.spells[spell].uses_left(who) != 0

    def weapons_of(self, who: Sheet) -> list[Weapon]:
        """Every way in which a character can attack, with bare hands last."""
        if who.summoner:
            return list(arms.MONSTER_WEAPONS)
        found = [mode for modes in self.armoury.weapons_of(who) for mode in modes]
        if self._pistols(who) > 1:
            found = [replace(w, targets=2) if w.skill == "pistols" else w for w in found]
        spells = [self.spells[name].weapon for name in who.spells if self.can_cast(who, name)]
        found += [*filter(None, spells), arms.UNARMED]
        return list({key(weapon.title): weapon for weapon in found}.values())

    def worn(self, who: Sheet) -> Armour | None:
        """The armour that gives most, counting heavy armour's point off damage."""
        suits = [armour for armour in self.armoury.armours_of(who) if armour.kind != "shield"]
        dodge = who.ranks("dodge")
        return max(
            suits, key=lambda a: a.bonus + (1.5 if a.kind == "heavy" else dodge), default=None
        )

    def shield_points(self, who: Sheet) -> int:
        return max([0, *[a.bonus for a in self.armoury.armours_of(who) if a.kind == "shield"]])

    def _pistols(self, who: Sheet) -> int:
        weapons = self.armoury.weapons
        return sum(
            stack.count
            for item, stack in who.pack.items()
            if item in weapons and weapons[item][0].skill == "pistols"
        )


def _respelt(table: Mapping[str, T]) -> dict[str, T]:
    others = {other: table[name] for other, name in arms.SPELLINGS.items() if name in table}
    return {**table, **others}


def _make_weapon(modes: Modes, make: Make) -> Modes:
    return tuple(mode.bettered(make.block.name, make.attack, make.damage) for mode in modes)


def _make_armour(armour: Armour, make: Make) -> Armour:
    return replace(armour, name=make.block.name, bonus=armour.bonus + make.armour)
