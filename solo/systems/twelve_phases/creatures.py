"""Races, and the types of creature."""

from solo.rulebook.definitions import Block
from solo.text.names import key

HUMAN = "human"
"""The one race that a hero may be. Anyone else's race is only a description."""
HUMANOID = "humanoid"

TYPES = (
    "animal",
    HUMANOID,
    "undead",
    "vermin",
    "construct",
    "magical beast",
    "aberration",
    "dragon",
    "elemental",
    "fey",
    "giant",
    "monstrous humanoid",
    "ooze",
    "outsider",
    "plant",
)
LIFELESS = ("construct", "undead")
WITHOUT_VITALS = ("construct", "elemental", "ooze", "plant", "undead")


def creature_named(text: str) -> str:
    """The key of a foe's name, or of a type of creature in the singular."""
    name = key(text)
    singular = name.removesuffix("s")
    if singular == HUMAN:
        return HUMANOID
    return singular if singular in TYPES else name


def read_type(block: Block) -> str:
    return block.read("type", creature_named, HUMANOID if "class" in block else "")
