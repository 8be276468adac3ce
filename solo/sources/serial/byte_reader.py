"""Reading a generator of random bytes. Each byte that passes the health tests is a d256."""

from collections import deque
from collections.abc import Iterator, Sequence
from hashlib import sha256

from solo.dice.notation import Dice, Throw
from solo.sources.conversion import Conversion
from solo.sources.serial.health import HealthTests, Unhealthy
from solo.sources.serial.nudges import Nudges
from solo.sources.serial.profile import Profile
from solo.sources.serial.reader import Act, Problem
from solo.sources.tray import Part, Tray

# In seconds.
DRAIN = 0.2
LONGER_DRAIN = 1.0
START_EVERY = 0.5
WINDOW_WITHIN = 5.0

PROBATION = 8
"""Windows to pass, unused, after a failure: a sick generator may well pass one."""

_HASHED = 64


class ByteReader:
    by_hand = False

    def __init__(self, profile: Profile) -> None:
        self.name = f"device {profile.title}"
        self._profile = profile
        self._probation = 0
        self.connect(0.0)

    @property
    def listening(self) -> bool:
        return self._draining or (self._roll is not None and not self._pool)

    def connect(self, now: float) -> None:
        self._health = HealthTests()
        self._pool: deque[int] = deque()
        self._roll: tuple[Tray, Conversion] | None = None
        self._flowing = False
        # Until the device has obeyed the `open` commands, it sends whatever it was left sending.
        self._draining = bool(self._profile.open)
        self._drained_at = now + DRAIN
        self._starts = Nudges(START_EVERY, now)
        self._deadline = now + WINDOW_WITHIN

    def ask(self, dice: Dice | None, now: float, landed: Sequence[Part] = ()) -> None:
        tray = Tray(dice, landed) if dice else None
        self._roll = (tray, Conversion(tray.remaining)) if tray else None
        self._deadline = now + WINDOW_WITHIN

    def hear(self, data: bytes, now: float) -> Iterator[Act]:
        self._starts.hear(data)
        if self._draining:
            self._drain(data, now)
        elif data:
            self._flowing = True
            self._take(data, now)
        if self._roll is None:
            return
        tray, conversion = self._roll
        while self._pool and not conversion.done:
            conversion.add(self._pool.popleft() + 1, 256)
        if conversion.done:
            self._roll = None
            faces = tuple(conversion.faces)
            yield tray.finish(Throw(tray.remaining.total(faces), faces, self.name))
            return
        grace = self._starts.grace if self._profile.start else 0
        if now >= self._deadline + grace:
            self._flowing, self._deadline = False, now + WINDOW_WITHIN
            yield Problem(
                "silence",
                "sends few bytes or none. Unplug it and plug it in again, and check that "
                "--profile is right for it.",
            )
        stopped = not (self._flowing or self._draining)
        if self._profile.start and stopped and self._starts.take(now):
            yield self._profile.start.encode()

    def _drain(self, data: bytes, now: float) -> None:
        """Drop what comes. A device that waits for `start` is drained until it falls silent."""
        more_to_come = bool(data and self._profile.start)
        if now >= self._drained_at + (LONGER_DRAIN if more_to_come else 0):
            self._draining = False

    def _take(self, data: bytes, now: float) -> None:
        try:
            windows = self._health.feed(data)
        except Unhealthy:
            self._probation = PROBATION
            raise
        for window in windows:
            self._deadline = now + WINDOW_WITHIN
            if self._probation:
                self._probation -= 1
            else:
                self._pool.extend(_hashed(window) if self._profile.hash else window)


def _hashed(window: bytes) -> bytes:
    """Half as many bytes, each worth a full 8 bits where the raw ones are worth a little less."""
    blocks = (window[at : at + _HASHED] for at in range(0, len(window), _HASHED))
    return b"".join(sha256(block).digest() for block in blocks)
