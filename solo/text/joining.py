"""Joins lines as their language does: with a space, unless it is written without spaces."""

import unicodedata
from collections.abc import Iterable

_UNSPACED = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
_SHARED_MARKS = "“”‘’—…*_"
"""Those that scripts with and without spaces both use."""


def is_unspaced(mark: str) -> bool:
    """Whether a character belongs to a script that puts no spaces between its words."""
    if mark.isascii():
        return False
    name = unicodedata.name(mark, "")
    is_wide = unicodedata.east_asian_width(mark) in "WF" and unicodedata.category(mark) != "So"
    return (is_wide and "HANGUL" not in name) or name.startswith(_UNSPACED)


def _needs_space(before: str, after: str) -> bool:
    last = (before.rstrip(_SHARED_MARKS) or before)[-1]
    first = (after.lstrip(_SHARED_MARKS) or after)[0]
    return not (is_unspaced(last) and is_unspaced(first))


def joined(lines: Iterable[str]) -> str:
    """Lines as one paragraph. One that ends in a line break needs nothing after it."""
    parts: list[str] = []
    for line in filter(None, lines):
        if parts and not parts[-1].endswith("\n") and _needs_space(parts[-1], line):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)
