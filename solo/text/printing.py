"""Makes outside text safe to show."""

import re

# C0 and C1 codes other than tab and newline, the bidirectional overrides, lone surrogates, and
# the two invisible marks that editors leave behind.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey rather than show."""
    return _UNPRINTABLE.sub("", text)
