"""The lines of a menu."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from solo.model.odds import Trial


class Option(Struct, frozen=True):
    key: str
    """Names the option in a save, so it is unique in its menu and outlives a change of wording."""
    label: str
    value: Any = None
    """Whatever the asker wants back."""
    detail: str = ""
    trial: Trial | None = None
    """The roll that this option leads to, for its odds."""
    goal: str = ""
    """Words to follow the odds: "to hit"."""
    worth: float | None = None
    """How good a move this is. Foes, allies and the careful playtester take the highest."""


def worth_of(option: Option) -> float:
    return option.worth or 0


def best(options: Iterable[Option]) -> Option:
    """The option worth most, and the first of those that tie."""
    return max(options, key=worth_of)


def best_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=worth_of, reverse=True)
