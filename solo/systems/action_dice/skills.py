"""The attributes, the skills that hang from each, and how their names are read."""

from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache, partial

from solo.errors import Refusal
from solo.rulebook import values
from solo.text.english import capitalised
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
FAMILIES = frozenset({Skill.PILOT, Skill.KNOWLEDGE, Skill.MAGIC})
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


@lru_cache(maxsize=256)
def family(skill: str) -> str:
    """A skill without its vehicle, topic or school."""
    first = skill.partition(" ")[0]
    return first if first in FAMILIES else skill


@lru_cache(maxsize=256)
def attribute_of(subject: str) -> str:
    """The attribute that goes with a skill. An attribute is its own."""
    if subject in ATTRIBUTES:
        return subject
    # A skill that the system does not list is one of the adventure's weapon groups.
    return SKILLS.get(family(subject), Attribute.BODY.value)


def listing(groups: Collection[str]) -> list[str]:
    """A sentence for the skills of each attribute, with an adventure's own weapon groups."""
    sentences = []
    for attribute, names in GROUPS.items():
        added = groups if attribute is Attribute.BODY else ()
        sentences.append(f"{capitalised(attribute)} skills: {', '.join([*names, *added])}.")
    return sentences


def spelt(text: str) -> str:
    """A skill's name in its usual spelling, whether or not there is such a skill."""
    name = key(text.translate(_BRACKETS)).removeprefix("weapon training ")
    return _SPELLINGS[name].value if name in _SPELLINGS else name


def skill_named(text: str, others: Collection[str] = ()) -> str:
    """The key of a skill, or of one of the other names that are allowed."""
    name = spelt(text)
    if family(name) in FAMILIES:
        return name
    return values.one_of(name, [*SKILLS, *others], "skill", "unknown-skill")


def subject_named(text: str, groups: Collection[str]) -> str:
    """The key of a skill or an attribute. `groups` are the adventure's own weapon groups."""
    return skill_named(text, (*ATTRIBUTES, *groups))


def group_named(text: str) -> str:
    """The key of a weapon group, which may have any name that means nothing else."""
    name = spelt(text)
    taken = name in ATTRIBUTES or family(name) in SKILLS
    if not name or (taken and name not in WEAPON_KINDS):
        raise Refusal(f'A weapon group needs a name of its own, like "spears", not "{text}".')
    return name


def read_ranks(text: str, groups: Collection[str] = ()) -> dict[str, int]:
    ranks = values.ratings(text, partial(skill_named, others=groups))
    return {skill: values.whole(str(rank), low=0) for skill, rank in ranks.items() if rank}
