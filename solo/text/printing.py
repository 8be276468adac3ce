"""Makes outside text safe to show, and a script's text plain to read."""

import re
import unicodedata

from solo.text.joining import joined

# C0 and C1 codes other than tab and newline, the bidirectional overrides, lone surrogates, and
# the two invisible marks that editors leave behind.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_SOFT_RETURN = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_PLAIN_SPACE = re.compile("[\xa0\u202f]")
# Soft hyphens, direction marks and word joiners; and a joiner with no letter before it to join.
_INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200e\u200f\u2060-\u2064]|(?<![^\\s!-~])[\u200c\u200d\ufe0e\ufe0f]+"
)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey rather than show."""
    return _UNPRINTABLE.sub("", text)


def clean(text: str) -> str:
    """A file's text with nothing that cannot be seen, and one spelling of each accent and space."""
    if _SOFT_RETURN.search(text):
        lines = [_rejoined(line) for line in text.split("\n")]
        text = "\n".join(lines)
    text = printable(text)
    if text.isascii():
        return text
    return _PLAIN_SPACE.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def _rejoined(line: str) -> str:
    first, *others = _SOFT_RETURN.split(line)
    return joined([first.rstrip(), *map(str.strip, others)]) if others else line
