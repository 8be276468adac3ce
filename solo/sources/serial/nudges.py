"""When to say something again to a device that has not answered it.

Opening a port restarts most boards. A byte that reaches a Mega 2560 in the next second keeps it in
its bootloader, silent, until 5.2 seconds after the last byte. So a silent device is given peace.
"""

import math

# In seconds.
SECOND_AFTER = 2.0
"""Most boards have started by then, and have missed the first."""
LATER_AFTER = 6.0
GRACE = 5.0


class Nudges:
    def __init__(self, every: float, first_at: float) -> None:
        """`every` is the seconds between nudges to a device that has shown that it is running."""
        self._every = every
        self._ever_heard = False
        self.restart(first_at)

    @property
    def grace(self) -> float:
        """The seconds to add to a time limit, for a board that may not have started yet."""
        return 0 if self._ever_heard else GRACE

    def restart(self, first_at: float) -> None:
        self._first_at = first_at
        self._last_at = -math.inf
        self._sent = 0
        self._heard = False

    def hear(self, data: bytes) -> None:
        if data:
            self._heard = self._ever_heard = True

    def take(self, now: float) -> bool:
        """Whether one is due, in which case it counts as sent."""
        if now < max(self._first_at, self._last_at + self._gap()):
            return False
        self._last_at = now
        self._sent += 1
        return True

    def _gap(self) -> float:
        if self._heard:
            return self._every
        return max(self._every, SECOND_AFTER if self._sent == 1 else LATER_AFTER)
