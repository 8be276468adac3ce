"""A pretend device of any profile on a pseudo-terminal, for trying the game with no hardware."""

import os
import random
import select
import sys
from typing import NoReturn, Protocol

from solo import limits
from solo.sources.serial.framing import LineBuffer
from solo.sources.serial.printed import faces_in
from solo.sources.serial.profile import Profile
from solo.sources.software import SoftwareDice
from solo.sources.source import SourceError

_PRINT_EVERY = 0.02
"""In seconds: about what 9600 baud allows."""


class Pretend(Protocol):
    """Each method gives the bytes that the device sends in response."""

    @property
    def pause(self) -> float | None:
        """How long it stays quiet before it speaks `unasked`. None is for ever."""

    def hear(self, data: bytes) -> bytes: ...

    def press(self) -> bytes: ...

    def unasked(self) -> bytes: ...


class PretendSolo:
    pause = None

    def __init__(self, seed: int, button: bool) -> None:
        self._dice = SoftwareDice(seed)
        self._button = button
        self._lines = LineBuffer()
        self._open: tuple[str, int, int] | None = None

    def hear(self, data: bytes) -> bytes:
        return b"".join(self._answer(line.split()) for line in self._lines.feed(data, 0))

    def press(self) -> bytes:
        if self._open is None:
            return b""
        (roll_id, count, sides), self._open = self._open, None
        faces = " ".join(str(self._dice.face(sides)) for _ in range(count))
        return f"ROLLED {roll_id} {faces}\n".encode()

    def unasked(self) -> bytes:
        return b""

    def _answer(self, words: list[str]) -> bytes:
        match words:
            case ["HELLO"]:
                self._open = None
                return b"SOLO 1 emulator\n"
            case ["CANCEL", roll_id] if self._open and self._open[0] == roll_id:
                self._open = None
            case ["ROLL", roll_id, count, sides]:
                self._open = None
                if not (_within(count, limits.DICE) and _within(sides, limits.SIDES)):
                    return f"ERROR {roll_id} count or sides out of range\n".encode()
                self._open = roll_id, int(count), int(sides)
                return f"WAIT {roll_id}\n".encode() if self._button else self.press()
        return b""


def _within(word: str, most: int) -> bool:
    return word.isdecimal() and len(word) < 10 and 1 <= int(word) <= most


class PretendGenerator:
    def __init__(self, profile: Profile, seed: int) -> None:
        self._random = random.Random(seed)
        self._start, self._stop = profile.start.encode(), profile.close.encode()
        self._heard = b""
        self.pause: float | None = None if self._start else 0

    def hear(self, data: bytes) -> bytes:
        self._heard = (self._heard + data)[-4096:]
        if self._start:
            stopped_at = self._heard.rfind(self._stop) if self._stop else -1
            self.pause = 0 if self._heard.rfind(self._start) > stopped_at else None
        return b""

    def press(self) -> bytes:
        return b""

    def unasked(self) -> bytes:
        return self._random.randbytes(1024)


class PretendDie:
    def __init__(self, profile: Profile, seed: int, button: bool) -> None:
        self._dice = SoftwareDice(seed)
        self._sides = profile.sides or 6
        self._trigger = profile.trigger.encode()
        self._heard = b""
        self.pause = None if button or self._trigger else _PRINT_EVERY
        labels = [
            label for label in ("Dice: ", "") if faces_in(f"{label}1", self._sides, profile.pattern)
        ]
        if not labels:
            raise SourceError(
                f'The emulator can print "Dice: 1" or "1", and the pattern of {profile.name} '
                "matches neither."
            )
        self._label = labels[0]

    def hear(self, data: bytes) -> bytes:
        if not self._trigger:
            return b""
        *triggers, self._heard = (self._heard + data).split(self._trigger)
        return b"".join(self.press() for _ in triggers)

    def press(self) -> bytes:
        return f"{self._label}{self._dice.face(self._sides)}\r\n".encode()

    def unasked(self) -> bytes:
        return self.press()


def pretend(profile: Profile, seed: int, button: bool = False) -> Pretend:
    match profile.read:
        case "solo":
            return PretendSolo(seed, button)
        case "bytes":
            return PretendGenerator(profile, seed)
        case "lines":
            return PretendDie(profile, seed, button)


def _open_pseudo_terminal() -> tuple[int, str]:
    """The device's end of a new one, and the name of the host's."""
    if sys.platform == "win32":
        raise SourceError("The emulator needs a pseudo-terminal, which Windows does not have.")
    import tty

    # The host's end stays open here too, or ours would fail whenever no game is attached.
    our_end, host_end = os.openpty()
    tty.setraw(host_end)
    os.set_blocking(our_end, False)
    return our_end, os.ttyname(host_end)


class Emulator:
    def __init__(self, device: Pretend) -> None:
        self._device = device
        self._our_end, self.port = _open_pseudo_terminal()

    def serve(self, button: int | None = None) -> NoReturn:
        """Answer until the process ends. Each line read from the file `button` is a press."""
        device, unsent = self._device, b""
        inputs = [self._our_end] if button is None else [self._our_end, button]
        while True:
            outputs = [self._our_end] if unsent else []
            readable, writable, _ = select.select(
                inputs, outputs, [], None if unsent else device.pause
            )
            if writable:
                unsent = unsent[os.write(self._our_end, unsent) :]
            elif not readable:
                unsent = device.unasked()
            for file in readable:
                data = os.read(file, 4096)
                if file == self._our_end:
                    unsent += device.hear(data)
                elif data:
                    unsent += b"".join(device.press() for _ in range(data.count(b"\n")))
                else:
                    inputs.remove(file)
