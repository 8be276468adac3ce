"""The tables of weapons and armour, and an adventure's items that are made from them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model.grades import Grade
from solo.rulebook.common import Gear
from solo.rulebook.definitions import Book
from solo.rulebook.gear import Armoury, Variant, also_spelt, by_every_spelling, read_armoury
from solo.systems.action_dice.sheet import Fate, Injury
from solo.systems.action_dice.skills import Skill, group_named
from solo.text.names import key

_RANGED = (Skill.BOWS, Skill.PISTOLS, Skill.RIFLES, Skill.MAGIC)
_MOST_BONUS_DICE = 20


class Weapon(Struct, frozen=True, dict=True, cache_hash=True):
    """A way to attack. A spell that attacks is a weapon whose skill is magic."""

    name: str
    skill: Skill
    attack: int = 0
    """Bonus dice, as is `damage`."""
    damage: int = 0
    targets: int = 1
    injury: Injury = Injury.INJURED
    knockout: Fate = Fate.DYING
    mode: str = ""
    """Which of an automatic rifle's ways of firing this is."""
    ignites: bool = False
    hit_dice: int = 1
    """The dice of damage that count on an ordinary hit. Only an adventure's spell has more."""
    group: str = ""
    """The group that an adventure has put it in. It still handles as its `skill` does."""

    @cached_property
    def training(self) -> str:
        """The skill whose ranks are added to an attack."""
        return self.group or self.skill.value

    @cached_property
    def title(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name

    @cached_property
    def key(self) -> str:
        return key(self.title)

    @cached_property
    def magical(self) -> bool:
        return self.skill is Skill.MAGIC

    @cached_property
    def ranged(self) -> bool:
        return self.skill in _RANGED

    def outdoes(self, other: Self) -> bool:
        """Whether the other can do nothing that this cannot do as well, skill aside."""
        return (
            self.magical == other.magical
            and self.ranged >= other.ranged
            and self.attack >= other.attack
            and self.damage >= other.damage
            and self.hit_dice >= other.hit_dice
            and self.targets >= other.targets
            and other.injury in (self.injury, Injury.INJURED)
        )

    def variant(self, name: str, *, attack: int, damage: int) -> Self:
        """An adventure's own version of this weapon, with more bonus dice or fewer."""
        return replace(
            self,
            name=name,
            attack=_within_limits(self.attack + attack),
            damage=_within_limits(self.damage + damage),
        )

    @cached_property
    def damage_dice(self) -> Mapping[Grade, Dice]:
        """Those of each grade of hit. Twice as many count on an extraordinary one."""
        return {
            Grade.SUCCESS: Dice(self.hit_dice + self.damage, 6, drop=self.damage),
            Grade.CRITICAL: Dice(2 * self.hit_dice + self.damage, 6, drop=self.damage),
        }


def _within_limits(bonus_dice: int) -> int:
    return min(max(bonus_dice, 0), _MOST_BONUS_DICE)


Modes: TypeAlias = tuple[Weapon, ...]
"""The ways of attacking with one item."""


class Armour(Struct, frozen=True):
    name: str
    kind: Literal["light", "heavy", "shield"]
    bonus: int


UNARMED = Weapon("unarmed attack", Skill.UNARMED, injury=Injury.PRONE, knockout=Fate.UNCONSCIOUS)
WEAPONS = (
    Weapon("longsword", Skill.BLADES, attack=1, damage=1),
    Weapon("rapier", Skill.BLADES, attack=2),
    Weapon("knife", Skill.BLADES, attack=1, injury=Injury.BLEEDING),
    Weapon("axe", Skill.AXES, damage=2),
    Weapon("club", Skill.CLUBS, damage=1, injury=Injury.PRONE, knockout=Fate.UNCONSCIOUS),
    Weapon("flail", Skill.CLUBS, damage=1, injury=Injury.PRONE),
    Weapon("bow", Skill.BOWS, damage=1, targets=2),
    Weapon("crossbow", Skill.BOWS, attack=1, damage=1),
    Weapon("pistol", Skill.PISTOLS, attack=1),
    Weapon("rifle", Skill.RIFLES, attack=1, damage=1),
    Weapon("automatic rifle", Skill.RIFLES, attack=1, targets=2, mode="aimed"),
    Weapon("automatic rifle", Skill.RIFLES, damage=1, targets=2, mode="burst"),
    Weapon("automatic rifle", Skill.RIFLES, targets=4, mode="spray"),
)
MONSTER_WEAPONS = (
    Weapon("monster's lunge", Skill.UNARMED, attack=1),
    Weapon("monster's maul", Skill.UNARMED, damage=1),
)
NATURAL_WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("fangs", Skill.UNARMED, attack=1, injury=Injury.BLEEDING),
        Weapon("touch", Skill.UNARMED, attack=2),
        Weapon("claws", Skill.UNARMED, attack=1, damage=1),
        Weapon("jaws", Skill.UNARMED, damage=2),
        *(
            Weapon(name, Skill.UNARMED, damage=1, injury=Injury.PRONE)
            for name in ("fists", "horns", "tusks")
        ),
    )
}
"""What a creature may have in place of bare hands. Each has the figures of one of `WEAPONS`."""

ARMOURS = (
    Armour("leather armour", "light", 1),
    Armour("hide armour", "light", 2),
    Armour("kevlar vest", "light", 2),
    Armour("chainmail", "heavy", 4),
    Armour("kevlar jacket", "heavy", 4),
    Armour("scale mail", "heavy", 5),
    Armour("SWAT armour", "heavy", 5),
    Armour("plate armour", "heavy", 6),
    Armour("bomb squad armour", "heavy", 6),
    Armour("shield", "shield", 3),
)

_SPELLINGS = {
    "unarmed": "unarmed attack",
    "dagger": "knife",
    "sword": "longsword",
    "long sword": "longsword",
    "ax": "axe",
    "chain mail": "chainmail",
    "plate mail": "plate armour",
}
"""Other names for gear, beyond the ways of writing or leaving out "armour"."""
_COMMON: Mapping[Gear, str] = {
    "blade": "longsword",
    "great weapon": "axe",
    "bow": "bow",
    "light armour": "leather armour",
    "heavy armour": "chainmail",
}


def read_gear(book: Book) -> Armoury[Modes, Armour]:
    weapons: dict[str, Modes] = {}
    for weapon in (*WEAPONS, UNARMED):
        weapons[weapon.name] = (*weapons.get(weapon.name, ()), weapon)
    armours = {key(armour.name).removesuffix(" armour"): armour for armour in ARMOURS}
    return read_armoury(
        book,
        weapons=also_spelt(weapons, _SPELLINGS),
        armours=also_spelt(by_every_spelling(armours), _SPELLINGS),
        make_weapon=_make_weapon,
        make_armour=_make_armour,
        common=_COMMON,
    )


def _make_weapon(modes: Modes, variant: Variant) -> Modes:
    name = variant.block.name
    group = variant.block.read("group", group_named, "")
    grouped = [replace(mode, group=group) for mode in modes]
    return tuple(
        mode.variant(name, attack=variant.attack, damage=variant.damage) for mode in grouped
    )


def _make_armour(armour: Armour, variant: Variant) -> Armour:
    return replace(armour, name=variant.block.name, bonus=armour.bonus + variant.armour)
