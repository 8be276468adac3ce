"""The little Markdown that prose has: `*emphasis*`, `_emphasis_`, `**strong**` and `\\` escapes."""

import re
from collections.abc import Iterable
from itertools import groupby

from solo.text.joining import is_unspaced
from solo.text.lines import Span, Style

HOLE = "\0"
"""Stands in prose for a value to be filled in. No script can hold it: it is a control code."""

_TOKEN = re.compile(r"(\\[^\w\s\0]|\\_|\*+|_+|\0)")
_MARKED = re.compile(r"[*_`\\]")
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


def _paired_marks(tokens: list[str]) -> set[int]:
    """The indexes of the runs of `*` and `_` that open or close a style."""
    paired: set[int] = set()
    opened: dict[str, tuple[int, bool]] = {}
    for index in range(1, len(tokens), 2):
        mark = tokens[index]
        if mark[0] not in "*_" or len(mark) > 3:
            continue
        before = tokens[index - 1][-1:] or ("." if index > 1 else " ")
        after = tokens[index + 1][:1] or ("." if index + 2 < len(tokens) else " ")
        if mark[0] == "_" and before.isalnum() and after.isalnum():
            continue
        in_a_word = _is_letter(before) and _is_letter(after)
        if before.isdigit() and after.isdigit():
            continue
        if mark in opened and not before.isspace():
            start, opened_in_a_word = opened[mark]
            # A lone star inside a word, as in "Wächter*innen", pairs only within that word.
            one_word = start == index - 2 and tokens[index - 1].isalnum()
            if mark != "*" or one_word or not (in_a_word or opened_in_a_word):
                paired |= {start, index}
                del opened[mark]
                continue
            if not opened_in_a_word:
                continue
        if not after.isspace():
            opened[mark] = index, in_a_word
    return paired


def _is_letter(mark: str) -> bool:
    return mark.isalnum() and not is_unspaced(mark)


def unmarked(text: str) -> str:
    """A name without its emphasis, backticks or escapes."""
    if not _MARKED.search(text):
        return text
    return "".join(words for _, words in spans(text)).strip("`") or text
