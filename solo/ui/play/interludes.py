"""The prompts at a game's two ends, where the interface offers more than the game itself asks."""

from collections.abc import Sequence
from typing import Protocol

from solo.opening import Game
from solo.saves.file import SaveFile


class Interlude(Protocol):
    @property
    def is_open(self) -> bool: ...

    @property
    def labels(self) -> Sequence[str]:
        """What it adds to the completions."""

    def show(self) -> None:
        """Put the open request on the screen."""

    def answer(self, text: str) -> bool:
        """Act on a line, and say whether it was for the interlude rather than the game."""


class GoOn(Exception):
    """The player leaves a finished game for a new one, or for a copy of it."""

    def __init__(self, to: Game | SaveFile) -> None:
        super().__init__()
        self.to = to
