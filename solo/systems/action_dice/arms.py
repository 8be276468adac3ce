"""The tables of weapons, spells and armour."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.systems.action_dice.sheet import Fate, Injury

_RANGED = ("bows", "pistols", "rifles", "magic")
_MOST_BONUS_DICE = 20


class Weapon(Struct, frozen=True):
    """A way to attack. A spell that attacks is a weapon whose skill is magic."""

    name: str
    skill: str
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

    @property
    def title(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name

    @property
    def magical(self) -> bool:
        return self.skill == "magic"

    @property
    def ranged(self) -> bool:
        return self.skill in _RANGED

    def bettered(self, name: str, attack: int, damage: int) -> "Weapon":
        """An adventure's own version of this weapon, with more bonus dice or fewer."""
        attack, damage = (
            min(max(dice, 0), _MOST_BONUS_DICE)
            for dice in (self.attack + attack, self.damage + damage)
        )
        return replace(self, name=name, attack=attack, damage=damage)

    def damage_dice(self, extraordinary: bool) -> Dice:
        counting = self.hit_dice * (2 if extraordinary else 1)
        return Dice(counting + self.damage, 6, self.damage)


class Armour(Struct, frozen=True):
    name: str
    kind: Literal["light", "heavy", "shield"]
    bonus: int


UNARMED = Weapon("unarmed attack", "unarmed", injury=Injury.PRONE, knockout=Fate.UNCONSCIOUS)
WEAPONS = (
    Weapon("longsword", "blades", attack=1, damage=1),
    Weapon("rapier", "blades", attack=2),
    Weapon("knife", "blades", attack=1, injury=Injury.BLEEDING),
    Weapon("axe", "axes", damage=2),
    Weapon("club", "clubs", damage=1, injury=Injury.PRONE, knockout=Fate.UNCONSCIOUS),
    Weapon("flail", "clubs", damage=1, injury=Injury.PRONE),
    Weapon("bow", "bows", damage=1, targets=2),
    Weapon("crossbow", "bows", attack=1, damage=1),
    Weapon("pistol", "pistols", attack=1),
    Weapon("rifle", "rifles", attack=1, damage=1),
    Weapon("automatic rifle", "rifles", attack=1, targets=2, mode="aimed"),
    Weapon("automatic rifle", "rifles", damage=1, targets=2, mode="burst"),
    Weapon("automatic rifle", "rifles", targets=4, mode="spray"),
)
MONSTER_WEAPONS = (
    Weapon("monster's lunge", "unarmed", attack=1),
    Weapon("monster's maul", "unarmed", damage=1),
)

ATTACK_SPELLS = (
    Weapon("magic missile", "magic", attack=1, targets=2),
    Weapon(
        "fireball", "magic", targets=4, injury=Injury.BURNING, knockout=Fate.ASHES, ignites=True
    ),
    Weapon("charm person", "magic", damage=1, injury=Injury.CHARMED, knockout=Fate.FRIEND),
    Weapon("dominate person", "magic", attack=1, injury=Injury.DOMINATED, knockout=Fate.FRIEND),
    Weapon("flesh to stone", "magic", injury=Injury.PETRIFIED, knockout=Fate.STONE),
)
OTHER_SPELLS = {
    "counterspell": "points to spend against hostile magic",
    "invisibility": "magic stands in for stealth",
    "knock": "magic opens locks",
    "summon monster": "an ally that fights with your dice",
}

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

SPELLINGS = {
    "unarmed": "unarmed attack",
    "dagger": "knife",
    "sword": "longsword",
    "long sword": "longsword",
    "ax": "axe",
    "chain mail": "chainmail",
    "plate mail": "plate armour",
}
"""Other names for gear, beyond the ways of writing or leaving out "armour"."""
