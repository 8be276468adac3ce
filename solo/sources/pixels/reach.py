"""What the radio's events have told so far: which dice are there, and which are in the air."""

from collections.abc import Collection
from typing import assert_never

from solo.sources.pixels import events
from solo.sources.pixels.die import Die


class Reach:
    def __init__(self) -> None:
        self.problem = ""
        """Why Bluetooth cannot be used, if it cannot."""
        self.only: Collection[int] = ()
        """If any ids are given, every other die is as if it were not there."""
        self._present: dict[int, Die] = {}
        self._away: dict[int, Die] = {}
        self._rolling: dict[int, float] = {}

    @property
    def at_hand(self) -> list[Die]:
        return [die for die in self._present.values() if not self.only or die.id in self.only]

    @property
    def away(self) -> list[Die]:
        """The dice that have been at hand, and are not now."""
        return list(self._away.values())

    def is_rolling(self, die: Die, since: float) -> bool:
        """Whether a die is in the middle of a throw that began no earlier than this."""
        return die.id in self._rolling and self._rolling[die.id] >= since

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Present(die):
                self._present[die.id] = die
                self._away.pop(die.id, None)
            case events.Gone(die):
                self._present.pop(die.id, None)
                self._rolling.pop(die.id, None)
                self._away[die.id] = die
            case events.Rolling(die, began):
                self._rolling[die.id] = began
            case events.Caught(die) | events.Landed(die):
                self._rolling.pop(die.id, None)
            case events.Bluetooth(problem):
                self.problem = problem
            case events.Crashed(fault):
                raise fault
            case _:
                assert_never(event)
