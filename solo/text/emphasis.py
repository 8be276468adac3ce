"""The little Markdown that prose has: `*emphasis*`, `_emphasis_`, `**strong**` and `\\` escapes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from solo.text.joining import is_unspaced
from solo.text.lines import Span, Style

HOLE = "\0"
"""Stands in prose for a value to be filled in. No script can hold it: it is a control code."""

_TOKEN = re.compile(r"(\\[^\w\s\0]|\\_|\*+|_+|\0)")
_MARKED = re.compile(r"[*`\\]|_(?<!\w_)|_\b")
"""A `_` inside a word is plain, so a name like "old_mill" needs no closer look."""
_STYLES: dict[int, Style] = {0: "", 1: "em", 2: "strong", 3: "strong em"}


def spans(text: str, values: Iterable[str] = ()) -> tuple[Span, ...]:
    """Style the text and fill its holes. The values stay plain, whatever marks they hold."""
    tokens = _TOKEN.split(text)
    paired = _paired_marks(tokens)
    fills = iter(values)
    weight = 0
    pieces: list[Span] = []
    for index, token in enumerate(tokens):
        if index in paired:
            weight ^= len(token)
            continue
        if token == HOLE:
            token = next(fills)
        elif index % 2 and token[0] == "\\":
            token = token[1]
        if token:
            pieces.append((_STYLES[weight], token))
    runs = groupby(pieces, key=lambda piece: piece[0])
    return tuple((style, "".join(words for _, words in run)) for style, run in runs)


@lru_cache(maxsize=1024)
def plain(text: str, values: tuple[str, ...] = ()) -> str:
    """The words that `spans` gives, without their styles."""
    return "".join([words for _, words in spans(text, values)])


def _paired_marks(tokens: list[str]) -> set[int]:
    """The indexes of the runs of `*` and `_` that open or close a style."""
    paired: set[int] = set()
    opened: dict[str, int] = {}
    for index in range(1, len(tokens), 2):
        mark = tokens[index]
        if mark[0] not in "*_" or len(mark) > 3 or _is_plain(tokens, index):
            continue
        before, after = _around(tokens, index)
        if mark in opened and not before.isspace():
            paired |= {opened.pop(mark), index}
        elif not after.isspace() and _may_open(tokens, index):
            opened[mark] = index
    return paired


def _around(tokens: list[str], index: int) -> tuple[str, str]:
    """The characters on each side of a mark. The ends of the text count as spaces."""
    before = tokens[index - 1] or (tokens[index - 2] if index > 1 else " ")
    after = tokens[index + 1] or (tokens[index + 2] if index + 2 < len(tokens) else " ")
    return before[-1], after[0]


def _is_plain(tokens: list[str], index: int) -> bool:
    """Whether a mark is part of a name, a sum, or a word like "Wächter*innen" in italics."""
    before, after = _around(tokens, index)
    if tokens[index][0] == "_":
        return before.isalnum() and after.isalnum()
    if (before.isdigit() or before in f"){HOLE}") and (after.isdigit() or after in f"({HOLE}"):
        return True
    if not _in_a_word(tokens, index) or tokens[index + 2 : index + 3] != [tokens[index]]:
        return False
    next_before, next_after = _around(tokens, index + 2)
    closes_later = not next_before.isspace() and not next_after.isalnum()
    return closes_later and after.islower() and tokens[index - 2 : index - 1] == [tokens[index]]


def _may_open(tokens: list[str], index: int) -> bool:
    """A mark inside a word opens a style only if that word closes it, as in "un*believ*able"."""
    if not _in_a_word(tokens, index):
        return True
    return tokens[index + 1].isalnum() and tokens[index + 2 : index + 3] == [tokens[index]]


def _in_a_word(tokens: list[str], index: int) -> bool:
    return all(mark.isalnum() and not is_unspaced(mark) for mark in _around(tokens, index))


def unmarked(text: str) -> str:
    """A name without its emphasis, backticks or escapes."""
    if not _MARKED.search(text):
        return text
    return plain(text).strip("`") or text
