"""Telling a true throw from a die that was slid, held or turned over."""

from solo.sources.pixels.die import Die
from solo.sources.pixels.events import Caught, Landed, Rolling
from solo.sources.pixels.messages import State

_ROLLING = 3


class Motion:
    """A throw is a die that comes to rest straight from rolling.

    Older firmware reports every rest alike, so that is the one test that is right for all builds.
    """

    def __init__(self) -> None:
        self._began: float | None = None

    def hear(self, die: Die, state: State, now: float) -> Rolling | Landed | Caught | None:
        began = self._began
        if state.code == _ROLLING:
            if began is not None:  # It sends the state again for each face that comes up.
                return None
            self._began = now
            return Rolling(die, now)
        if began is None:
            return None
        self._began = None
        flat, crooked = (4, 5) if die.has_interim_states else (1, 4)
        if state.code == flat or (state.code == crooked and die.sensor_is_askew):
            return Landed(die, began, die.face(state.index))
        if state.code == crooked:
            return Landed(die, began, None)
        return Caught(die)
