"""The totals that a row takes: reading them as they are printed, and finding what is amiss."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from solo import limits
from solo.text.figures import in_ascii

ENDLESS = limits.NUMBER
"""The top of "11+". Less than nothing, it is the bottom of "3 or less"."""

_NUMBER = r"(-?[0-9]{1,15})"
_BETWEEN = rf"{_NUMBER}(?:\s*(?:--??|\.\.\.?|~|to)\s*{_NUMBER})?"
_OR_MORE = rf"{_NUMBER}\s*(?:\+|(?:or|and) (?:more|higher|above|over|up))|>=\s*{_NUMBER}"
_OR_LESS = rf"{_NUMBER}\s*(?:or|and) (?:less|lower|below|under|fewer)|(?:<=|up to)\s*{_NUMBER}"
_DRESSING = re.compile(r"[*_`\\]")


class Range(Struct, frozen=True, order=True):
    low: int
    high: int

    def __str__(self) -> str:
        if self.high == ENDLESS:
            return f"{self.low}+"
        if self.low == -ENDLESS:
            return f"{self.high} or less"
        return f"{self.low}-{self.high}" if self.high != self.low else str(self.low)


class Flaw(Struct, frozen=True):
    kind: Literal["gap", "overlap", "impossible"]
    totals: Range
    row: int
    """The index of the row that it is about, which for a gap is the one nearest to it."""
    other: int = 0
    """For an overlap, the earlier row, which is the one that counts."""


@lru_cache(maxsize=1 << 12)
def read_ranges(text: str) -> Sequence[Range] | None:
    """Read "6", "01-04", "97-00", "11+", "**3**" or "6, 8". A range may come out backwards."""
    plain = _DRESSING.sub("", in_ascii(text)).lower()
    found = []
    for part in plain.split(","):
        if (totals := _read_one(part.strip().rstrip(".:)"))) is None:
            return None
        found.append(totals)
    return found


def _read_one(text: str) -> Range | None:
    if parts := re.fullmatch(_BETWEEN, text):
        low, high = parts[1], parts[2] or parts[1]
        if "--" in text and not low.startswith("-"):
            # This is how some tools write a long dash.
            high = high.removeprefix("-")
        # A percentile table writes its last row as 00, unless it counts from there.
        return Range(_number(low) if high == low else int(low), _number(high))
    if parts := re.fullmatch(_OR_MORE, text):
        return Range(int(parts[1] or parts[2]), ENDLESS)
    if parts := re.fullmatch(_OR_LESS, text):
        return Range(-ENDLESS, int(parts[1] or parts[2]))
    return None


def _number(digits: str) -> int:
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)


def shifted(totals: Sequence[int], shift: int) -> Sequence[int]:
    if isinstance(totals, range):
        return range(totals.start + shift, totals.stop + shift)
    return [total + shift for total in totals]


def gaps(possible: Sequence[int], rows: Iterable[Range]) -> list[Range]:
    """The possible totals that no row takes."""
    found, uncovered = [], 0
    for row in sorted(rows):
        found.append(possible[uncovered : bisect_left(possible, row.low)])
        uncovered = max(uncovered, bisect_right(possible, row.high))
    found.append(possible[uncovered:])
    return [Range(gap[0], gap[-1]) for gap in found if gap]


def flaws(possible: Sequence[int] | None, rows: Sequence[Range]) -> list[Flaw]:
    """What is amiss with some rows. Where the possible totals are not known, only overlaps are."""
    found = []
    in_order = sorted(range(len(rows)), key=rows.__getitem__)
    widest = None
    for index in in_order:
        row = rows[index]
        if widest is not None and row.low <= rows[widest].high:
            shared = Range(row.low, min(row.high, rows[widest].high))
            found.append(Flaw("overlap", shared, max(index, widest), min(index, widest)))
        if possible and bisect_left(possible, row.low) == bisect_right(possible, row.high):
            found.append(Flaw("impossible", row, index))
        if widest is None or row.high > rows[widest].high:
            widest = index
    lows = [rows[index].low for index in in_order]
    if not (possible and rows):
        return found
    for gap in gaps(possible, rows):
        found.append(Flaw("gap", gap, in_order[max(0, bisect_left(lows, gap.low) - 1)]))
    return found
