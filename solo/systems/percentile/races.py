"""The seven races: how their characteristics are rolled, their thresholds and their gifts."""

from msgspec import Struct

from solo.dice.notation import Dice
from solo.rulebook import values
from solo.systems.percentile.skills import CHARACTERISTICS
from solo.text.names import key


class Race(Struct, frozen=True):
    figures: tuple[int, ...]
    """What is added to each characteristic's dice."""
    wounds: int
    corruption: int
    about: str
    three_dice: tuple[str, ...] = ()
    """The characteristics that roll 3d10."""
    soak: int = 0

    def figure(self, characteristic: str) -> int:
        return self.figures[CHARACTERISTICS.index(characteristic)]

    def dice(self, characteristic: str) -> Dice:
        return Dice(3 if characteristic in self.three_dice else 2, 10)


RACES = {
    "man": Race((20, 20, 20, 20, 20, 20), 9, 5, "even in everything"),
    "ostlander": Race((20, 20, 20, 20, 20, 20), 9, 5, "slow to distress, bold against Chaos"),
    "dwarf": Race((30, 30, 20, 20, 20, 20), 10, 10, "strong and tough"),
    "halfling": Race((10, 20, 30, 20, 20, 30), 7, 15, "hard to notice, sees in the dark"),
    "high elf": Race((20, 20, 30, 30, 20, 20), 8, 10, "quick and clever"),
    "wood elf": Race((20, 20, 30, 20, 30, 20), 8, 10, "quick and strong-willed"),
    "ogre": Race(
        (30, 30, 20, 10, 20, 10),
        12,
        10,
        "thick-skinned, hard to scare, must eat hourly",
        three_dice=("strength", "toughness"),
        soak=1,
    ),
}

_SPELLINGS = {"human": "man", "woman": "man", "high-elf": "high elf", "wood-elf": "wood elf"}


def race_named(text: str) -> str:
    return values.one_of(_SPELLINGS.get(key(text), text), RACES, "race")


def shown(race: str) -> str:
    """A race's name in a sentence. Ostland is a place, so its people have a capital."""
    return race.title() if race == "ostlander" else race
