"""How a check can end, and the chance of each way."""

from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from msgspec import Struct


class Grade(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @cached_property
    def passed(self) -> bool:
        return self is Grade.SUCCESS or self is Grade.CRITICAL


class Outcome(Struct, frozen=True, gc=False):
    grade: Grade
    margin: int = 0


class Odds(Struct, frozen=True):
    grades: dict[Grade, Fraction]
    exact: bool
    chance: float
    """Of a success or a critical. This and the next are floats, since tactics weigh them often."""
    critical: float

    @property
    def passing(self) -> Fraction:
        return self.grades[Grade.CRITICAL] + self.grades[Grade.SUCCESS]

    def __str__(self) -> str:
        return percent(self.passing) if self.exact else f"about {percent(self.passing)}"


def percent(chance: Fraction) -> str:
    """A whole percentage, with halves rounded up. Only a certainty is 0% or 100%."""
    rounded = (chance * 200 + 1) // 2
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
