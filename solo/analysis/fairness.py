"""Looking for signs that a die is not fair. No number of throws can show that it is."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from solo.text.english import counted

LEAST_PER_FACE = 5
"""With fewer throws for each face, the chi-square distribution is a poor guide."""
DOUBTFUL = 0.01
DAMNING = 0.0001

Verdict = Literal["too few", "no sign", "doubtful", "biased", "patterned"]


class ChiSquare(Struct, frozen=True):
    statistic: float
    freedom: int

    @property
    def p(self) -> float:
        """The chance that a fair die does as badly, or worse."""
        half = self.statistic / 2
        if half == 0:
            return 1.0
        odd = self.freedom % 2
        powers = (step + odd / 2 for step in range(self.freedom // 2))
        terms = (math.exp(n * math.log(half) - half - math.lgamma(n + 1)) for n in powers)
        return min(1.0, math.fsum(terms) + (math.erfc(math.sqrt(half)) if odd else 0))


class Fairness(Struct, frozen=True):
    counts: tuple[int, ...]
    """How often each face came up, from 1."""
    faces: ChiSquare
    steps: ChiSquare
    """The same test on the steps from each face to the next, which shows up a mere counter."""

    @property
    def throws(self) -> int:
        return sum(self.counts)

    @property
    def verdict(self) -> Verdict:
        if self.throws < LEAST_PER_FACE * len(self.counts):
            return "too few"
        if self.faces.p < DAMNING:
            return "biased"
        if self.steps.p < DAMNING:
            return "patterned"
        return "doubtful" if self.faces.p < DOUBTFUL else "no sign"

    def in_words(self) -> str:
        throws, sides = counted(self.throws, "throw"), len(self.counts)
        match self.verdict:
            case "too few":
                return f"Too few to judge: {throws}, and a d{sides} needs {LEAST_PER_FACE * sides}."
            case "biased":
                return f"Biased. A fair die is this uneven in {throws} {_rarely(self.faces.p)}."
            case "patterned":
                return (
                    "Not random: each throw depends on the one before. A fair die shows such a "
                    f"pattern {_rarely(self.steps.p)}."
                )
            case "doubtful":
                return (
                    f"Doubtful. A fair die is this uneven in {throws} {_rarely(self.faces.p)}. "
                    "Test it again, with more throws."
                )
            case "no sign":
                weak = " So few can show only a gross fault." if self.throws < 40 * sides else ""
                return f"No sign of bias in {throws}.{weak}"


def _rarely(p: float) -> str:
    if p < 1e-6:
        return "less than once in a million tests"
    return f"about once in {float(f'{1 / p:.2g}'):,.0f} tests"


def judge(faces: Sequence[int], sides: int) -> Fairness:
    counts = _tally((face - 1 for face in faces), sides)
    steps = _tally(((after - before) % sides for before, after in pairwise(faces)), sides)
    return Fairness(counts, _chi_square(counts), _chi_square(steps))


def _tally(values: Iterable[int], sides: int) -> tuple[int, ...]:
    tally = Counter(values)
    return tuple(tally[value] for value in range(sides))


def _chi_square(counts: Sequence[int]) -> ChiSquare:
    expected = sum(counts) / len(counts)
    squares = math.fsum((count - expected) ** 2 for count in counts)
    return ChiSquare(squares / expected if expected else 0, len(counts) - 1)


# A die's first few rolls after a restart may come before anything listens, so two runs are
# compared by looking for the end of a short one near the start of the other.
_MISSED = 3
_NEAR_START = 200


def throws_to_compare(sides: int) -> int:
    """How many throws `repeats` needs, to be wrong less than once in a million."""
    return _MISSED + math.ceil(math.log(_NEAR_START * 1e6, sides))


def repeats(earlier: Sequence[int], later: Sequence[int], sides: int) -> bool:
    """Whether a run of throws starts the way an earlier one did."""
    needed = throws_to_compare(sides)
    run = list(later[_MISSED:needed])
    return len(later) >= needed and any(
        list(earlier[at : at + len(run)]) == run for at in range(_NEAR_START)
    )


def is_unseeded_arduino(faces: Sequence[int], sides: int) -> bool:
    """Whether these are what `random(1, sides + 1)` gives on an AVR board after every reset."""
    length = _NEAR_START + throws_to_compare(sides)
    park_miller = [pow(16807, step, 2**31 - 1) for step in range(1, length)]
    return repeats([number % sides + 1 for number in park_miller], faces, sides)
