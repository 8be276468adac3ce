"""What the three ways of reading a device have in common. None touches a port or a clock."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeAlias

from msgspec import Struct

from solo.dice.notation import Dice, Throw
from solo.sources.source import ZeroShown
from solo.sources.tray import Part


class Problem(Struct, frozen=True):
    """Something to tell the player, after which the reader goes on trying."""

    kind: str
    """A roll tells of each kind once, however often it recurs."""
    message: str
    """What happened and what to do, worded to follow "The device on PORT"."""


class Waiting(Struct, frozen=True):
    """The device waits for the player."""

    hint: str = ""


Act: TypeAlias = bytes | Part | Throw | Problem | Waiting | ZeroShown
"""What a reader wants done: bytes to send, or something to report of the open roll."""


class Reader(Protocol):
    @property
    def name(self) -> str:
        """What to call the device."""

    @property
    def by_hand(self) -> bool: ...

    @property
    def listening(self) -> bool:
        """Whether to read the port now. An endless stream is read only as it is needed."""

    def connect(self, now: float) -> None:
        """Start on a port that has just been opened, with no roll open."""

    def ask(self, dice: Dice | None, now: float, landed: Sequence[Part] = ()) -> None:
        """Give up the open roll, and open one for these dice, if any, less what has landed."""

    def hear(self, data: bytes, now: float) -> Iterator[Act]:
        """Take what has arrived, which may be nothing but the time, in seconds.

        Raises `SourceError` if the port had better be closed and opened again.
        """
