"""Skills and the like that an adventure may name as it pleases.

A misspelt one is legal, and would silently count as untrained. So a word that is nearly a known
one gets a warning.
"""

from collections import defaultdict

from msgspec import Struct

from solo.errors import Report, Where
from solo.text.names import near_miss


class FreeWords(Struct, frozen=True):
    """The words of one kind that the rules, the front matter or some character has."""

    kind: str
    known: frozenset[str]
    warning: str
    """What comes of a word that nobody has, with `{}` for it."""
    strict: bool = False
    """Whether any unknown word is warned of, and not only a near miss."""
    stray_words: bool = False
    """Whether a known word with more after it, like "surgery hrad", is a near miss."""

    def doubt(self, word: str) -> str | None:
        """The warning that a word deserves, if any."""
        if word in self.known:
            return None
        if near := self._opening(word) or near_miss(word, self.known):
            return f'{self.warning.format(word)} Did you mean "{near}"?'
        return self.warning.format(word) if self.strict else None

    def _opening(self, word: str) -> str | None:
        if not self.stray_words:
            return None
        return min((known for known in self.known if word.startswith(f"{known} ")), default=None)


class WordsInUse:
    """The free words that an adventure's checks and fights call on, for a builder to suggest."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._by_kind: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, words: FreeWords, word: str, where: Where) -> None:
        self._by_kind[words.kind].add(word)
        if warning := words.doubt(word):
            self._report.warning(where, "unknown-skill", warning)

    def of(self, words: FreeWords) -> frozenset[str]:
        return frozenset(self._by_kind[words.kind])
