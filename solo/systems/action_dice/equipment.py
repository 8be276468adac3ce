"""What a character fights with, and what protects them.

A fight asks at every blow, so the answers are remembered. Each comes of a function that is given
plain values and no sheet, and so cannot be left behind when a sheet changes.
"""

from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from solo.model.world import Stack
from solo.systems.action_dice import gear
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import Armour, Weapon
from solo.systems.action_dice.sheet import Sheet
from solo.systems.action_dice.skills import Skill

_SOAK_AS_DEFENCE = 1.5
"""What heavy armour's point off all damage counts for, in points of defence."""

Weapons: TypeAlias = tuple[Weapon, ...]


class Protection(Struct, frozen=True):
    worn: Armour | None
    """The suit of armour that serves best, of those that are carried."""
    soak: Armour | None
    """That suit, if it is heavy, and so takes 1 off all damage."""
    dodge: int
    """The ranks in dodge, which light armour adds to and heavy armour replaces."""
    shield_points: int
    charms: int
    """What rings and the like add to weapon defence."""


def protection(content: Content, who: Sheet) -> Protection:
    return _protection(content, tuple(who.pack), who.ranks(Skill.DODGE))


@lru_cache(maxsize=1024)
def _protection(content: Content, items: tuple[str, ...], dodge_ranks: int) -> Protection:
    def dodge_in(suit: Armour) -> int:
        return suit.bonus if suit.kind == "heavy" else dodge_ranks + suit.bonus

    def merit(suit: Armour) -> float:
        return dodge_in(suit) + (_SOAK_AS_DEFENCE if suit.kind == "heavy" else 0)

    armoury = content.armoury
    armours = [armoury.armours[item] for item in items if item in armoury.armours]
    shields = [armour.bonus for armour in armours if armour.kind == "shield"]
    suits = [armour for armour in armours if armour.kind != "shield"]
    worn = max(suits, key=merit, default=None)
    return Protection(
        worn,
        soak=worn if worn and worn.kind == "heavy" else None,
        dodge=dodge_in(worn) if worn else dodge_ranks,
        shield_points=max([0, *shields]),
        charms=sum(armoury.charms.get(item, 0) for item in items),
    )


def weapons(content: Content, who: Sheet) -> Weapons:
    """Every way in which a character can attack, with bare hands last."""
    if who.summoner:
        return gear.MONSTER_WEAPONS
    spells = [name for name in who.spells if content.can_cast(who, name)]
    return _weapons(content, tuple(who.pack.items()), tuple(spells), who.natural_weapon)


@lru_cache(maxsize=1024)
def _weapons(
    content: Content, pack: tuple[tuple[str, Stack], ...], spells: tuple[str, ...], natural: str
) -> Weapons:
    found: list[Weapon] = []
    pistols = 0
    for item, stack in pack:
        if modes := content.armoury.weapons.get(item):
            found += modes
            pistols += stack.count if modes[0].skill is Skill.PISTOLS else 0
    if pistols > 1:
        found = [_as_one_of_a_pair(weapon) for weapon in found]
    for name in spells:
        if weapon := content.spells[name].weapon:
            found.append(weapon)
    found.append(gear.NATURAL_WEAPONS.get(natural, gear.UNARMED))
    # A pack may hold the same weapon under two of its names.
    by_key = {weapon.key: weapon for weapon in found}
    return tuple(by_key.values())


def _as_one_of_a_pair(weapon: Weapon) -> Weapon:
    """Two pistols attack two enemies at once."""
    return replace(weapon, targets=2) if weapon.skill is Skill.PISTOLS else weapon


def ready_weapons(content: Content, who: Sheet) -> Weapons:
    """The one or two that a character is best with, by their sheet alone."""
    owned = weapons(content, who)
    if len(owned) == 1:
        return owned
    bonuses = [who.bonus(weapon.training) for weapon in owned]
    return _ready_weapons(owned, tuple(bonuses), who.ranks(Skill.UNARMED))


@lru_cache(maxsize=1024)
def _ready_weapons(owned: Weapons, bonuses: tuple[int, ...], unarmed_ranks: int) -> Weapons:
    bonus_with = dict(zip(owned, bonuses, strict=True))

    def rating(weapon: Weapon) -> tuple[int, int]:
        dice = weapon.attack + weapon.damage + weapon.hit_dice
        return bonus_with[weapon] + dice, weapon.targets

    first, *others = sorted(owned, key=rating, reverse=True)
    for weapon in others:
        if weapon == gear.UNARMED and not unarmed_ranks:
            continue
        if bonus_with[weapon] > bonus_with[first] or not first.outdoes(weapon):
            return first, weapon
    return (first,)
