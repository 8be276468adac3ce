"""Reading a line from the player, and the way of doing it that works on any stream."""

import sys
import threading
from collections.abc import Sequence
from typing import Protocol

from solo.text.printing import printable


class Keyboard(Protocol):
    def read(
        self, prompt: str, words: Sequence[str] = (), toolbar: str = "", wakeable: bool = False
    ) -> str | None:
        """A line, or None if it is `wakeable` and was woken. Raises on Ctrl-C and Ctrl-D."""

    def wake(self) -> None:
        """End a wakeable read, or the next one. Any thread may call this."""

    def sleep(self, seconds: float | None) -> bool:
        """Wait to be woken without reading anything, and say whether that happened."""

    def has_script(self) -> bool:
        """Whether input from a pipe or a file is already waiting, written before any prompt."""


def open_keyboard(plain: bool) -> Keyboard:
    if plain:
        return PlainKeyboard()
    from solo.ui.editor import Editor

    return Editor()


class PlainKeyboard:
    """Reads standard input. A thread does the reading, so that a device can end the wait."""

    def __init__(self) -> None:
        # Its own file, because Python cannot shut down while a thread is reading `sys.stdin`.
        self._input = open(  # noqa: SIM115
            sys.stdin.fileno(), encoding=sys.stdin.encoding, errors="replace", closefd=False
        )
        self._typed = self._input.isatty()
        self._changed = threading.Condition()
        self._woken = self._reading = False
        self._line: str | None = None

    def read(
        self, prompt: str, words: Sequence[str] = (), toolbar: str = "", wakeable: bool = False
    ) -> str | None:
        print(prompt, end="", flush=True)
        line = None
        try:
            with self._changed:
                self._fetch()
                self._changed.wait_for(lambda: self._line is not None or (wakeable and self._woken))
                if wakeable and self._woken:
                    self._woken = False
                    return None
                line, self._line = self._line, None
        finally:
            # A terminal has echoed the player's Enter. Otherwise the prompt's line is still open.
            if not (line and self._typed and sys.stdout.isatty()):
                print(printable(line or "").rstrip())
        if not line:
            raise EOFError
        return line

    def wake(self) -> None:
        with self._changed:
            self._woken = True
            self._changed.notify()

    def sleep(self, seconds: float | None) -> bool:
        with self._changed:
            woken = self._changed.wait_for(lambda: self._woken, seconds)
            self._woken = False
            return woken

    def has_script(self) -> bool:
        with self._changed:
            self._fetch()
            return not self._typed and self._changed.wait_for(lambda: self._line is not None, 0.02)

    def _fetch(self) -> None:
        if self._line is None and not self._reading:
            self._reading = True
            threading.Thread(target=self._read_line, daemon=True).start()

    def _read_line(self) -> None:
        try:
            line = self._input.readline()
        except OSError:
            line = ""
        with self._changed:
            self._line, self._reading = line, False
            self._changed.notify()
