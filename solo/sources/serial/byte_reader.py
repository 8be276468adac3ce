"""Reading a generator of random bytes. Each byte that passes the health tests is a d256."""

from collections import deque
from collections.abc import Iterator, Sequence
from hashlib import sha256

from solo.dice.notation import Dice, Throw
from solo.sources.conversion import Conversion
from solo.sources.serial.health import HealthTests, Unhealthy
from solo.sources.serial.profile import Profile
from solo.sources.serial.reader import Act, Problem
from solo.sources.tray import Part, Tray

# In seconds.
DRAIN = 0.2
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
        return self._roll is not None and not self._pool

    def connect(self, now: float) -> None:
        self._health = HealthTests()
        self._pool: deque[int] = deque()
        self._roll: tuple[Tray, Conversion] | None = None
        self._flowing = False
        # Until the device has obeyed the `open` commands, it sends whatever it was left sending.
        self._drained_at = self._start_at = now + (DRAIN if self._profile.open else 0)
        self._deadline = now + WINDOW_WITHIN

    def ask(self, dice: Dice | None, now: float, landed: Sequence[Part] = ()) -> None:
        tray = Tray(dice, landed) if dice else None
        self._roll = (tray, Conversion(tray.remaining)) if tray else None
        self._deadline = now + WINDOW_WITHIN

    def hear(self, data: bytes, now: float) -> Iterator[Act]:
        if data and now >= self._drained_at:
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
        if now >= self._deadline:
            self._flowing, self._deadline = False, now + WINDOW_WITHIN
            yield Problem(
                "silence",
                "sends few bytes or none. Unplug it and plug it in again, and check that "
                "--profile is right for it.",
            )
        if self._profile.start and not self._flowing and now >= self._start_at:
            self._start_at = now + START_EVERY
            yield self._profile.start.encode()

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
