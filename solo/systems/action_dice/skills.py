"""The attributes, the skills that hang from each, and how their names are read."""

from solo.rulebook import values
from solo.text.names import key

WEAPON_KINDS = ("unarmed", "blades", "axes", "clubs", "bows", "pistols", "rifles")
GROUPS = {
    "body": (*WEAPON_KINDS, "dodge", "endurance", "athletics", "stealth"),
    "mind": (
        "pilot",
        "knowledge",
        "medicine",
        "computers",
        "magic",
        "perception",
        "survival",
        "willpower",
    ),
    "social": ("bluff", "conviction", "diplomacy", "intimidation", "streetwise"),
}
ATTRIBUTES = tuple(GROUPS)
SKILLS = {skill: attribute for attribute, skills in GROUPS.items() for skill in skills}
FAMILIES = ("pilot", "knowledge", "magic")
"""The skills that are learnt by vehicle, topic or school: "knowledge rivers"."""

_SPELLINGS = {
    **{kind.removesuffix("s"): kind for kind in WEAPON_KINDS},
    "computer": "computers",
    "use computer": "computers",
    "use magic": "magic",
}
_BRACKETS = str.maketrans("()[]_", "     ")


def family(skill: str) -> str:
    return skill.partition(" ")[0]


def attribute_of(subject: str) -> str:
    """The attribute that goes with a skill. An attribute is its own."""
    return SKILLS.get(family(subject), subject)


def skill_named(text: str, others: tuple[str, ...] = ()) -> str:
    name = key(text.translate(_BRACKETS)).removeprefix("weapon training ")
    name = _SPELLINGS.get(name, name)
    if family(name) in FAMILIES:
        return name
    return values.one_of(name, [*SKILLS, *others], "skill", "unknown-skill")


def subject_named(text: str) -> str:
    """The key of a skill or an attribute."""
    return skill_named(text, ATTRIBUTES)


def read_ranks(text: str) -> dict[str, int]:
    ranks = values.ratings(text, skill_named)
    return {skill: values.whole(str(rank), 0) for skill, rank in ranks.items() if rank}
