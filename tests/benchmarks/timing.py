"""Timing whole processes, and prompts on a pseudo-terminal."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pexpect

SOLO = str(Path(sys.executable).with_name("solo"))
MINIMAL = (
    sys.executable,
    "-c",
    """
from prompt_toolkit import PromptSession
from rich.console import Console
console, session = Console(), PromptSession()
while True:
    console.print("You are in a room.", style="bold")
    session.prompt("> ")
""",
)
"""The least that prompt_toolkit and rich can do."""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    output: str


def cost(*command, repeat=5):
    """The run with the median wall time."""
    return sorted(_once(command) for _ in range(repeat))[repeat // 2]


def side_by_side(ours, theirs, repeat):
    """The median run of each. They take turns, so that a busy spell slows both."""
    pairs = [(_once(ours), _once(theirs)) for _ in range(repeat)]
    return [sorted(runs)[repeat // 2] for runs in zip(*pairs, strict=True)]


def best_side_by_side(ours, theirs, repeat):
    """The run of each that took least CPU time, since a busy machine only ever adds to that."""
    pairs = [(_once(ours), _once(theirs)) for _ in range(repeat)]
    return [min(runs, key=lambda run: run.cpu) for runs in zip(*pairs, strict=True)]


def _once(command):
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdout=output, stdin=subprocess.DEVNULL)
        _, child.returncode, used = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        assert child.returncode == 0, command
        output.seek(0)
        return Cost(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, output.read())


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.02 else 0}f} ms"


class Prompted:
    """A program on a pseudo-terminal, timed to each of its prompts."""

    # prompt_toolkit turns bracketed paste on as a prompt starts, and shows the cursor once drawn.
    _DRAWN = re.compile(rb"\x1b\[\?2004h.*?\x1b\[\?25h", re.DOTALL)

    def __init__(self, *command):
        env = {**os.environ, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
        start = time.perf_counter()
        self.child = pexpect.spawn(command[0], list(map(str, command[1:])), env=env)
        self.child.delaybeforesend = self.child.delayafterread = None
        self.child.expect(self._DRAWN)
        self.launch = time.perf_counter() - start

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def answer(self, text):
        """The seconds from Enter to the next prompt."""
        self.child.send(text)
        time.sleep(0.02)
        start = time.perf_counter()
        self.child.send("\r")
        self.child.expect(self._DRAWN)
        return time.perf_counter() - start


def launch_beside_minimal(*arguments):
    """The median time to solo's first prompt, and to that of the minimal program, in words."""
    ours, theirs = [], []
    for _ in range(11):
        with Prompted(SOLO, *arguments, "--dice", "software") as game:
            ours.append(game.launch)
        with Prompted(*MINIMAL) as minimal:
            theirs.append(minimal.launch)
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    return f"{ms(ours)}; minimal {ms(theirs)}; {ours / theirs:.2f} times"
