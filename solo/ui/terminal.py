"""The screen and the keyboard together, with the small questions that are no part of a game."""

from collections.abc import Sequence

from solo.core.errors import Refusal
from solo.core.text import key, printable
from solo.ui import matching
from solo.ui.keyboard import open_keyboard
from solo.ui.screen import Screen, wants_plain


class Leave(Exception):
    """The player has had enough for now."""


class Terminal:
    def __init__(self, plain: bool = False) -> None:
        self.screen = Screen(plain or wants_plain())
        self.keyboard = open_keyboard(self.screen.plain)

    def read(
        self, prompt: str, words: Sequence[str] = (), toolbar: str = "", wakeable: bool = False
    ) -> str | None:
        """A cleaned line, or None if woken. Ctrl-D leaves; Ctrl-C is the caller's to handle."""
        self.screen.prompted()
        try:
            line = self.keyboard.read(prompt, words, toolbar, wakeable)
        except EOFError:
            raise Leave from None
        return None if line is None else " ".join(printable(line).split())

    def pick(self, question: str, rows: Sequence[tuple[str, str]]) -> int:
        """Show a menu of labels and details, and return the index of the one chosen."""
        self.screen.title(question)
        self.screen.menu(rows)
        labels = [label for label, _ in rows]
        while True:
            text = self.read("> ", labels) or ""
            if key(text) == "quit":
                raise Leave
            if key(text) == "help":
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
            while (word := key(self.read("> ", ["yes", "no"]) or "no")) not in _ANSWERS:
                self.screen.say("Type yes or no first. No changes nothing.")
        except KeyboardInterrupt:
            return False
        if word == "quit":
            raise Leave
        return word[0] == "y"


_HELP = (
    "Type a choice's number, or a few of its words. quit leaves. "
    "Once a game has begun, help lists its commands."
)
_ANSWERS = ("y", "yes", "n", "no", "quit")
