"""The screen and the keyboard together, with the small questions that are no part of a game."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from solo import settings
from solo.errors import Refusal
from solo.text.printing import printable
from solo.ui import matching
from solo.ui.keyboard import Completions, open_keyboard
from solo.ui.screen import Screen, wants_plain


class Leave(Exception):
    """The player has had enough for now."""


class Terminal:
    def __init__(self, plain: bool = False) -> None:
        self.screen = Screen(plain or wants_plain())
        self.keyboard = open_keyboard(self.screen.plain)
        self._said: set[str] = set()

    def read(
        self, prompt: str, words: Completions = (), toolbar: str = "", wakeable: bool = False
    ) -> str | None:
        """A cleaned line, or None if woken. Ctrl-D leaves; Ctrl-C is the caller's to handle."""
        self.screen.prompted()
        try:
            line = self.keyboard.read(prompt, words, toolbar, wakeable)
        except EOFError:
            raise Leave from None
        return None if line is None else " ".join(printable(line).split())

    def pick(self, question: str, rows: Sequence[tuple[str, str]], advice: str = "") -> int:
        """Show a menu of labels and details, and return the index of the one chosen."""
        self.screen.title(question)
        self.screen.menu(rows)
        if advice:
            self.screen.say(advice)
        labels = [label for label, _ in rows]
        while True:
            text = self.read("> ", labels) or ""
            if matching.command_word(text) == "quit":
                raise Leave
            if matching.command_word(text) == "help":
                self.screen.say(_HELP)
                continue
            try:
                return matching.meant(text, labels, ["quit", "help"])
            except Refusal as refusal:
                self.screen.say(str(refusal))

    def agrees(self, question: str) -> bool:
        """Ask for yes or no. Enter and Ctrl-C mean no."""
        self.screen.say(f"{question} Type yes or no.")
        try:
            while (word := self._word(["yes", "no"]) or "no") not in _ANSWERS:
                self.screen.say("Type yes or no first. No changes nothing.")
        except KeyboardInterrupt:
            return False
        if word == "quit":
            raise Leave
        return word[0] == "y"

    def remembering(self) -> AbstractContextManager[settings.Settings]:
        """Give the settings to be changed, and tell the player of any problem with their file."""
        return settings.changing(self._say_once)

    def _say_once(self, problem: str) -> None:
        if problem not in self._said:
            self._said.add(problem)
            self.screen.say(problem, "bad")

    def _word(self, completions: Sequence[str]) -> str:
        return matching.command_word(self.read("> ", completions) or "")


_HELP = (
    "Type a choice's number, or a few of its words. quit leaves. "
    "Once a game has begun, help lists its commands."
)
_ANSWERS = ("y", "yes", "n", "no", "quit")
