"""Reading a line from the player, and the way of doing it that works on any stream."""

import math
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from solo.text.printing import printable

# In seconds.
_WAIT_AT_A_TIME = 0.05 if sys.platform == "win32" else 3600.0
"""On Windows, Ctrl-C does not end a wait: it is noticed only afterwards."""
_CTRL_C_WITHIN = 0.3

Completions: TypeAlias = Sequence[str] | Callable[[str], Sequence[str]]
"""The lines that Tab can complete, or what gives them for the text so far."""


class Keyboard(Protocol):
    def read(
        self, prompt: str, words: Completions = (), toolbar: str = "", wakeable: bool = False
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
        self._woken = self._wanted = False
        self._line: str | None = None
        self._interrupted = threading.Event()
        threading.Thread(target=self._serve, daemon=True).start()

    def read(
        self, prompt: str, words: Completions = (), toolbar: str = "", wakeable: bool = False
    ) -> str | None:
        print(prompt, end="", flush=True)
        line = None
        try:
            with self._changed:
                self._fetch()
                self._wait(lambda: self._line is not None or (wakeable and self._woken))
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
            self._changed.notify_all()

    def sleep(self, seconds: float | None) -> bool:
        with self._changed:
            woken = self._wait(lambda: self._woken, seconds)
            self._woken = False
            return woken

    def has_script(self) -> bool:
        with self._changed:
            self._fetch()
            return not self._typed and self._wait(lambda: self._line is not None, 0.02)

    def _wait(self, until: Callable[[], bool], seconds: float | None = None) -> bool:
        give_up_at = math.inf if seconds is None else time.monotonic() + seconds
        try:
            while not until():
                left = give_up_at - time.monotonic()
                if left <= 0:
                    return False
                self._changed.wait(min(left, _WAIT_AT_A_TIME))
        except KeyboardInterrupt:
            self._interrupted.set()
            raise
        return True

    def _fetch(self) -> None:
        """Ask for a line. Ctrl-C may cut this short anywhere, so asking twice does no harm."""
        if self._line is None:
            self._wanted = True
            self._changed.notify_all()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted)
            line = self._read_line()
            with self._changed:
                self._line, self._wanted = line, False
                self._changed.notify_all()

    def _read_line(self) -> str:
        while True:
            self._interrupted.clear()
            try:
                line = self._input.readline()
            except OSError:
                line = ""
            if line or not self._was_ctrl_c():
                return line

    def _was_ctrl_c(self) -> bool:
        """A Windows console ends a read with nothing at Ctrl-C, just as at the end of input."""
        return sys.platform == "win32" and self._typed and self._interrupted.wait(_CTRL_C_WITHIN)
