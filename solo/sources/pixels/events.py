"""What the radio tells the game. Moments are readings of `now`."""

import time
from typing import TypeAlias

from msgspec import Struct

from solo.sources.pixels.die import Die

now = time.perf_counter
"""On Windows, `time.monotonic` is too coarse to put a throw and a request in order."""


class Present(Struct, frozen=True):
    """A die has been connected, or its battery has changed."""

    die: Die


class Gone(Struct, frozen=True):
    die: Die


class Rolling(Struct, frozen=True):
    die: Die
    began: float


class Landed(Struct, frozen=True):
    die: Die
    began: float
    face: int | None
    """None if it is crooked."""


class Caught(Struct, frozen=True):
    """A die has stopped rolling without having been thrown."""

    die: Die


class Bluetooth(Struct, frozen=True):
    problem: str
    """Why it cannot be used, or "" once it can."""


class Crashed(Struct, frozen=True):
    fault: BaseException


Event: TypeAlias = Present | Gone | Rolling | Landed | Caught | Bluetooth | Crashed
