"""What a roll is made with: one of six stats, and skills and meta-skills, which are free words."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from solo.errors import Refusal
from solo.rulebook import values
from solo.text.english import capitalised
from solo.text.names import key


class Stat(StrEnum):
    STRENGTH = "strength"
    AGILITY = "agility"
    DRIVE = "drive"
    WITS = "wits"
    SENSES = "senses"
    PRESENCE = "presence"


STATS = tuple(stat.value for stat in Stat)

MELEE = "melee"
RANGED = "ranged"
DODGE = "dodge"
GATHERING = "mana gathering"
FIGHTING = (MELEE, RANGED, DODGE)
EVERYDAY = ("notice", "athletics", "stealth", "persuade", "lore", "survival", "medicine", "craft")
USUAL_STATS = {
    MELEE: Stat.AGILITY,
    RANGED: Stat.AGILITY,
    DODGE: Stat.AGILITY,
    "athletics": Stat.STRENGTH,
    "stealth": Stat.AGILITY,
    "notice": Stat.SENSES,
    "lore": Stat.WITS,
    "craft": Stat.WITS,
    "medicine": Stat.WITS,
    "persuade": Stat.PRESENCE,
    "deceive": Stat.PRESENCE,
    "survival": Stat.DRIVE,
    "courage": Stat.DRIVE,
    GATHERING: Stat.DRIVE,
}
"""The skills that are worth having in any adventure, and what each is mostly rolled with."""

LONGEST_NAME = 60

META_SIGNS = {"with": 1, "against": -1}
"""The words by which a script calls on a meta-skill, as a bonus or as a penalty."""


class MetaUse(Struct, frozen=True):
    """A meta-skill that bears on a roll."""

    key: str
    sign: int
    """1 if it helps, and -1 if it hinders."""


def skill_named(text: str) -> str:
    """Any word is a skill, so long as it is not a stat and a check could name it."""
    name = key(text)
    if name in (*STATS, "size"):
        raise Refusal(f"{capitalised(name)} is a stat, not a skill.", "unknown-skill")
    if "+" in name or not name[:1].isalpha() or name[-1].isdigit() or len(name) > LONGEST_NAME:
        shown = text.strip()[:LONGEST_NAME]
        message = f'"{shown}" cannot be a skill. Name one in a word or a few.'
        raise Refusal(message, "unknown-skill")
    return name


def stat_or_skill_named(text: str) -> str:
    return key(text) if key(text) in STATS else skill_named(text)


def best_first(ratings: Mapping[str, int]) -> list[str]:
    return sorted(ratings, key=ratings.__getitem__, reverse=True)


def read_names(text: str) -> list[str]:
    """Read a list of skills or Arts, without repeats."""
    return list(dict.fromkeys(map(skill_named, values.entries(text))))


def read_skills(text: str) -> dict[str, int]:
    return _not_negative(values.ratings(text, skill_named))


def read_meta(text: str) -> dict[str, int]:
    # The names keep their case, so a first reading by key refuses two that differ only in that.
    values.ratings(text)
    return _not_negative(values.ratings(text, str))


def _not_negative(ratings: dict[str, int]) -> dict[str, int]:
    for name, rating in ratings.items():
        if rating < 0:
            raise Refusal(f'"{name}" is rated {rating}, and the least is 0.')
    return ratings
