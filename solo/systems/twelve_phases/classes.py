"""The eleven classes. What each gains with its levels is in `progression.py`."""

from typing import Literal

from msgspec import Struct

from solo.rulebook import values
from solo.systems.twelve_phases.gear import ArmourGroup, WeaponGroup
from solo.systems.twelve_phases.skills import (
    KNOWLEDGE,
    KNOWLEDGE_FIELDS,
    SKILLS,
    Ability,
    SaveName,
    general,
)

# fmt: off
ClassName = Literal[
    "barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue",
    "sorcerer", "wizard", "",
]
"""Empty for a creature with no class."""
# fmt: on

_FULL, _THREE_QUARTERS, _HALF = 4, 3, 2


class CharacterClass(Struct, frozen=True, kw_only=True):
    name: ClassName
    hit_die: int
    attack: int
    """Base attack, in quarters of the level."""
    good_saves: tuple[SaveName, ...]
    skill_points: int
    features: str
    """A few words for the builder's menu."""
    skills: tuple[str, ...]
    """Its class skills, the most typical first."""
    groups: tuple[WeaponGroup | ArmourGroup, ...] = ()
    """The groups of weapons and armour with which it is proficient."""
    gear: tuple[str, ...] = ()
    """Further weapons and armours with which it is proficient."""
    casts_with: Ability | None = None
    arcane: bool = False
    """Whether armour can spoil its spells."""
    casts_freely_in: tuple[ArmourGroup, ...] = ()

    def has_skill(self, skill: str) -> bool:
        if skill == KNOWLEDGE:
            return any(general(own) == KNOWLEDGE for own in self.skills)
        return skill in self.skills or general(skill) in self.skills

    def base_attack(self, level: int) -> int:
        return level * self.attack // 4

    def base_save(self, save: SaveName, level: int) -> int:
        return 2 + level // 2 if save in self.good_saves else level // 3


def _skills(text: str) -> tuple[str, ...]:
    """Every class has Craft, and one that has Knowledge has each of its fields."""
    skills = [*values.entries(text), "craft"]
    if KNOWLEDGE in skills:
        skills += KNOWLEDGE_FIELDS
    return tuple(skills)


