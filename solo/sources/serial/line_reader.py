"""Reading a die that prints its rolls. Other dice are made from it, as from a player's own."""

import math
from collections import deque
from collections.abc import Iterator, Sequence

from solo.dice.notation import Dice, Throw
from solo.sources.serial import printed
from solo.sources.serial.framing import LineBuffer
from solo.sources.serial.nudges import Nudges
from solo.sources.serial.profile import Profile
from solo.sources.serial.reader import Act, Problem, Waiting
from solo.sources.source import ZeroShown
from solo.sources.tray import Part, Tray, face_printed
from solo.text.printing import printable

# In seconds.
QUIET = 0.1
"""A pause this long separates two things that a device says."""
TRIGGER_EVERY = 2.5
ANSWER_WITHIN = 6.0
NOISE_WITHIN = 3.0
BOOTED_WITHIN = 3.0

NOISY = 200
"""After this many garbled characters with no pause, a short line may be noise too."""
UNLIKE_NOISE = 6
"""The length of a line of text that noise is unlikely to form, and all but unable to label."""
STUCK_ODDS = 10**9
"""A die is stuck once it has held up a roll in a way that a fair one does less than 1 in this."""


class LineReader:
    listening = True

    def __init__(
        self, profile: Profile, in_a_row: bool = False, patience: float = math.inf
    ) -> None:
        """`patience` is the seconds allowed for each throw of a die that is rolled by hand."""
        assert profile.sides
        self.name = f"device d{profile.sides}"
        self.by_hand = not profile.trigger
        self._profile = profile
        self._sides = profile.sides
        self._in_a_row = in_a_row
        self._patience = patience if self.by_hand else ANSWER_WITHIN
        self._may_hint = True
        self.counts_from = profile.counts_from
        self._printed_its_top = False
        self._stuck = False
        self.connect(0.0)

    def connect(self, now: float) -> None:
        self._lines = LineBuffer()
        self._faces: deque[int] = deque()
        self._roll: Tray | None = None
        self._fruitless = 0
        """The throws since one last finished a die of the open roll."""
        self._noise = 0
        self._heard_at = now
        self._booted_at = now + BOOTED_WITHIN
        self._settled_at = now + QUIET
        self._triggers = Nudges(TRIGGER_EVERY, self._settled_at)
        self._answer_by = self._clear_by = math.inf

    def ask(self, dice: Dice | None, now: float, landed: Sequence[Part] = ()) -> None:
        self._roll = Tray(dice, landed) if dice else None
        self._clear_by = math.inf
        self._fruitless = 0
        self._expect(now)
        if not self._in_a_row:
            self._faces.clear()
            self._lines.drop_unfinished()

    def hear(self, data: bytes, now: float) -> Iterator[Act]:
        self._triggers.hear(data)
        texts = self._texts(data, now) if data else ()
        for text in texts:
            faces = printed.faces_in(text, self._sides, self._profile.pattern)
            self._faces.extend(faces)
            if faces:
                self._may_hint = False
            elif self._roll and now >= self._booted_at:
                yield from self._hint(text)
        while self._roll and self._faces:
            yield from self._use(self._faces.popleft(), self._roll)
            self._expect(now)
        if not self._in_a_row:
            self._faces.clear()
        if self._roll is None:
            return
        if now >= self._clear_by:
            yield Problem(
                "noise",
                f"sends noise, not text. Check that it runs at {self._profile.baud} baud.",
            )
        elif now >= self._answer_by and self.by_hand:
            yield Problem("silence", f"was not thrown. No roll came in {self._patience} seconds.")
        elif now >= self._answer_by + self._triggers.grace:
            yield Problem("silence", "sent no roll when asked. Check its cable, or restart it.")
        if self._profile.trigger and self._triggers.take(now):
            yield self._profile.trigger.encode()

    def _expect(self, now: float) -> None:
        self._triggers.restart(max(now, self._settled_at))
        self._answer_by = now + self._patience

    def _hint(self, text: str) -> Iterator[Act]:
        """Say once that a number was passed over, or the player would press and press in vain."""
        if self._may_hint and any(map(str.isdigit, text)):
            self._may_hint = False
            yield Waiting(
                f'The device printed "{printable(text)[:80]}". If that is a roll, its profile '
                "needs a pattern to read it."
            )

    def _texts(self, data: bytes, now: float) -> Iterator[str]:
        """The lines that these bytes complete, without those that may be noise or cut short."""
        if now < self._settled_at:
            # Opening the port may have cut this line short, and turned "Dice: 17" into "7".
            self._lines.skip_to_line_end()
            self._settled_at = now
        if now - self._heard_at > QUIET:
            self._noise = 0
        self._heard_at = now
        # Judged before it is cut into lines, since a wrong baud rate may never end one.
        if printed.has_noise(data):
            self._clear_by = min(self._clear_by, now + NOISE_WITHIN)
        for line in self._lines.feed(data, now):
            text = printed.plain(line)
            if text is None:
                self._noise += len(line)
                self._clear_by = min(self._clear_by, now + NOISE_WITHIN)
            elif len(text) >= UNLIKE_NOISE or self._noise < NOISY:
                if len(text) >= UNLIKE_NOISE and self._noise < NOISY:
                    self._clear_by = math.inf
                yield text

    def _use(self, number: int, roll: Tray) -> Iterator[Act]:
        self._clear_by = math.inf
        if number == 0 and self.counts_from is None and not self._printed_its_top:
            self._roll = None
            yield ZeroShown(self._sides, [number, *self._faces])
            self._faces.clear()
            return
        self._printed_its_top |= number == self._sides
        face = face_printed(number, self._sides, self.counts_from)
        if not 1 <= face <= self._sides:
            yield Problem(
                f"face {number}",
                f"showed {number}, which a d{self._sides} does not have. Throw again, or correct "
                "--sides.",
            )
            return
        if self._stuck:
            # The face that ends this is not used either: it could not have been the top one.
            self._stuck = face == self._sides
        else:
            yield from self._land(face, roll)
        if self._stuck:
            yield Problem("stuck", f"shows {number} every time. Restart it, or check its wiring.")

    def _land(self, face: int, roll: Tray) -> Iterator[Act]:
        part = Part(Dice(1, self._sides), Throw(face, (face,), self.name))
        to_make = roll.remaining.count
        roll.add(part)
        yield part
        if whole := roll.result():
            self._roll = None
            yield whole
            return
        # Only a run of the top face can keep a die unmade for ever.
        self._fruitless = self._fruitless + 1 if roll.remaining.count == to_make else 0
        if self._sides**self._fruitless > roll.dice.sides * STUCK_ODDS:
            self._stuck, self._fruitless = True, 0
