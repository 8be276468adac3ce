"""The seven races: how their characteristics are rolled, their thresholds and their gifts."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from solo.dice.notation import Dice
from solo.rulebook import values
from solo.systems.percentile.skills import CHARACTERISTICS, Characteristic, Skill
from solo.text.names import key


class Race(StrEnum):
    MAN = "man"
    OSTLANDER = "ostlander"
    DWARF = "dwarf"
    HALFLING = "halfling"
    HIGH_ELF = "high elf"
    WOOD_ELF = "wood elf"
    OGRE = "ogre"


class Traits(Struct, frozen=True, kw_only=True):
    """A race's numbers."""

    figures: tuple[int, int, int, int, int, int]
    """What is added to each characteristic's dice: St, To, Ag, Int, WP, Fel."""
    three_dice: tuple[Characteristic, ...] = ()
    """The characteristics that roll 3d10."""
    wound_threshold: int
    corruption_threshold: int
    """The Toughness bonus is added to both thresholds."""
    soak: int = 0
    about: str

    def figure(self, characteristic: Characteristic) -> int:
        return self.figures[CHARACTERISTICS.index(characteristic)]

    def dice(self, characteristic: Characteristic) -> Dice:
        return Dice(3 if characteristic in self.three_dice else 2, 10)


RACES: Mapping[str, Traits] = {
    Race.MAN: Traits(
        figures=(20, 20, 20, 20, 20, 20),
        wound_threshold=9,
        corruption_threshold=5,
        about="even in everything",
    ),
    Race.OSTLANDER: Traits(
        figures=(20, 20, 20, 20, 20, 20),
        wound_threshold=9,
        corruption_threshold=5,
        about="slow to distress, bold against Chaos",
    ),
    Race.DWARF: Traits(
        figures=(30, 30, 20, 20, 20, 20),
        wound_threshold=10,
        corruption_threshold=10,
        about="strong and tough",
    ),
    Race.HALFLING: Traits(
        figures=(10, 20, 30, 20, 20, 30),
        wound_threshold=7,
        corruption_threshold=15,
        about="hard to notice, sees in the dark",
    ),
    Race.HIGH_ELF: Traits(
        figures=(20, 20, 30, 30, 20, 20),
        wound_threshold=8,
        corruption_threshold=10,
        about="quick and clever",
    ),
    Race.WOOD_ELF: Traits(
        figures=(20, 20, 30, 20, 30, 20),
        wound_threshold=8,
        corruption_threshold=10,
        about="quick and strong-willed",
    ),
    Race.OGRE: Traits(
        figures=(30, 30, 20, 10, 20, 10),
        three_dice=(Characteristic.STRENGTH, Characteristic.TOUGHNESS),
        wound_threshold=12,
        corruption_threshold=10,
        soak=1,
        about="thick-skinned, hard to scare, must eat hourly",
    ),
}

ROGUISH_PURSUITS = (Skill.BALLISTIC_SKILL, Skill.GUILE, Skill.SKULDUGGERY, Skill.STEALTH)
"""A halfling has a free rank in one of these."""
DIVERSITY = 5
"""An Ostlander adds this twice: to two characteristics, or both times to one."""

_SPELLINGS = {
    "human": Race.MAN,
    "woman": Race.MAN,
    "high-elf": Race.HIGH_ELF,
    "wood-elf": Race.WOOD_ELF,
}


def race_named(text: str) -> Race:
    return _SPELLINGS.get(key(text)) or Race(values.one_of(text, RACES, "race"))


def in_a_sentence(race: str) -> str:
    """A race's name in a sentence. Ostland is a place, so its people have a capital."""
    return race.title() if race == Race.OSTLANDER else race