# fmt: off
_CLASSES = (
    CharacterClass(
        name="barbarian", hit_die=12, attack=_FULL, good_saves=("fortitude",), skill_points=4,
        features="rage",
        skills=_skills("survival, climb, intimidate, listen, jump, swim, ride, handle animal"),
        groups=("simple", "martial", "light", "medium", "shield"),
    ),
    CharacterClass(
        name="bard", hit_die=6, attack=_THREE_QUARTERS, good_saves=("reflex", "will"),
        skill_points=6, features="inspire courage, spells", casts_with="cha", arcane=True,
        casts_freely_in=("light",),
        skills=_skills(
            "perform, diplomacy, bluff, sense motive, stealth, listen, gather information, "
            "knowledge, climb, tumble, appraise, balance, concentration, decipher script, "
            "disguise, escape artist, jump, profession, sleight of hand, speak language, "
            "spellcraft, swim, use magic device"
        ),
        groups=("simple", "light", "shield"),
        gear=("longsword", "rapier", "sap", "short sword", "shortbow", "whip"),
    ),
    CharacterClass(
        name="cleric", hit_die=8, attack=_THREE_QUARTERS, good_saves=("fortitude", "will"),
        skill_points=2, features="spells, turn undead", casts_with="wis",
        skills=_skills(
            "heal, diplomacy, knowledge religion, concentration, spellcraft, knowledge history, "
            "knowledge arcana, knowledge the planes, profession"
        ),
        groups=("simple", "light", "medium", "heavy", "shield"),
    ),
    CharacterClass(
        name="druid", hit_die=8, attack=_THREE_QUARTERS, good_saves=("fortitude", "will"),
        skill_points=4, features="spells", casts_with="wis",
        skills=_skills(
            "survival, knowledge nature, spot, listen, heal, handle animal, diplomacy, swim, "
            "concentration, profession, ride, spellcraft"
        ),
        groups=("shield",),
        gear=(
            "club", "dagger", "dart", "quarterstaff", "scimitar", "sickle", "shortspear", "sling",
            "spear", "padded armour", "leather armour", "hide armour",
        ),
    ),
    CharacterClass(
        name="fighter", hit_die=10, attack=_FULL, good_saves=("fortitude",), skill_points=2,
        features="bonus feats",
        skills=_skills("climb, intimidate, jump, swim, ride, handle animal"),
        groups=("simple", "martial", "light", "medium", "heavy", "shield", "tower"),
    ),
    CharacterClass(
        name="monk", hit_die=8, attack=_THREE_QUARTERS, good_saves=("fortitude", "reflex", "will"),
        skill_points=4, features="flurry, stunning fist, Wisdom to armour class",
        skills=_skills(
            "stealth, tumble, spot, listen, climb, sense motive, balance, jump, concentration, "
            "diplomacy, escape artist, knowledge arcana, knowledge religion, perform, "
            "profession, swim"
        ),
        gear=(
            "club", "light crossbow", "heavy crossbow", "dagger", "handaxe", "javelin", "kama",
            "nunchaku", "quarterstaff", "sai", "shuriken", "siangham", "sling",
        ),
    ),
    CharacterClass(
        name="paladin", hit_die=10, attack=_FULL, good_saves=("fortitude",), skill_points=2,
        features="smite", casts_with="wis",
        skills=_skills(
            "diplomacy, sense motive, heal, knowledge religion, ride, concentration, "
            "handle animal, knowledge nobility, profession"
        ),
        groups=("simple", "martial", "light", "medium", "heavy", "shield"),
    ),
    CharacterClass(
        name="ranger", hit_die=8, attack=_FULL, good_saves=("fortitude", "reflex"),
        skill_points=6, features="favoured enemy", casts_with="wis",
        skills=_skills(
            "survival, stealth, spot, listen, search, climb, knowledge nature, swim, heal, "
            "concentration, handle animal, jump, knowledge dungeoneering, knowledge geography, "
            "profession, ride, use rope"
        ),
        groups=("simple", "martial", "light", "shield"),
    ),
    CharacterClass(
        name="rogue", hit_die=6, attack=_THREE_QUARTERS, good_saves=("reflex",), skill_points=8,
        features="sneak attack",
        skills=_skills(
            "stealth, search, disable device, open lock, spot, listen, bluff, climb, diplomacy, "
            "sense motive, tumble, sleight of hand, appraise, balance, decipher script, "
            "disguise, escape artist, forgery, gather information, intimidate, jump, "
            "knowledge local, perform, profession, swim, use magic device, use rope"
        ),
        groups=("simple", "light"),
        gear=("hand crossbow", "rapier", "sap", "short sword", "shortbow"),
    ),
    CharacterClass(
        name="sorcerer", hit_die=4, attack=_HALF, good_saves=("will",), skill_points=2,
        features="spells", casts_with="cha", arcane=True,
        skills=_skills("bluff, concentration, spellcraft, knowledge arcana, profession"),
        groups=("simple",),
    ),
    CharacterClass(
        name="wizard", hit_die=4, attack=_HALF, good_saves=("will",), skill_points=2,
        features="spells", casts_with="int", arcane=True,
        skills=_skills(
            "knowledge arcana, spellcraft, decipher script, concentration, knowledge history, "
            "knowledge nature, knowledge, profession"
        ),
        gear=("club", "dagger", "light crossbow", "heavy crossbow", "quarterstaff"),
    ),
)

CREATURE = CharacterClass(
    name="", hit_die=8, attack=_FULL, good_saves=("fortitude",), skill_points=2, features="",
    skills=tuple(SKILLS),
    groups=("simple", "martial", "exotic", "light", "medium", "heavy", "shield", "tower"),
)
"""What a foe or an ally with no class fights as."""
# fmt: on

CLASSES: dict[str, CharacterClass] = {one.name: one for one in _CLASSES}
CASTERS: tuple[ClassName, ...] = ("bard", "cleric", "druid", "sorcerer", "wizard")
"""Those who have a spell that names no classes. A paladin or a ranger must be named."""


def class_named(text: str) -> ClassName:
    return CLASSES[values.one_of(text, CLASSES, "class")].name
