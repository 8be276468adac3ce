"""The critical, fumble and wound location tables. Each row is keyed by its highest d20 roll."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from solo.model.grades import Grade

T = TypeVar("T")

STEP = 2
"""The notch by which conditions and the common modifiers move a roll."""


class Critical(Struct, frozen=True, kw_only=True):
    attack_words: str
    multiplier: Fraction
    """What an attack's damage is multiplied by."""
    wounds: bool = False
    check_words: str
    grade: Grade | None
    """What a skill or ability check comes to, or None where the total stands."""
    degree: str = ""


CRITICALS = {
    5: Critical(
        attack_words="A plain hit.",
        multiplier=Fraction(1),
        check_words="The total stands.",
        grade=None,
    ),
    10: Critical(
        attack_words="Half as much damage again!",
        multiplier=Fraction(3, 2),
        check_words="It works, come what may.",
        grade=Grade.SUCCESS,
    ),
    15: Critical(
        attack_words="Double damage!",
        multiplier=Fraction(2),
        check_words="Superior!",
        grade=Grade.CRITICAL,
        degree="superior",
    ),
    20: Critical(
        attack_words="Double damage, and a wound!",
        multiplier=Fraction(2),
        wounds=True,
        check_words="Flawless!",
        grade=Grade.CRITICAL,
        degree="flawless",
    ),
}


class Fumble(Enum):
    WORST = "The worst case."
    CRITICAL = "A critical fumble."
    MINOR = "A minor fumble."
    ROUND_LOST = "A bad slip."
    OFF_BALANCE = "A slip."
    SAVED = "No harm done."

    @property
    def grade(self) -> Grade:
        return Grade.FAILURE if self is Fumble.SAVED else Grade.FUMBLE

    @property
    def degree(self) -> str:
        match self:
            case Fumble.WORST:
                return "worst case"
            case Fumble.CRITICAL:
                return "critical fumble"
            case Fumble.MINOR | Fumble.ROUND_LOST | Fumble.OFF_BALANCE:
                return "minor fumble"
            case Fumble.SAVED:
                return ""


FUMBLES = {
    1: Fumble.WORST,
    5: Fumble.CRITICAL,
    10: Fumble.MINOR,
    15: Fumble.ROUND_LOST,
    19: Fumble.OFF_BALANCE,
    20: Fumble.SAVED,
}


class Hindrance(Enum):
    ACTION = "one action lost"
    ATTACK = "-2 to attacks"
    ARMOUR_CLASS = "-2 to armour class"
    SPEED = "-1 speed"


class Location(Struct, frozen=True):
    name: str
    hindrance: Hindrance


WOUNDS = {
    1: Location("head", Hindrance.ACTION),
    3: Location("hands", Hindrance.ATTACK),
    6: Location("arms", Hindrance.ATTACK),
    10: Location("chest", Hindrance.ARMOUR_CLASS),
    12: Location("waist", Hindrance.ARMOUR_CLASS),
    13: Location("vitals", Hindrance.ACTION),
    17: Location("legs", Hindrance.SPEED),
    19: Location("foot", Hindrance.SPEED),
}
LOCATIONS = {location.name: location for location in WOUNDS.values()}


def row(table: Mapping[int, T], face: int) -> T:
    return next(entry for highest, entry in table.items() if face <= highest)
