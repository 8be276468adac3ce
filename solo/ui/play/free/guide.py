"""The guided first scene: a hint at a time, none of which waits for anything."""

from solo import settings
from solo.ui.screen import words
from solo.ui.terminal import Terminal

_REMEMBERED_AS = "The guide to free play"
_STEPS = {
    "scene": "There is no script: you tell the story, and the dice surprise you. Start by naming "
    "where you are, like: scene The ford\nTo go without this guide, type: guide off",
    "story": "Now write what you see, or why you have come. Any line that is no command goes "
    "into your journal, like: The ferry is on the far bank, and its lamp is out.",
    "ask": "When you do not know something, do not decide it. Ask for a yes or a no, like: "
    "Is anyone aboard?\nIf you have a hunch, give the odds: ask unlikely Is he alone?",
    "check": "Write what that answer means. When you try something risky, let the rules decide, "
    "like: check sneak hard\nodds shows every approach, and your chances with it.",
    "npc": "Write what came of it. Whenever you are stuck, type idea, place, twist or, for "
    "somebody to meet: npc",
    "thread": "Note what you want to find out, and twists will come back to it, like: "
    "thread Who put out the lamp?",
}
"""By what the player does to pass each."""
_LAST_WORDS = (
    "That is the whole game: write, ask, roll, and open a new scene when this one is spent. "
    "help has fights, clocks and the rest, and undo takes back anything."
)
_ALIKE = {"idea": "npc", "place": "npc", "twist": "npc", "who": "thread"}
_LINES_OF_PATIENCE = 8
"""A player who has gone this long without the next step does not need the guide."""


class Guide:
    def __init__(self, terminal: Terminal, *, is_new_game: bool) -> None:
        self._terminal = terminal
        self._to_do: list[str] = []
        self._is_on = False
        self._shown = ""
        self._lines_since = 0
        if is_new_game and _REMEMBERED_AS not in settings.load().lessons:
            self.switch(on=True)

    def switch(self, *, on: bool) -> None:
        self._is_on, self._to_do, self._shown, self._lines_since = on, list(_STEPS), "", 0
        if not on:
            self._terminal.screen.say("The guide is off. help lists all that you can type.", "dim")

    def notice(self, done: str) -> None:
        """Take note of a command's word, or of "story"."""
        step = _ALIKE.get(done, done)
        self._lines_since += 1
        if step in self._to_do:
            self._to_do.remove(step)
            self._lines_since = 0
        if self._lines_since >= _LINES_OF_PATIENCE:
            self._is_on = False

    def show(self) -> None:
        hint = _STEPS[self._to_do[0]] if self._to_do else _LAST_WORDS
        if not self._is_on or hint == self._shown:
            return
        if not self._shown:
            with self._terminal.remembering() as remembered:
                if _REMEMBERED_AS not in remembered.lessons:
                    remembered.lessons.append(_REMEMBERED_AS)
        self._shown, self._is_on = hint, bool(self._to_do)
        screen = self._terminal.screen
        screen.gap()
        screen.put(words(hint), words("Guide: ", "magenta"), "  ")
        screen.gap()
