"""What a save holds. Any change here is a change of the save format."""

from typing import Any, TypeAlias

from msgspec import Struct

from solo.core.dice import Throw
from solo.core.errors import SoloError
from solo.core.lines import Line

FORMAT = 1

State: TypeAlias = dict[str, Any]
"""A `World` as plain dictionaries and lists."""


class SaveError(SoloError):
    """A game cannot be read or written. Its file is as it was."""


class Header(Struct, frozen=True):
    """How a game began."""

    adventure: str
    """A bundled adventure's name, or a full path."""
    title: str
    system: str
    seed: int
    hero: str | None = None
    """The key of the hero, if the player was not to be asked."""
    scene: str | None = None
    """The key of the first scene, if it is not the adventure's own."""
    kept: bool = False
    """Whether this is a copy that the player made, to come back to."""


class Status(Struct, frozen=True):
    """Where a game stands, for a list of saves."""

    hero: str = ""
    scene: str = ""
    ending: str | None = None


class Answer(Struct, frozen=True, array_like=True, omit_defaults=True):
    request: str
    """Enough of the request to tell whether an edited adventure still makes it."""
    value: int | str
    """A roll's total, an option's key, an offer's words or a typed text."""
    again: bool = False
    """The roll was then rerolled."""
    part: Throw | None = None
    """One real throw towards a roll that needs more. The value then names the real die."""


class Entry(Struct):
    """An answer and all that came of it, up to the next request. The first has no answer."""

    answer: Answer | None
    prompted: bool = False
    """The player answered at a prompt, so `undo` comes back to it."""
    typed: bool = False
    own_roll: bool = False
    lines: list[Line] = []
    state: State | None = None
    """The world at the last checkpoint that was passed, if any was."""
    counter: int = 0
    """That of the software dice, afterwards."""
