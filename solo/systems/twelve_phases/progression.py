"""The numbers that follow from a class and a level."""

from typing import Literal

from solo.dice.notation import Dice
from solo.systems.twelve_phases.classes import ClassName

Power = Literal["rage", "inspire courage", "smite"]
"""A class feature that is spent by using it, and comes back with a rest."""

MOST_LEVEL = 20
TIRELESS_LEVEL = 17
"""The level from which a rage leaves no fatigue."""

_MONK_DAMAGE = (Dice(1, 6), Dice(1, 8), Dice(1, 10), Dice(2, 6), Dice(2, 8), Dice(2, 10))


def monk_damage(level: int) -> Dice:
    """A larger die at every fourth level."""
    return _MONK_DAMAGE[min(level, MOST_LEVEL) // 4]


def sneak_dice(level: int) -> Dice:
    return Dice((level + 1) // 2, 6)


def rage_bonus(level: int) -> int:
    """What a rage adds to Will, and twice to Strength and Constitution."""
    if level >= 20:
        return 4
    return 3 if level >= 11 else 2


def courage_bonus(level: int) -> int:
    if level >= 20:
        return 4
    if level >= 14:
        return 3
    return 2 if level >= 8 else 1


def powers(class_name: ClassName, level: int) -> dict[Power, int]:
    """A class's powers, each with its uses between rests."""
    if class_name == "barbarian":
        return {"rage": 1 + level // 4}
    if class_name == "bard":
        return {"inspire courage": level}
    if class_name == "paladin":
        return {"smite": 1 + level // 5}
    return {}


def feat_slots(level: int) -> int:
    """One feat at the start, one for being human, and one at every third level."""
    return 2 + level // 3


def bonus_feat_slots(class_name: ClassName, level: int) -> int:
    return 1 + level // 2 if class_name == "fighter" else 0


def enemy_slots(class_name: ClassName, level: int) -> int:
    return 1 + level // 5 if class_name == "ranger" else 0


def ability_points(level: int) -> int:
    """The points that levels have added to the abilities."""
    return level // 4


def cross_class_limit(level: int) -> int:
    return (level + 3) // 2
