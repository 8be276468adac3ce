"""The eleven classes, and the numbers that follow from a class and a level."""

from collections.abc import Collection

from msgspec import Struct

from solo.dice.notation import Dice
from solo.rulebook.values import entries
from solo.systems.twelve_phases.skills import KNOWLEDGE, SKILLS, family

MOST_LEVEL = 20
TIRELESS = 17
"""The level from which a rage leaves no fatigue."""
FULL, THREE_QUARTERS, HALF = 4, 3, 2
"""Base attack, in quarters of the level."""


class Class(Struct, frozen=True):
    die: int
    attack: int
    good_saves: Collection[str]
    skill_points: int
    feature: str
    skills: list[str]
    """Its class skills, the most typical first."""
    training: Collection[str]
    """The weapons, armours and groups of either with which it is proficient."""
    casts_with: str = ""

    def has_skill(self, skill: str) -> bool:
        if skill == "knowledge":
            return any(family(own) == skill for own in self.skills)
        return skill in self.skills or family(skill) in self.skills

    def base_attack(self, level: int) -> int:
        return level * self.attack // 4

    def base_save(self, save: str, level: int) -> int:
        return 2 + level // 2 if save in self.good_saves else level // 3


def _class(
    die: int,
    attack: int,
    saves: str,
    points: int,
    feature: str,
    *,
    skills: str,
    training: str,
    casts_with: str = "",
) -> Class:
    own = entries(f"{skills}, craft")
    own += KNOWLEDGE if "knowledge" in own else ()
    proficient = frozenset([*entries(training), "unarmed"])
    return Class(die, attack, entries(saves), points, feature, own, proficient, casts_with)


_SOLDIER = "simple, martial, light, medium, heavy, shield"

# fmt: off
CLASSES = {
    "barbarian": _class(
        12, FULL, "fortitude", 4, "rage",
        skills="survival, climb, intimidate, listen, jump, swim, ride, handle animal",
        training="simple, martial, light, medium, shield",
    ),
    "bard": _class(
        6, THREE_QUARTERS, "reflex, will", 6, "inspire courage, spells",
        skills="perform, diplomacy, bluff, sense motive, stealth, listen, gather information, "
        "knowledge, climb, tumble, appraise, balance, concentration, decipher script, disguise, "
        "escape artist, jump, profession, sleight of hand, speak language, spellcraft, swim, "
        "use magic device",
        training="simple, longsword, rapier, sap, short sword, shortbow, whip, light, shield",
        casts_with="cha",
    ),
    "cleric": _class(
        8, THREE_QUARTERS, "fortitude, will", 2, "spells",
        skills="heal, diplomacy, knowledge religion, concentration, spellcraft, "
        "knowledge history, knowledge arcana, knowledge the planes, profession",
        training="simple, light, medium, heavy, shield",
        casts_with="wis",
    ),
    "druid": _class(
        8, THREE_QUARTERS, "fortitude, will", 4, "spells",
        skills="survival, knowledge nature, spot, listen, heal, handle animal, diplomacy, swim, "
        "concentration, profession, ride, spellcraft",
        training="club, dagger, dart, quarterstaff, scimitar, sickle, shortspear, sling, spear, "
        "padded armour, leather armour, hide armour, shield",
        casts_with="wis",
    ),
    "fighter": _class(
        10, FULL, "fortitude", 2, "bonus feats",
        skills="climb, intimidate, jump, swim, ride, handle animal",
        training=f"{_SOLDIER}, tower",
    ),
    "monk": _class(
        8, THREE_QUARTERS, "fortitude, reflex, will", 4, "unarmed damage, Wisdom to armour class",
        skills="stealth, tumble, spot, listen, climb, sense motive, balance, jump, concentration, "
        "diplomacy, escape artist, knowledge arcana, knowledge religion, perform, profession, swim",
        training="club, light crossbow, heavy crossbow, dagger, handaxe, javelin, kama, nunchaku, "
        "quarterstaff, sai, shuriken, siangham, sling",
    ),
    "paladin": _class(
        10, FULL, "fortitude", 2, "smite",
        skills="diplomacy, sense motive, heal, knowledge religion, ride, concentration, "
        "handle animal, knowledge nobility, profession",
        training=_SOLDIER,
    ),
    "ranger": _class(
        8, FULL, "fortitude, reflex", 6, "favoured enemy",
        skills="survival, stealth, spot, listen, search, climb, knowledge nature, swim, heal, "
        "concentration, handle animal, jump, knowledge dungeoneering, knowledge geography, "
        "profession, ride, use rope",
        training="simple, martial, light, shield",
    ),
    "rogue": _class(
        6, THREE_QUARTERS, "reflex", 8, "sneak attack",
        skills="stealth, search, disable device, open lock, spot, listen, bluff, climb, "
        "diplomacy, sense motive, tumble, sleight of hand, appraise, balance, decipher script, "
        "disguise, escape artist, forgery, gather information, intimidate, jump, "
        "knowledge local, perform, profession, swim, use magic device, use rope",
        training="simple, hand crossbow, rapier, sap, short sword, shortbow, light",
    ),
    "sorcerer": _class(
        4, HALF, "will", 2, "spells",
        skills="bluff, concentration, spellcraft, knowledge arcana, profession",
        training="simple",
        casts_with="cha",
    ),
    "wizard": _class(
        4, HALF, "will", 2, "spells",
        skills="knowledge arcana, spellcraft, decipher script, concentration, knowledge history, "
        "knowledge nature, knowledge, profession",
        training="club, dagger, light crossbow, heavy crossbow, quarterstaff",
        casts_with="int",
    ),
}

CREATURE = _class(
    8, FULL, "fortitude", 2, "", skills=", ".join(SKILLS), training=f"{_SOLDIER}, tower, exotic"
)
"""What a foe or an ally with no class fights as."""
# fmt: on

CASTERS = [name for name, one in CLASSES.items() if one.casts_with]

_MONK_FISTS = (Dice(1, 6), Dice(1, 8), Dice(1, 10), Dice(2, 6), Dice(2, 8), Dice(2, 10))


def monk_damage(level: int) -> Dice:
    return _MONK_FISTS[min(level, MOST_LEVEL) // 4]


def sneak_dice(level: int) -> Dice:
    return Dice((level + 1) // 2, 6)


def rage_bonus(level: int) -> int:
    """Added to Will, and twice to Strength and Constitution."""
    return 2 + (level >= 11) + (level >= 20)


def courage_bonus(level: int) -> int:
    return 1 + (level >= 8) + (level >= 14) + (level >= 20)


def powers(name: str, level: int) -> dict[str, int]:
    """The feature of a class that is spent by using it, with its uses between rests."""
    match name:
        case "barbarian":
            return {"rage": 1 + level // 4}
        case "bard":
            return {"inspire courage": level}
        case "paladin":
            return {"smite": 1 + level // 5}
    return {}


def feat_slots(level: int) -> int:
    """One at the start, one for being human, and one at every third level."""
    return 2 + level // 3


def bonus_feat_slots(name: str, level: int) -> int:
    return 1 + level // 2 if name == "fighter" else 0


def enemy_slots(name: str, level: int) -> int:
    return 1 + level // 5 if name == "ranger" else 0


def cross_class_limit(level: int) -> int:
    return (level + 3) // 2
