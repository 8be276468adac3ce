"""The attributes, the skills that hang from each, and how their names are read."""

from enum import StrEnum

from solo.rulebook import values
from solo.text.names import key


class Attribute(StrEnum):
    BODY = "body"
    MIND = "mind"
    SOCIAL = "social"


class Skill(StrEnum):
    UNARMED = "unarmed"
    BLADES = "blades"
    AXES = "axes"
    CLUBS = "clubs"
    BOWS = "bows"
    PISTOLS = "pistols"
    RIFLES = "rifles"
    DODGE = "dodge"
    ENDURANCE = "endurance"
    ATHLETICS = "athletics"
    STEALTH = "stealth"
    PILOT = "pilot"
    KNOWLEDGE = "knowledge"
    MEDICINE = "medicine"
    COMPUTERS = "computers"
    MAGIC = "magic"
    PERCEPTION = "perception"
    SURVIVAL = "survival"
    WILLPOWER = "willpower"
    BLUFF = "bluff"
    CONVICTION = "conviction"
    DIPLOMACY = "diplomacy"
    INTIMIDATION = "intimidation"
    STREETWISE = "streetwise"


WEAPON_KINDS = (
    Skill.UNARMED,
    Skill.BLADES,
    Skill.AXES,
    Skill.CLUBS,
    Skill.BOWS,
    Skill.PISTOLS,
    Skill.RIFLES,
)
GROUPS = {
    Attribute.BODY: (*WEAPON_KINDS, Skill.DODGE, Skill.ENDURANCE, Skill.ATHLETICS, Skill.STEALTH),
    Attribute.MIND: (
        Skill.PILOT,
        Skill.KNOWLEDGE,
        Skill.MEDICINE,
        Skill.COMPUTERS,
        Skill.MAGIC,
        Skill.PERCEPTION,
        Skill.SURVIVAL,
        Skill.WILLPOWER,
    ),
    Attribute.SOCIAL: (
        Skill.BLUFF,
        Skill.CONVICTION,
        Skill.DIPLOMACY,
        Skill.INTIMIDATION,
        Skill.STREETWISE,
    ),
}
FAMILIES = (Skill.PILOT, Skill.KNOWLEDGE, Skill.MAGIC)
"""The skills that are learnt by vehicle, topic or school: "knowledge rivers"."""

# These two hold plain text, as a sheet does, since a skill of a family can have any name.
ATTRIBUTES = tuple(attribute.value for attribute in Attribute)
SKILLS = {skill.value: attribute.value for attribute, group in GROUPS.items() for skill in group}
"""The attribute of each skill."""

_SPELLINGS = {
    **{kind.removesuffix("s"): kind for kind in WEAPON_KINDS},
    "computer": Skill.COMPUTERS,
    "use computer": Skill.COMPUTERS,
    "use magic": Skill.MAGIC,
}
_BRACKETS = str.maketrans("()[]_", "     ")


def family(skill: str) -> str:
    """A skill without its vehicle, topic or school."""
    return skill.partition(" ")[0]


def attribute_of(subject: str) -> str:
    """The attribute that goes with a skill. An attribute is its own."""
    return SKILLS.get(family(subject), subject)


def skill_named(text: str, others: tuple[str, ...] = ()) -> str:
    """The key of a skill, or of one of the other names that are allowed."""
    name = key(text.translate(_BRACKETS)).removeprefix("weapon training ")
    if name in _SPELLINGS:
        return _SPELLINGS[name].value
    if family(name) in FAMILIES:
        return name
    return values.one_of(name, [*SKILLS, *others], "skill", "unknown-skill")


def subject_named(text: str) -> str:
    """The key of a skill or an attribute."""
    return skill_named(text, ATTRIBUTES)


def read_ranks(text: str) -> dict[str, int]:
    ranks = values.ratings(text, skill_named)
    return {skill: values.whole(str(rank), low=0) for skill, rank in ranks.items() if rank}
