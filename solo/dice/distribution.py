"""How many ways some dice have of making each total."""

from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import sub

from solo.dice.notation import Dice


@lru_cache(maxsize=256)
def ways(dice: Dice) -> tuple[int, ...]:
    """The count of throws for each of `dice.totals`. Together they are `sides ** count`."""
    if dice.by == "digits":
        return (1,) * len(dice.totals)
    if not dice.drop:
        return tuple(_sum_of(dice.count, dice.sides))
    # The lowest dice are the highest of the same dice numbered backwards.
    best = _best_of(dice)
    return tuple(reversed(best) if dice.by == "low" else best)


def work(dice: Dice) -> int:
    """Roughly how many additions `ways` makes, so that a caller can refuse beforehand."""
    return len(dice.totals) * (dice.keep * dice.sides if dice.drop else dice.count) // 2


def _add_die(counts: list[int], sides: int) -> list[int]:
    """The counts after one more die: each is the sum of a sliding window of the old ones."""
    running = list(accumulate(counts + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def _sum_of(count: int, sides: int) -> list[int]:
    counts = [1]
    for _ in range(count):
        counts = _add_die(counts, sides)
    return counts


def _best_of(dice: Dice) -> list[int]:
    """Count by the lowest face kept, and by how many dice show more than that face."""
    counts = [0] * len(dice.totals)
    for lowest in range(1, dice.sides + 1):
        higher_sums = [1]
        for higher in range(dice.keep if lowest < dice.sides else 1):
            rest = dice.count - higher
            # Of the other dice at most `drop` are lower, or the lowest kept would be one of them.
            others = sum(comb(rest, low) * (lowest - 1) ** low for low in range(dice.drop + 1))
            weight = comb(dice.count, higher) * others
            for index, count in enumerate(higher_sums, dice.keep * (lowest - 1) + higher):
                counts[index] += weight * count
            higher_sums = _add_die(higher_sums, dice.sides - lowest)
    return counts
