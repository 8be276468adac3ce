"""The one interface through which every random number reaches the game."""

from collections.abc import Callable, Sequence
from typing import Protocol

from solo.dice.notation import Dice, Throw
from solo.errors import SoloError
from solo.sources.tray import Part


class SourceError(SoloError):
    """A source cannot give numbers. The message says what happened and what to do."""


class Away(SourceError):
    """A die is asleep or out of reach, which is no failure: it may be back at any moment."""


class ZeroShown(SourceError):
    """A die has printed 0, and may count from there. It gives no more until that is settled."""

    def __init__(self, sides: int, printed: Sequence[int]) -> None:
        super().__init__(
            f"The die printed 0, which a d{sides} does not have. If it prints 0 to {sides - 1} for "
            f"1 to {sides}, give it a profile with counts_from = 0."
        )
        self.sides = sides
        self.printed = printed
        """The 0, and whatever came with it."""


class Source(Protocol):
    @property
    def name(self) -> str:
        """What a roll's line and the journal call this source."""

    @property
    def by_hand(self) -> bool:
        """Whether each roll waits for a throw or a press by the player."""

    @property
    def hint(self) -> str:
        """A sentence for a player who may be waiting in vain for the open roll, or ""."""

    @property
    def landed(self) -> Sequence[Part]:
        """From a source that gives a die at a time: the throws towards the latest roll."""

    def throw(self, dice: Dice, landed: Sequence[Part] = ()) -> Throw | None:
        """The dice as they fell, or None while they are awaited. It never blocks.

        What has already `landed` towards the roll stands, and the source gives the rest.
        The roll stays open after None or a `SourceError`: ask again with the same dice.
        Each failure is raised once, and a source that recovers goes on with the open roll.
        """

    def watch(self, wake: Callable[[], None]) -> None:
        """Have `wake` called, from any thread, whenever `throw` should be called again."""

    def cancel(self) -> None:
        """Give up the open roll, if there is one. Nothing meant for it will serve another."""

    def close(self) -> None: ...
