"""The numbers that follow from a class and a level."""

from typing import Literal

from solo.dice.notation import Dice
from solo.systems.twelve_phases.classes import ClassName

# fmt: off
Power = Literal[
    "rage", "inspire courage", "smite", "turn undead", "wild shape", "stunning fist",
    "lay on hands", "wholeness of body",
]
"""A class feature that is spent by using it, and comes back with a rest."""
Feature = Literal[
    "uncanny dodge", "improved uncanny dodge", "damage reduction", "inspire greatness",
    "turn undead", "wild shape", "venom immunity", "flurry of blows", "stunning fist", "evasion",
    "deflect arrows", "still mind", "purity of body", "wholeness of body", "improved evasion",
    "divine grace", "lay on hands", "divine health", "crippling strike",
]
"""One that only a hero has. The first feature of each class is anyone's, and is not among these."""

FEATURES: dict[ClassName, dict[Feature, int]] = {
    "barbarian": {"uncanny dodge": 2, "improved uncanny dodge": 5, "damage reduction": 7},
    "bard": {"inspire greatness": 9},
    "cleric": {"turn undead": 1},
    "druid": {"wild shape": 5, "venom immunity": 9},
    "monk": {
        "flurry of blows": 1, "stunning fist": 1, "evasion": 2, "deflect arrows": 2,
        "still mind": 3, "purity of body": 5, "wholeness of body": 7, "improved evasion": 9,
    },
    "paladin": {"divine grace": 2, "lay on hands": 2, "divine health": 3, "turn undead": 4},
    "ranger": {"evasion": 9},
    "rogue": {"evasion": 2, "uncanny dodge": 4, "improved uncanny dodge": 8},
}
"""The level at which each comes."""
# fmt: on

POWERS: dict[ClassName, dict[Power, Feature | None]] = {
    "barbarian": {"rage": None},
    "bard": {"inspire courage": None},
    "cleric": {"turn undead": "turn undead"},
    "druid": {"wild shape": "wild shape"},
    "monk": {"stunning fist": "stunning fist", "wholeness of body": "wholeness of body"},
    "paladin": {"smite": None, "turn undead": "turn undead", "lay on hands": "lay on hands"},
}
"""Each with the feature that brings it, or None if anyone of the class has it."""

FEATURE_WORDS: dict[Feature, str] = {
    "uncanny dodge": "no sneak attack catches you before you act",
    "improved uncanny dodge": "nor does one by a foe with help",
    "damage reduction": "weapons do less to you",
    "inspire greatness": "a song for +2 to hit and 20 hit points",
    "turn undead": "hinders one of the undead, or destroys a weak one",
    "wild shape": "fight as a bear",
    "venom immunity": "poison does you no harm",
    "flurry of blows": "two attacks in an action, unarmed or with a monk's weapon",
    "stunning fist": "an unarmed hit that may stun for a round",
    "evasion": "no damage from a spell if your Reflex save would halve it",
    "deflect arrows": "knock aside one shot in a round",
    "still mind": "+2 to Will saves against spells",
    "purity of body": "disease does you no harm",
    "wholeness of body": "heal yourself",
    "improved evasion": "half damage from a spell even if that Reflex save fails",
    "divine grace": "Charisma adds to every save",
    "lay on hands": "heal by touch",
    "divine health": "disease does you no harm",
    "crippling strike": "a sneak attack also takes 2 Strength",
}

FIRST_SPELLS = 3
"""How many of the standard spells a new hero may know."""

MOST_LEVEL = 20
TIRELESS_LEVEL = 17
"""The level from which a rage leaves no fatigue."""

_WILD_SHAPE_LEVELS = (5, 6, 7, 10, 14, 18)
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


def flurry_penalty(level: int) -> int:
    if level >= 9:
        return 0
    return -1 if level >= 5 else -2


def damage_reduction(level: int) -> int:
    """A barbarian's, which is 1 at level 7 and grows every third level."""
    return max(0, (level - 4) // 3)


def speed_bonus(base_attack: int) -> int:
    """Each further attack that a base attack would bring, at 6, 11 and 16, is an action here."""
    return max(0, min(3, (base_attack - 1) // 5))


def uses_of(power: Power, level: int, *, charisma: int, extra_turnings: int) -> int:
    """A power's uses between rests, which for a healing touch are hit points."""
    match power:
        case "rage":
            return 1 + level // 4
        case "smite":
            return 1 + level // 5
        case "inspire courage" | "stunning fist":
            return level
        case "turn undead":
            return max(0, 3 + charisma) + 4 * extra_turnings
        case "lay on hands":
            return level * max(0, charisma)
        case "wild shape":
            return sum(1 for gained_at in _WILD_SHAPE_LEVELS if level >= gained_at)
        case "wholeness of body":
            return 2 * level


def feat_slots(level: int) -> int:
    """One feat at the start, one for being human, and one at every third level."""
    return 2 + level // 3


def bonus_feat_slots(class_name: ClassName, level: int) -> int:
    return 1 + level // 2 if class_name == "fighter" else 0


def magic_feat_slots(class_name: ClassName, level: int) -> int:
    return level // 5 if class_name == "wizard" else 0


def enemy_slots(class_name: ClassName, level: int) -> int:
    return 1 + level // 5 if class_name == "ranger" else 0


def ability_points(level: int) -> int:
    """The points that levels have added to the abilities."""
    return level // 4


def cross_class_limit(level: int) -> int:
    return (level + 3) // 2
