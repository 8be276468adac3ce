"""Rations the suggestions of names, which are slow to find in a huge script."""

from collections.abc import Callable, Collection

from solo.text.names import did_you_mean


class Hints:
    def __init__(self) -> None:
        self._work = 5_000_000

    def afford(self, word: str, known: Collection[str]) -> bool:
        """Comparing two names takes about the square of their length."""
        self._work -= len(known) * (min(len(word), 100) + 5) ** 2
        return self._work > 0

    def offer(self, word: str, known: Collection[str], shown: Callable[[str], str] = str) -> str:
        return did_you_mean(word, map(shown, known)) if self.afford(word, known) else ""
