"""Asking about a table that is in a file, which the rules cannot read.

A save keeps each answer, so that replaying a game never needs the file.
"""

from typing import cast

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.play import Play, Request
from solo.model.rolls import Term


class Thrown(Struct, frozen=True, array_like=True):
    dice: Dice
    total: int


class Reading(Struct, frozen=True, array_like=True):
    """What a table has to say: its result, or the dice that it needs next."""

    title: str
    text: str = ""
    """The result; or what the dice are for; or why there is neither."""
    dice: Dice | None = None
    terms: tuple[Term, ...] = ()
    results: dict[int, str] = {}
    """For dice that may keep the game waiting, the result of each total that leads to no more."""
    failed: bool = False


class Consult(Request, frozen=True):
    table: str
    thrown: tuple[Thrown, ...] = ()
    """The rolls made on it so far."""

    def reading(self) -> Play[Reading]:
        return cast("Reading", (yield self))
