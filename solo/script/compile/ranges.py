"""The ranges of a random table."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from solo.errors import Refusal
from solo.rulebook import values
from solo.script.expression import Expression
from solo.script.syntax.expressions import Chain, Constant, Thrown
from solo.text.figures import in_ascii

_RANGE = re.compile(r"(-?[0-9]+)(?:\s*-\s*(-?[0-9]+))?")


def read_range(text: str) -> tuple[int, int]:
    parts = _RANGE.fullmatch(in_ascii(text))
    if not parts:
        raise Refusal("Write this like `@on 6` or `@on 2-5`.", "syntax")
    # Percentile tables write their last row as 00.
    low, high = (100 if n == "00" else values.whole(n) for n in (parts[1], parts[2] or parts[1]))
    if low > high:
        raise Refusal(f"Write the lower number first: `@on {high}-{low}`.", "syntax")
    return low, high


def totals(roll: Expression) -> Sequence[int] | None:
    """What a roll can come to, if it is dice and at most a constant."""
    match roll.tree:
        case Thrown(dice):
            return dice.totals
        case Chain(Thrown(dice), (("+" | "-" as sign, Constant(int(number))),)):
            shift = number if sign == "+" else -number
            return _shifted(dice.totals, shift)
        case _:
            return None


def gaps(roll: Expression, rows: Iterable[tuple[int, int]]) -> tuple[range, ...] | None:
    """The totals that no row takes, if the roll's range is known."""
    if (possible := totals(roll)) is None:
        return None
    found, uncovered = [], 0
    for low, high in sorted(rows):
        found.append(possible[uncovered : bisect_left(possible, low)])
        uncovered = max(uncovered, bisect_right(possible, high))
    found.append(possible[uncovered:])
    return tuple(range(gap[0], gap[-1] + 1) for gap in found if gap)


def _shifted(totals: Sequence[int], shift: int) -> Sequence[int]:
    if isinstance(totals, range):
        return range(totals.start + shift, totals.stop + shift)
    return [total + shift for total in totals]
