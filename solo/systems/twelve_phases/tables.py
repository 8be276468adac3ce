"""The critical, fumble and wound location tables. Each row is keyed by its highest d20 roll."""

from collections.abc import Mapping
from enum import Enum
from typing import TypeVar

from msgspec import Struct

from solo.model.odds import Grade

T = TypeVar("T")


class Critical(Struct, frozen=True):
    blow: str
    halves: int
    """The damage, in halves of the usual."""
    wounds: bool
    feat: str
    """What it makes of a skill or ability check."""
    grade: Grade | None
    """None where the total stands."""


CRITICALS = {
    5: Critical("A plain hit.", 2, False, "The total stands.", None),
    10: Critical("Half as much damage again!", 3, False, "It works, come what may.", Grade.SUCCESS),
    15: Critical("Double damage!", 4, False, "Superior!", Grade.CRITICAL),
    20: Critical("Double damage, and a wound!", 4, True, "Flawless!", Grade.CRITICAL),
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
        bad = self in (Fumble.WORST, Fumble.CRITICAL, Fumble.MINOR)
        return Grade.FUMBLE if bad else Grade.FAILURE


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
    highest: int
    hindrance: Hindrance


LOCATIONS = {
    "head": Location(1, Hindrance.ACTION),
    "hands": Location(3, Hindrance.ATTACK),
    "arms": Location(6, Hindrance.ATTACK),
    "chest": Location(10, Hindrance.ARMOUR_CLASS),
    "waist": Location(12, Hindrance.ARMOUR_CLASS),
    "vitals": Location(13, Hindrance.ACTION),
    "legs": Location(17, Hindrance.SPEED),
    "foot": Location(19, Hindrance.SPEED),
}
WOUNDS = {location.highest: name for name, location in LOCATIONS.items()}


def row(table: Mapping[int, T], roll: int) -> T:
    return next(entry for highest, entry in table.items() if roll <= highest)
