"""Getting one throw after another outside a game, with plain prompts on standard error."""

import sys
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from solo.dice.notation import Dice, Throw
from solo.errors import Refusal
from solo.rulebook.values import whole
from solo.sources.software import SoftwareDice
from solo.sources.source import Away, Source, SourceError
from solo.sources.tray import Tray, so_far
from solo.sources.typed import TypedDice
from solo.sources.typed_line import PERCENTILE, how_to_type, read
from solo.text.names import key
from solo.text.printing import printable
from solo.ui.matching import command_word

if TYPE_CHECKING:
    from solo.ui.pixels import Talk

_A_MOMENT = 0.25
"""Seconds of silence from a source, after which the player is told what it still needs."""


def say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def ask(prompt: str) -> str:
    """A line from the player. Raises `EOFError` if they quit, or their input ends."""
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not (line and sys.stdin.isatty()):
        say(line.strip())  # No terminal has echoed it.
    if not line or command_word(line) == "quit":
        raise EOFError
    return printable(line).strip()


def pick_device(devices: Sequence[str]) -> int:
    say("Which device?")
    for number, device in enumerate(devices, 1):
        say(f"  {number}  {device}")
    while True:
        try:
            return whole(ask("> "), 1, len(devices)) - 1
        except Refusal as refusal:
            say(str(refusal))
        except EOFError:
            raise SourceError("No device was chosen. Name its port with --dice PORT.") from None


def plain_talk(*, even_piped: bool = False) -> "Talk":
    """How to speak to the player about Pixels dice, outside a game."""
    from solo.ui.pixels import Talk

    def answer() -> str:
        try:
            return ask("> ")
        except EOFError:
            raise SourceError("No dice were chosen.") from None

    at_a_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    return Talk(say, answer if at_a_terminal or even_piped else None)


def typed_throw(typed: TypedDice, dice: Dice, computer: SoftwareDice) -> Throw:
    """Prompt for real dice until they make these. `r` hands the rest to the computer."""
    if (real := typed.wanted(dice)) != dice and dice.sides > 1:
        say(f"Your {real} will make {dice}: throw it each time it is asked for.")
    elif dice == PERCENTILE:
        say(how_to_type(dice))
    tray = Tray(dice)
    while (throw := tray.result(typed.name)) is None:
        real = typed.wanted(tray.remaining)
        line = ask(f"{real}> ")
        if key(line) == "r":
            return computer.throw(dice, tray.parts)
        try:
            tray.add(read(line, real))
        except Refusal as refusal:
            say(str(refusal))
    return throw


class Waiter:
    """Waits for a source's throws, and says once if it is the player who is waited for."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._woken = threading.Event()
        self._prompted = False
        source.watch(self._woken.set)

    def throw(self, dice: Dice) -> Throw:
        told = ""
        while (throw := self._ask(dice)) is None:
            if self._source.by_hand and not self._prompted:
                self._prompted = True
                say("Waiting for you to roll on the device. Ctrl-C stops.")
            # A die that prints by itself finishes its rolls too quickly to need prompting.
            if self._woken.wait(_A_MOMENT):
                self._woken.clear()
                continue
            progress = so_far(self._source.landed, self._source.hint)
            if progress and progress != told:
                told = progress
                say(progress)
        return throw

    def _ask(self, dice: Dice) -> Throw | None:
        try:
            return self._source.throw(dice)
        except Away as notice:
            say(str(notice))
            return None
