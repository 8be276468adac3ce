"""The ranges of a random table."""

import re
from collections.abc import Iterable

from solo.errors import Refusal
from solo.rulebook import values
from solo.script.expressions import Expression

_RANGE = re.compile(r"(-?[0-9]+)(?:\s*[-–]\s*(-?[0-9]+))?")
_DICE_PLUS = re.compile(r"[0-9dkh%\s]+(?:([-+])\s*([0-9]{1,15}))?", re.IGNORECASE)


def read_range(text: str) -> tuple[int, int]:
    parts = _RANGE.fullmatch(text)
    if not parts:
        raise Refusal("Write this like `@on 6` or `@on 2-5`.", "syntax")
    # Percentile tables write their last row as 00.
    low, high = (100 if n == "00" else values.whole(n) for n in (parts[1], parts[2] or parts[1]))
    if low > high:
        raise Refusal(f"Write the lower number first: `@on {high}-{low}`.", "syntax")
    return low, high


def totals(roll: Expression) -> range | None:
    """What a roll can come to, if it is dice and at most a constant."""
    parts = _DICE_PLUS.fullmatch(roll.text)
    if not parts or len(roll.dice) != 1:
        return None
    shift, plain = int(parts[1] + parts[2]) if parts[1] else 0, roll.dice[0].totals
    return range(plain.start + shift, plain.stop + shift)


def gaps(roll: Expression, rows: Iterable[tuple[int, int]]) -> tuple[range, ...] | None:
    """The totals that no row takes, if the roll's range is known."""
    if (possible := totals(roll)) is None:
        return None
    found, uncovered = [], possible.start
    for low, high in sorted(rows):
        found.append(range(uncovered, min(low, possible.stop)))
        uncovered = max(uncovered, high + 1)
    return tuple(filter(None, [*found, range(uncovered, possible.stop)]))
