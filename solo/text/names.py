"""Comparing the names that authors and players type."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}

_ONE_SLIP = 0.8
"""How alike two words are with one slip in five letters. "lock" and "lore" are less so."""
_RESEMBLANCE = 0.6
"""Enough for a suggestion, where the word is known to be wrong."""


@lru_cache(maxsize=1 << 15)
def key(name: str) -> str:
    """A name as it is compared: without case, extra spaces, curly quotes or accent encoding."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", name.translate(STRAIGHT_QUOTES).casefold())
    return " ".join(name.lower().split())


def near_miss(word: str, known: Iterable[str], likeness: float = _ONE_SLIP) -> str | None:
    """The known word that this is most like, if any is like enough."""
    import difflib

    return next(iter(difflib.get_close_matches(word[:100], known, 1, likeness)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest known word; or nothing."""
    spellings = {key(name): name for name in known}
    nearest = near_miss(key(word), spellings, _RESEMBLANCE)
    return "" if nearest is None else f' Did you mean "{spellings[nearest]}"?'


def unquoted(text: str) -> str:
    """The text without a pair of quotes that is round the whole of it."""
    return text[1:-1] if len(text) > 1 and _QUOTES.get(text[0]) == text[-1] else text


def slips_of(word: str) -> set[str]:
    """A word, and it less any one letter. Two words that are one slip apart share one of these."""
    return {word, *[word[:at] + word[at + 1 :] for at in range(len(word))]}


def is_slip(one: str, other: str) -> bool:
    """Whether two words differ by one letter, or by two that are swapped, but start alike."""
    start = 0
    while start < min(len(one), len(other)) and one[start] == other[start]:
        start += 1
    if not start or one == other:
        return False
    one, other = one[start:], other[start:]
    swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]
