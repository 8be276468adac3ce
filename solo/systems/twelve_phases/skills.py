"""The names of the abilities, saves and skills, and the ability behind each."""

from functools import lru_cache
from typing import Literal, TypeGuard

from solo.errors import Refusal
from solo.rulebook import values
from solo.text.english import capitalised
from solo.text.names import key

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
SaveName = Literal["fortitude", "reflex", "will"]

ABILITIES: dict[Ability, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SAVES: dict[SaveName, Ability] = {"fortitude": "con", "reflex": "dex", "will": "wis"}

KNOWLEDGE = "knowledge"
KNOWLEDGE_FIELDS = (
    "knowledge arcana",
    "knowledge architecture",
    "knowledge dungeoneering",
    "knowledge geography",
    "knowledge history",
    "knowledge local",
    "knowledge nature",
    "knowledge nobility",
    "knowledge religion",
    "knowledge the planes",
)

# fmt: off
_BY_ABILITY: dict[Ability, tuple[str, ...]] = {
    "str": ("climb", "jump", "swim"),
    "dex": (
        "balance", "escape artist", "open lock", "ride", "sleight of hand", "stealth", "tumble",
        "use rope",
    ),
    "con": ("concentration",),
    "int": (
        "appraise", "craft", "decipher script", "disable device", "forgery", KNOWLEDGE, "search",
        "speak language", "spellcraft", *KNOWLEDGE_FIELDS,
    ),
    "wis": ("heal", "listen", "profession", "sense motive", "spot", "survival"),
    "cha": (
        "bluff", "diplomacy", "disguise", "gather information", "handle animal", "intimidate",
        "perform", "use magic device",
    ),
}
# fmt: on
SKILLS = {skill: ability for ability, names in _BY_ABILITY.items() for skill in names}

TRADES = ("craft", "perform", "profession")
"""The skills that take any speciality: "craft (boats)"."""

HINDERED = {
    "balance": 1,
    "climb": 1,
    "escape artist": 1,
    "jump": 1,
    "sleight of hand": 1,
    "stealth": 1,
    "swim": 2,
    "tumble": 1,
}
"""How many times armour's check penalty counts against a skill."""

HUNTING = ("bluff", "listen", "sense motive", "spot", "survival")
"""The skills that a favoured enemy helps."""

TRAINED_ONLY = (
    "decipher script",
    "disable device",
    "handle animal",
    KNOWLEDGE,
    "open lock",
    "profession",
    "sleight of hand",
    "speak language",
    "spellcraft",
    "tumble",
    "use magic device",
)
"""The skills that take a rank to use, in any speciality."""

COMMONPLACE = (KNOWLEDGE, "sleight of hand")
"""Those of them whose easy tasks anyone may try, with the bare ability."""
COMMONPLACE_DC = 10

SYNERGIES = {
    "balance": ("tumble",),
    "diplomacy": ("bluff", "knowledge nobility", "sense motive"),
    "gather information": ("knowledge local",),
    "intimidate": ("bluff",),
    "jump": ("tumble",),
    "knowledge nature": ("survival",),
    "ride": ("handle animal",),
    "sleight of hand": ("bluff",),
    "spellcraft": ("knowledge arcana",),
    "tumble": ("jump",),
}
"""For a skill, the others that each add 2 to every use of it, given enough ranks."""
SYNERGY_RANKS = 5

_OPEN_IN_A_RAGE = ("balance", "escape artist", "intimidate", "ride")

_SPELLINGS: dict[str, str] = {
    **{long: short for short, long in ABILITIES.items()},
    "fort": "fortitude",
    "ref": "reflex",
    "hide": "stealth",
    "move silently": "stealth",
    "open locks": "open lock",
    "knowledge planes": "knowledge the planes",
    "knowledge engineering": "knowledge architecture",
    "knowledge architecture and engineering": "knowledge architecture",
    "knowledge nobility and royalty": "knowledge nobility",
}
_PUNCTUATION = str.maketrans("():_", "    ")


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def is_ability(subject: str) -> TypeGuard[Ability]:
    return subject in ABILITIES


def is_save(subject: str) -> TypeGuard[SaveName]:
    return subject in SAVES


def is_skill(subject: str) -> bool:
    return general(subject) in SKILLS


def has_specialities(name: str) -> bool:
    return name in TRADES or name == KNOWLEDGE


@lru_cache(maxsize=256)
def general(skill: str) -> str:
    """A skill without its speciality."""
    first_word = skill.partition(" ")[0]
    return first_word if has_specialities(first_word) else skill


def ability_for(skill: str) -> Ability:
    return SKILLS[general(skill)]


def needs_calm(skill: str) -> bool:
    """Whether a rage bars a skill."""
    if skill in _OPEN_IN_A_RAGE:
        return False
    return skill == "concentration" or ability_for(skill) in ("dex", "int", "cha")


def unpunctuated(text: str) -> str:
    """A name's key without the marks that set off a speciality."""
    return key(text.translate(_PUNCTUATION))


def _usual_spelling(text: str) -> str:
    name = unpunctuated(text)
    return _SPELLINGS.get(name, name)


def ability_named(text: str) -> str:
    return values.one_of(_usual_spelling(text), ABILITIES, "ability", "unknown-attribute")


def save_named(text: str) -> str:
    return values.one_of(_usual_spelling(text), SAVES, "save")


def skill_named(text: str) -> str:
    name = _usual_spelling(text)
    if general(name) in TRADES:
        return name
    return values.one_of(name, SKILLS, "skill", "unknown-skill")


def subject_named(text: str) -> str:
    """The key of anything that a check can test."""
    name = _usual_spelling(unpunctuated(text).removesuffix(" save"))
    if general(name) in TRADES:
        return name
    known = [*SKILLS, *SAVES, *ABILITIES, *ABILITIES.values()]
    return values.one_of(name, known, "skill, save or ability", "unknown-skill")


def skill_ratings(text: str) -> dict[str, int]:
    """Read "stealth 4, spot 2"."""
    ratings = values.ratings(text, skill_named)
    for skill, rating in ratings.items():
        if rating < 0:
            raise Refusal(f"{shown(skill)} cannot be below 0.")
    return ratings


def shown(subject: str) -> str:
    """A skill, save or ability as the player reads it: "Knowledge (nature)", "Strength"."""
    if is_ability(subject):
        return capitalised(ABILITIES[subject])
    if speciality := subject.removeprefix(general(subject)).strip():
        return f"{capitalised(general(subject))} ({speciality})"
    return capitalised(subject)
