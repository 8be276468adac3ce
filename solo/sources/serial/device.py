"""A serial device as a source of dice. A thread of its own does the waiting and reconnecting."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic
from typing import Literal

from solo.dice.notation import Dice, Throw
from solo.sources.serial.byte_reader import ByteReader
from solo.sources.serial.discovery import Address, find_again, same_port
from solo.sources.serial.line_reader import LineReader
from solo.sources.serial.link import Link, PortError
from solo.sources.serial.profile import Profile
from solo.sources.serial.reader import Problem, Reader, Waiting
from solo.sources.serial.solo_reader import IDS, SoloReader
from solo.sources.source import SourceError, ZeroShown
from solo.sources.tray import Part, Tray

# In seconds.
_RECONNECT_EVERY = 0.5
_CHECK_EVERY = 1.0
_BACKLOG_WITHIN = 0.5
_CLOSE_WITHIN = 3.0


class _Roll:
    """One roll, with its own mailbox, so that nothing meant for it can reach another."""

    def __init__(self, dice: Dice, landed: Sequence[Part]) -> None:
        self.dice = dice
        self.landed = list(landed)
        self.mailbox: deque[Throw | SourceError] = deque()
        self.told: set[str] = set()
        self.thrown = False
        self.hint = ""


def _reader_for(profile: Profile, in_a_row: bool, patience: float) -> Reader:
    match profile.read:
        case "solo":
            # At half the range or less, ids need not wrap round.
            return SoloReader(first_id=1 + int.from_bytes(os.urandom(4)) % (IDS // 2))
        case "bytes":
            return ByteReader(profile)
        case "lines":
            return LineReader(profile, in_a_row, patience)


class Device:
    """The caller's thread sets `_wanted` and reads its mailbox. The rest is the other thread's."""

    def __init__(
        self,
        address: Address,
        profile: Profile,
        in_a_row: bool = False,
        patience: float = math.inf,
        *,
        must_open: bool = True,
    ) -> None:
        """Unless it `must_open`, a port that will not open is taken to have been unplugged."""
        self.address = address
        self.profile = profile
        self._reader = _reader_for(profile, in_a_row, patience)
        self._wanted: _Roll | None = None
        self._landed: Sequence[Part] = ()
        self._served: _Roll | None = None
        self._lost: SourceError | None = None
        self._link: Link | None = None
        try:
            self._link = Link(address.port, profile)
        except PortError as error:
            if must_open:
                raise
            self._lost = error
        self._crash: Exception | None = None
        self._closed = False
        self._wake: Callable[[], None] = lambda: None
        self._has_work = threading.Event()
        self._thread = threading.Thread(target=self._run, name="dice device", daemon=True)
        self._thread.start()

    @property
    def name(self) -> str:
        return self._reader.name

    @property
    def by_hand(self) -> bool:
        return self._reader.by_hand

    @property
    def hint(self) -> str:
        return self._wanted.hint if self._wanted else ""

    @property
    def landed(self) -> Sequence[Part]:
        return tuple(self._landed)

    def count_from(self, first: Literal[0, 1]) -> None:
        """Settle what a printing die means by 0, and give up the open roll."""
        if isinstance(self._reader, LineReader):
            self._reader.counts_from = first
        self.cancel()

    def is_at(self, address: Address) -> bool:
        return same_port(self.address.port, address.port)

    def throw(self, dice: Dice, landed: Sequence[Part] = ()) -> Throw | None:
        if self._crash:
            raise self._crash
        if dice.sides == 1:
            self.cancel()
            return Tray(dice).result(self.name)
        roll = self._wanted
        if roll is None or roll.dice != dice:
            roll = self._wanted = _Roll(dice, landed)
            self._landed = roll.landed
            self._wake_thread()
        if not roll.mailbox:
            return None
        message = roll.mailbox.popleft()
        if isinstance(message, Throw):
            self._wanted = None
            return message
        if roll.mailbox:
            self._wake()
        raise message

    def watch(self, wake: Callable[[], None]) -> None:
        self._wake = wake

    def cancel(self) -> None:
        self._landed = ()
        if self._wanted:
            self._wanted = None
            self._wake_thread()

    def close(self) -> None:
        self._closed = True
        self._wake_thread()
        self._thread.join(_CLOSE_WITHIN)

    def _wake_thread(self) -> None:
        self._has_work.set()
        if link := self._link:
            link.interrupt()

    def _run(self) -> None:
        try:
            self._reader.connect(monotonic())
            while True:
                self._has_work.clear()
                if self._closed:
                    break
                if self._link:
                    self._serve(self._link)
                else:
                    self._reconnect()
            if self._link:
                self._reader.ask(None, monotonic())
                with suppress(SourceError):
                    self._hear(self._link, b"")
        except Exception as crash:  # The caller would otherwise wait for ever.
            self._crash = crash
            self._wake()
        finally:
            self._disconnect()

    def _serve(self, link: Link) -> None:
        try:
            if (roll := self._wanted) is not self._served:
                self._hear_backlog(link)
                self._served = roll
                if roll and not roll.thrown:
                    self._reader.ask(roll.dice, monotonic(), roll.landed)
                else:
                    self._reader.ask(None, monotonic())
                self._hear(link, b"")
            elif self._reader.listening:
                self._hear(link, link.read())
            elif not self._has_work.wait(_CHECK_EVERY):
                link.waiting()
        except SourceError as failure:
            # Held open, a lost port would make the device come back under another name.
            self._disconnect()
            self._lost = failure
            if self._served:
                self._tell(self._served, str(failure), failure)
            self._has_work.wait(_RECONNECT_EVERY)

    def _hear_backlog(self, link: Link) -> None:
        """Read what came before the new roll was asked for, so it cannot pass for an answer."""
        stop_at = monotonic() + _BACKLOG_WITHIN
        while link.waiting() and self._reader.listening and monotonic() < stop_at:
            self._hear(link, link.read())

    def _hear(self, link: Link, data: bytes) -> None:
        roll = self._served
        if roll and data and isinstance(self._lost, PortError):
            roll.told.discard(str(self._lost))  # It is back, so a second loss must be told.
        for act in list(self._reader.hear(data, monotonic())):
            match act:
                case bytes():
                    link.write(act)
                case Waiting(hint) if roll:
                    roll.hint = hint
                    self._wake()
                case Part() if roll:
                    roll.landed.append(act)
                    roll.hint = ""
                    self._wake()
                case Problem(kind, message) if roll:
                    error = SourceError(f"The device on {self.address.port} {message}")
                    self._tell(roll, kind, error)
                case ZeroShown() if roll:
                    self._tell(roll, "zero", act)
                case Throw() if roll:
                    roll.thrown = True
                    roll.mailbox.append(act)
                    self._wake()

    def _tell(self, roll: _Roll, kind: str, error: SourceError) -> None:
        if kind not in roll.told and not roll.thrown:
            roll.told.add(kind)
            roll.mailbox.append(error)
            self._wake()

    def _reconnect(self) -> None:
        roll, self._served = self._wanted, None
        if roll is None or roll.thrown:
            self._has_work.wait()
            return
        if address := find_again(self.address):
            with suppress(PortError):
                self._link = Link(address.port, self.profile)
                self.address = address
        if self._link:
            self._reader.connect(monotonic())
        else:
            assert self._lost
            self._tell(roll, str(self._lost), self._lost)
            self._has_work.wait(_RECONNECT_EVERY)

    def _disconnect(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()
