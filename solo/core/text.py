"""Comparing, cleaning and listing the words that authors and players type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")

# C0 and C1 codes other than tab and newline, the bidirectional overrides, lone surrogates, and
# the two invisible marks that editors leave behind.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)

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


def printable(text: str) -> str:
    """The text without anything that a terminal would obey rather than show."""
    return _UNPRINTABLE.sub("", text)


def near_miss(word: str, known: Iterable[str], likeness: float = _ONE_SLIP) -> str | None:
    """The known word that this is most like, if any is like enough."""
    import difflib

    return next(iter(difflib.get_close_matches(word[:100], known, 1, likeness)), None)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest known word; or nothing."""
    spellings = {key(name): name for name in known}
    nearest = near_miss(key(word), spellings, _RESEMBLANCE)
    return "" if nearest is None else f' Did you mean "{spellings[nearest]}"?'


def listed(words: Iterable[object], last: str = "and") -> str:
    """The words as a phrase: "a, b and c"."""
    *first, final = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 point", "2 points"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the others as they were."""
    return text[:1].upper() + text[1:]


def qualified(name: str, *remarks: str) -> str:
    """A name with those of its remarks that are not empty: "Brains (or Combat, risky)"."""
    said = ", ".join(filter(None, remarks))
    return f"{name} ({said})" if said else name
