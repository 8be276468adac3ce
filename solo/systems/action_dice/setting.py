"""The system's gear and spells together with one adventure's own, and what each fighter has."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from solo.core import values
from solo.core.blocks import Block, Book
from solo.core.dice import Dice, parse_dice
from solo.core.gear import Armoury, ItemModifiers, Make
from solo.core.text import key
from solo.systems.action_dice import arms
from solo.systems.action_dice.arms import Armour, Weapon
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import subject_named

T = TypeVar("T")
Modes: TypeAlias = tuple[Weapon, ...]
"""The ways of attacking with one item."""

_MOST_BONUS_DICE = 20
_DRAIN_RULES = ("yes", "no", "shared")


class Spell(Struct, frozen=True):
    name: str
    weapon: Weapon | None = None
    about: str = ""
    heal: Dice | None = None
    uses: int | None = None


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
        armours = {name: armour for armour in arms.ARMOURS for name in _names(armour)}
        self.armoury: Armoury[Modes, Armour] = Armoury(
            book, _respelt(weapons), _respelt(armours), _make_weapon, _make_armour
        )
        self.spells = {weapon.name: Spell(weapon.name, weapon) for weapon in arms.ATTACK_SPELLS}
        self.spells |= {name: Spell(name, about=about) for name, about in arms.OTHER_SPELLS.items()}
        self.spells |= {name: _read_spell(block) for name, block in book.spells.items()}

    def can_cast(self, who: Sheet, spell: str) -> bool:
        if spell not in who.spells or spell not in self.spells:
            return False
        uses = self.spells[spell].uses
        return uses is None or who.castings.get(spell, 0) < uses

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


def _names(armour: Armour) -> Iterator[str]:
    stem = key(armour.name).removesuffix(" armour")
    yield from (stem, f"{stem} armour", f"{stem} armor")


def _respelt(table: Mapping[str, T]) -> dict[str, T]:
    others = {other: table[name] for other, name in arms.SPELLINGS.items() if name in table}
    return {**table, **others}


def _bettered(weapon: Weapon, name: str, attack: int, damage: int) -> Weapon:
    attack, damage = (
        min(max(dice, 0), _MOST_BONUS_DICE)
        for dice in (weapon.attack + attack, weapon.damage + damage)
    )
    return replace(weapon, name=name, attack=attack, damage=damage)


def _make_weapon(modes: Modes, make: Make) -> Modes:
    return tuple(_bettered(mode, make.block.name, make.attack, make.damage) for mode in modes)


def _make_armour(armour: Armour, make: Make) -> Armour:
    return replace(armour, name=make.block.name, bonus=armour.bonus + make.armour)


def _read_spell(block: Block) -> Spell:
    models = {weapon.name: weapon for weapon in arms.ATTACK_SPELLS}
    like = block.word("like", models, block.key)
    attack, damage = (block.read(field, _bonus_dice, 0) for field in ("attack", "damage"))
    weapon = None
    if like in models or "attack" in block or "damage" in block:
        weapon = _bettered(models.get(like, Weapon("", "magic")), block.name, attack, damage)
    heal = block.read("heal", parse_dice, None)
    about = f"heals {heal}" if heal else arms.OTHER_SPELLS.get(block.key, "")
    return Spell(block.name, weapon, about, heal, block.number("uses", 0, low=1) or None)


def _bonus_dice(text: str) -> int:
    """Read "+1" or "+1d6"."""
    return values.whole(key(text).removesuffix("d6"))
