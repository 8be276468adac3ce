"""The host's side of the `solo` protocol, which devices/PROTOCOL.md sets out."""

import math
import re
from collections.abc import Iterator, Sequence

from solo.dice.notation import Dice, Throw
from solo.sources.serial.framing import LineBuffer
from solo.sources.serial.nudges import Nudges
from solo.sources.serial.reader import Act, Problem, Waiting
from solo.sources.tray import Part, Tray
from solo.text.printing import printable

IDS = 2**31

# In seconds.
HELLO_EVERY = 0.4
HELLO_WITHIN = 4.0
ANSWER_WITHIN = 3.0
ANSWER_PER_DIE = 0.002
RETRY_AFTER = 2.0

# `str.split` takes some control codes for spaces, and would read a damaged 17 as 7.
_WORD = re.compile(r"[^ \t]+")
_FACE = re.compile(r"[0-9]{1,7}")


class SoloReader:
    listening = True

    def __init__(self, first_id: int) -> None:
        self.name = "device"
        self.by_hand = False
        self._next_id = first_id
        self.connect(0.0)

    def connect(self, now: float) -> None:
        self._lines = LineBuffer()
        self._greeted = False
        self._heard_anything = False
        self._roll: Tray | None = None
        self._id: str | None = None  # of the request that the device is working on
        self._cancelled: str | None = None
        self._waiting = False
        self._hellos = Nudges(HELLO_EVERY, now)
        self._ask_at = now
        self._deadline = math.inf

    def ask(self, dice: Dice | None, now: float, landed: Sequence[Part] = ()) -> None:
        self._roll = Tray(dice, landed) if dice else None
        self._withdraw()
        self._ask_at = now
        self._deadline = now + HELLO_WITHIN

    def hear(self, data: bytes, now: float) -> Iterator[Act]:
        self._heard_anything |= bool(data)
        self._hellos.hear(data)
        for line in self._lines.feed(data, now):
            yield from self._understand(_WORD.findall(line), now)
        if self._cancelled:
            yield f"CANCEL {self._cancelled}\n".encode()
            self._cancelled = None
        if self._roll is None:
            return
        if self._greeted and self._id is None and now >= self._ask_at:
            yield self._request(self._roll.remaining, now)
        if now >= self._deadline + self._hellos.grace:
            yield self._silence()
            # The request stands, in case the device is only slow. If it has restarted instead,
            # its answer to HELLO will show that.
            self._greeted, self._deadline = False, math.inf
        if not self._greeted and self._hellos.take(now):
            yield b"HELLO\n"

    def _understand(self, words: list[str], now: float) -> Iterator[Act]:
        match words:
            case ["SOLO", "1", *name]:
                self.name = f"device {printable(' '.join(name))[:40]}".strip()
                # Any other greeting answers one of the HELLOs that were repeated at the start.
                if self._waiting or not self._greeted:
                    self._withdraw()
                self._greeted = True
            case ["SOLO", version, *_] if version.isdecimal():
                yield Problem("version", f"speaks version {version[:9]} of the protocol, not 1.")
            case ["WAIT", self._id]:
                self.by_hand = self._waiting = self._greeted = True
                self._deadline = math.inf
                yield Waiting()
            case ["ROLLED", self._id, *faces] if self._roll:
                yield self._rolled(self._roll, faces, now)
            case ["ERROR", self._id, *why]:
                yield self._failed(f'could not roll: "{_quoted(why)}".', now)

    def _request(self, dice: Dice, now: float) -> bytes:
        self._id = str(self._next_id)
        self._next_id = (self._next_id + 1) % IDS
        self._heard_anything = False
        self._hellos.restart(now)
        self._deadline = now + ANSWER_WITHIN + ANSWER_PER_DIE * dice.count
        return f"ROLL {self._id} {dice.count} {dice.sides}\n".encode()

    def _withdraw(self) -> None:
        self._cancelled = self._id or self._cancelled
        self._id, self._waiting = None, False

    def _rolled(self, roll: Tray, words: list[str], now: float) -> Throw | Problem:
        dice = roll.remaining
        if len(words) != dice.count or not all(
            _FACE.fullmatch(word) and 1 <= int(word) <= dice.sides for word in words
        ):
            asked = Dice(dice.count, dice.sides)
            complaint = f'sent "{_quoted(words)}", which is not a throw of {asked}.'
            return self._failed(f"{complaint} Check its firmware.", now)
        self._roll, self._id, self._waiting = None, None, False
        faces = tuple(map(int, words))
        return roll.finish(Throw(dice.total(faces), faces, self.name))

    def _failed(self, message: str, now: float) -> Problem:
        self._id, self._waiting = None, False
        self._ask_at = now + RETRY_AFTER
        self._deadline = self._ask_at + HELLO_WITHIN
        return Problem("bad answer", message)

    def _silence(self) -> Problem:
        if not self._heard_anything:
            return Problem("silence", "does not answer. Check its cable, or restart it.")
        if self._greeted:
            return Problem("silence", "sent something, but not the roll. Try restarting it.")
        return Problem(
            "silence",
            "sends something that is not the solo protocol. If it prints its rolls, use "
            "--profile lines --sides N; if it sends random bytes, use --profile bytes.",
        )


def _quoted(words: list[str]) -> str:
    text = printable(" ".join(words))
    return text[:80] + ("..." if len(text) > 80 else "")
