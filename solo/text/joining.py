"""Joins lines as their language does: with a space, unless it is written without spaces."""

import unicodedata
from collections.abc import Iterable

_UNSPACED = ("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


def is_unspaced(mark: str) -> bool:
    """Whether a character belongs to a script that puts no spaces between its words."""
    if mark.isascii():
        return False
    name = unicodedata.name(mark, "")
    is_wide = unicodedata.east_asian_width(mark) in "WF" and unicodedata.category(mark) != "So"
    return (is_wide and "HANGUL" not in name) or name.startswith(_UNSPACED)


def joined(lines: Iterable[str]) -> str:
    """Lines as one paragraph. One that ends in a line break needs nothing after it."""
    parts: list[str] = []
    for line in filter(None, lines):
        last = parts[-1][-1] if parts else "\n"
        if last != "\n" and not (is_unspaced(last) and is_unspaced(line[0])):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)
