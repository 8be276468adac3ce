"""Runs the real program: on a pseudo-terminal with an emulated screen, or through pipes."""

import os
import re
import signal
import subprocess
import sys
import time

import pexpect
import pyte
import pytest

from tests.support import forking

SOLO = [sys.executable, "-m", "solo"]
PATIENCE = 30

_LONGEST_RUN = PATIENCE * 4
_PROMPT = re.compile(r"([0-9]*d[0-9]+(kh[0-9]+)?)?>")


def require_posix():
    """The program's tests expect the terminals, paths and quotes of POSIX."""
    if sys.platform == "win32":
        pytest.skip("on Windows, the program itself is tested by .ci/windows")


def solo_after(code):
    """The command that runs some Python, and then the program."""
    return [sys.executable, "-c", f"{code}\nfrom solo.cli import main\nmain()"]


HURRIED = solo_after(
    "import time\nfrom solo.sources.serial import device\n"
    "device.monotonic = lambda: time.monotonic() * 20"
)
"""The program with a fast clock for devices, for a test that only waits for it to give up."""


def solo(*arguments, lines=(), cwd=".", **start):
    """Run to the end with these lines as input, and return the `CompletedProcess`.

    The program is a fork, unless `start` has something that only `solo_afresh` can give it. Forks
    are kept to Linux, since the libraries of macOS are not safe in one.
    """
    if start or sys.platform != "linux":
        return solo_afresh(*arguments, lines=lines, cwd=cwd, **start)
    return forking.run(list(map(str, arguments)), _typed(lines), cwd, _LONGEST_RUN)


def solo_afresh(*arguments, lines=(), env=None, program=SOLO, **options):
    """As `solo`, in a new interpreter: it imports for itself, and hashes strings its own way."""
    require_posix()
    return subprocess.run(
        [*program, *map(str, arguments)],
        input=_typed(lines),
        capture_output=True,
        encoding="utf-8",
        timeout=_LONGEST_RUN,
        env={**os.environ, **(env or {})},
        **options,
    )


def _typed(lines):
    return "".join(f"{line}\n" for line in lines)


def terminal_environment():
    """Always to be passed on: readline exports COLUMNS where `os.environ` cannot see it."""
    inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
    return {**inherited, "TERM": "xterm-256color"}


class Player:
    """Somebody at a terminal, which never answers cursor-position requests."""

    def __init__(self, *arguments, columns=80, env=None, program=SOLO, cwd=None):
        require_posix()
        # Tall enough that nothing scrolls away.
        self._screen = pyte.Screen(columns, 2000)
        self._stream = pyte.ByteStream(self._screen)
        self.raw = b""
        self._answered_row = -1
        self.child = pexpect.spawn(
            program[0],
            [*program[1:], *map(str, arguments)],
            dimensions=(50, columns),
            env={**terminal_environment(), **(env or {})},
            cwd=cwd,
            # A shell's background job ignores Ctrl-C, and would pass that on to the program.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()

    @property
    def rows(self):
        return [self._row(y) for y in range(self._screen.cursor.y + 2)]

    @property
    def text(self):
        return "\n".join(self.rows).rstrip()

    def prompt(self):
        """Wait for a new prompt, and return it without its space: ">" or "3d6>"."""
        cursor = self._screen.cursor

        def ready():
            row = self._row(cursor.y)
            at_its_end = cursor.x == len(row) + 1
            return cursor.y > self._answered_row and at_its_end and _PROMPT.fullmatch(row)

        self._wait(ready, "a prompt")
        return self._row(cursor.y)

    def press(self, keys):
        """Wait for a new prompt, and send keys that leave it."""
        self.prompt()
        self._answered_row = self._screen.cursor.y
        self.child.send(keys)

    def answer(self, *lines):
        """Type each line at its prompt, and return the prompt that follows."""
        for line in lines:
            self.press(f"{line}\r")
        return self.prompt()

    def sees(self, words):
        """Wait until the screen shows some words, however they are wrapped."""
        self._wait(lambda: words in " ".join(self.text.split()), repr(words))
        return True

    def resize(self, columns):
        self._screen.resize(columns=columns)
        self.child.setwinsize(50, columns)

    def exit_status(self):
        while self._read():
            pass
        self.child.close()
        return self.child.exitstatus

    def hang_up(self):
        """Close the terminal, end the program, and wait until it is gone."""
        self.child.ptyproc.fileobj.close()
        self.child.kill(signal.SIGKILL)
        self.child.wait()
        self.child.close()

    def _row(self, y):
        cells = self._screen.buffer[y]
        return "".join(cells[x].data for x in range(self._screen.columns)).rstrip()

    def _wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"no {what} came:\n{self.text}"
            assert self._read(), f"the program left before {what}:\n{self.text}"

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, PATIENCE)
        except pexpect.EOF:
            return False
        except pexpect.TIMEOUT:
            raise AssertionError(f"the program is silent:\n{self.text}") from None
        self.raw += data
        self._stream.feed(data)
        return True
