"""The characteristics and the skills, and the ways of spelling them."""

from collections.abc import Mapping
from enum import StrEnum

from solo.errors import Refusal
from solo.rulebook import values
from solo.text.names import key, near_miss


class Characteristic(StrEnum):
    STRENGTH = "strength"
    TOUGHNESS = "toughness"
    AGILITY = "agility"
    INTELLIGENCE = "intelligence"
    WILLPOWER = "willpower"
    FELLOWSHIP = "fellowship"


class Skill(StrEnum):
    """The basic skills, which everybody has. Any other name is an advanced skill."""

    ATHLETICS = "athletics"
    BALLISTIC_SKILL = "ballistic skill"
    CHARM = "charm"
    COORDINATION = "coordination"
    DISCIPLINE = "discipline"
    FIRST_AID = "first aid"
    FOLKLORE = "folklore"
    GUILE = "guile"
    INTIMIDATE = "intimidate"
    INTUITION = "intuition"
    LEADERSHIP = "leadership"
    NATURE_LORE = "nature lore"
    OBSERVATION = "observation"
    RESILIENCE = "resilience"
    RIDE = "ride"
    SKULDUGGERY = "skulduggery"
    STEALTH = "stealth"
    WEAPON_SKILL = "weapon skill"


CHARACTERISTICS = tuple(Characteristic)
MENTAL = (Characteristic.INTELLIGENCE, Characteristic.WILLPOWER, Characteristic.FELLOWSHIP)
BASIC = tuple(skill.value for skill in Skill)
RANKS = {1: -10, 2: 0, 3: 10, 4: 20, 5: 30}
"""What each rank adds to a target."""
SPECIALISATION = 10
"""What one adds to a target."""
HIGHEST_STARTING_RANK = 3
HIGHEST_SCORE = 100
STEP = 10
"""The notch in which conditions and common modifiers move a target."""
USUAL_CHARACTERISTIC: Mapping[str, Characteristic] = {
    Skill.ATHLETICS: Characteristic.STRENGTH,
    Skill.BALLISTIC_SKILL: Characteristic.AGILITY,
    Skill.CHARM: Characteristic.FELLOWSHIP,
    Skill.COORDINATION: Characteristic.AGILITY,
    Skill.DISCIPLINE: Characteristic.WILLPOWER,
    Skill.FIRST_AID: Characteristic.INTELLIGENCE,
    Skill.FOLKLORE: Characteristic.INTELLIGENCE,
    Skill.GUILE: Characteristic.FELLOWSHIP,
    Skill.INTIMIDATE: Characteristic.WILLPOWER,
    Skill.INTUITION: Characteristic.INTELLIGENCE,
    Skill.LEADERSHIP: Characteristic.FELLOWSHIP,
    Skill.NATURE_LORE: Characteristic.INTELLIGENCE,
    Skill.OBSERVATION: Characteristic.INTELLIGENCE,
    Skill.RESILIENCE: Characteristic.TOUGHNESS,
    Skill.RIDE: Characteristic.AGILITY,
    Skill.SKULDUGGERY: Characteristic.AGILITY,
    Skill.STEALTH: Characteristic.AGILITY,
    Skill.WEAPON_SKILL: Characteristic.STRENGTH,
}
"""What a basic skill goes with, in a check that names no characteristic."""

_SPELLINGS: dict[str, Characteristic | Skill] = {
    "st": Characteristic.STRENGTH,
    "to": Characteristic.TOUGHNESS,
    "ag": Characteristic.AGILITY,
    "int": Characteristic.INTELLIGENCE,
    "wp": Characteristic.WILLPOWER,
    "fel": Characteristic.FELLOWSHIP,
    "ballistics": Skill.BALLISTIC_SKILL,
    "co-ordination": Skill.COORDINATION,
    "first-aid": Skill.FIRST_AID,
    "intimidation": Skill.INTIMIDATE,
    "riding": Skill.RIDE,
    "skullduggery": Skill.SKULDUGGERY,
}
_MISSPELT = 0.88
"""How like a basic skill a name must be to pass for a slip, and not for an advanced skill."""


def _usual_spelling(text: str) -> str:
    name = key(text.replace("_", " "))
    return _SPELLINGS[name].value if name in _SPELLINGS else name


def is_basic_skill(text: str) -> bool:
    return _usual_spelling(text) in BASIC


def characteristic_named(text: str) -> Characteristic:
    name = _usual_spelling(text)
    if name in BASIC:
        message = f'"{text}" is a skill. Put a characteristic first, like "agility + {text}".'
        raise Refusal(message, "unknown-attribute")
    known = values.one_of(name, CHARACTERISTICS, "characteristic", "unknown-attribute")
    return Characteristic(known)


def skill_named(text: str) -> str:
    """The key of a basic skill, or of an advanced one, which may have almost any name."""
    name = _usual_spelling(text)
    if name in BASIC:
        return name
    if name in CHARACTERISTICS:
        raise Refusal(f'"{text}" is a characteristic, not a skill.', "unknown-skill")
    if not name[:1].isalpha() or "+" in name or any(map(str.isdigit, name)):
        raise Refusal(f'"{text}" is not the name of one skill.', "unknown-skill")
    if near := near_miss(name, BASIC, _MISSPELT):
        message = f'There is no skill called "{text}". Did you mean "{near}"?'
        raise Refusal(message, "unknown-skill")
    return name


def subject_named(text: str) -> str:
    """The characteristic or skill that an item helps."""
    name = _usual_spelling(text)
    return name if name in CHARACTERISTICS else skill_named(text)


def starting_rank(skill: str) -> int:
    return 1 if skill in BASIC else 0


def bonus_of(score: int) -> int:
    """A characteristic's tens digit."""
    return score // 10
