"""The characteristics and the skills, and the ways of spelling them."""

from solo.errors import Refusal
from solo.rulebook import values
from solo.text.names import key, near_miss

CHARACTERISTICS = ("strength", "toughness", "agility", "intelligence", "willpower", "fellowship")
MENTAL = ("intelligence", "willpower", "fellowship")
BASIC = (
    "athletics",
    "ballistic skill",
    "charm",
    "coordination",
    "discipline",
    "first aid",
    "folklore",
    "guile",
    "intimidate",
    "intuition",
    "leadership",
    "nature lore",
    "observation",
    "resilience",
    "ride",
    "skulduggery",
    "stealth",
    "weapon skill",
)
RANKS = {1: -10, 2: 0, 3: 10, 4: 20, 5: 30}
"""What each rank adds to a target."""

_SPELLINGS = {
    **dict(zip(("st", "to", "ag", "int", "wp", "fel"), CHARACTERISTICS, strict=True)),
    "ballistics": "ballistic skill",
    "co-ordination": "coordination",
    "first-aid": "first aid",
    "intimidation": "intimidate",
    "riding": "ride",
    "skullduggery": "skulduggery",
}
_MISSPELT = 0.88
"""How like a basic skill a name must be to pass for a slip, and not for an advanced skill."""


def _spelt(text: str) -> str:
    name = key(text.replace("_", " "))
    return _SPELLINGS.get(name, name)


def characteristic_named(text: str) -> str:
    if _spelt(text) in BASIC:
        message = f'"{text}" is a skill. Put a characteristic first, like "agility + {text}".'
        raise Refusal(message, "unknown-attribute")
    return values.one_of(_spelt(text), CHARACTERISTICS, "characteristic", "unknown-attribute")


def skill_named(text: str) -> str:
    """The key of a basic skill, or of an advanced one, which may have almost any name."""
    name = _spelt(text)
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
    return _spelt(text) if _spelt(text) in CHARACTERISTICS else skill_named(text)


def starting_rank(skill: str) -> int:
    return 1 if skill in BASIC else 0
