"""The names of the abilities, saves and skills, and the ability behind each."""

from solo.errors import Refusal
from solo.rulebook import values
from solo.text.english import capitalised
from solo.text.names import key

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}

_FIELDS = "arcana, architecture, dungeoneering, geography, history, local, nature, nobility, "
_FIELDS += "religion, the planes"
KNOWLEDGE = tuple(f"knowledge {field}" for field in values.entries(_FIELDS))

_BY_ABILITY = {
    "str": "climb, jump, swim",
    "dex": "balance, escape artist, open lock, ride, sleight of hand, stealth, tumble, use rope",
    "con": "concentration",
    "int": "appraise, craft, decipher script, disable device, forgery, knowledge, search, "
    f"speak language, spellcraft, {', '.join(KNOWLEDGE)}",
    "wis": "heal, listen, profession, sense motive, spot, survival",
    "cha": "bluff, diplomacy, disguise, gather information, handle animal, intimidate, perform, "
    "use magic device",
}
SKILLS = {
    skill: ability for ability, names in _BY_ABILITY.items() for skill in values.entries(names)
}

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

_SPELLINGS = {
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


def bare(text: str) -> str:
    """A name's key without the marks that set off a speciality."""
    return key(text.translate(_PUNCTUATION))


def _spelt(text: str) -> str:
    name = bare(text)
    return _SPELLINGS.get(name, name)


def family(skill: str) -> str:
    """A skill without its speciality."""
    first = skill.partition(" ")[0]
    return first if first in (*TRADES, "knowledge") else skill


def ability_named(text: str) -> str:
    return values.one_of(_spelt(text), ABILITIES, "ability", "unknown-attribute")


def save_named(text: str) -> str:
    return values.one_of(_spelt(text), SAVES, "save")


def skill_named(text: str) -> str:
    name = _spelt(text)
    if family(name) in TRADES:
        return name
    return values.one_of(name, SKILLS, "skill", "unknown-skill")


def subject_named(text: str) -> str:
    """The key of anything that a check can test."""
    name = _spelt(_spelt(text).removesuffix(" save"))
    if family(name) in TRADES:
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
    if speciality := subject.removeprefix(family(subject)).strip():
        return f"{capitalised(family(subject))} ({speciality})"
    return capitalised(ABILITIES.get(subject, subject))
