"""Grades, and their odds. Odds come from running the real rule over every way the dice can fall."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from solo.dice import distribution
from solo.model.events import Note
from solo.model.play import Play
from solo.model.rolls import Offer, Roll

T = TypeVar("T")

MENU_BUDGET = 3_000
"""How many runs of a rule feel instant. Past that, a menu shows an estimate."""
_SAMPLES = 2_000


class Grade(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @property
    def passed(self) -> bool:
        return self is Grade.SUCCESS or self is Grade.CRITICAL


class Outcome(Struct, frozen=True, gc=False):
    grade: Grade
    margin: int = 0


class Odds(Struct, frozen=True):
    grades: dict[Grade, Fraction]
    exact: bool
    chance: float
    """Of a success or a critical. This and the next are floats, since tactics weigh them often."""
    critical: float

    def __str__(self) -> str:
        passing = self.grades[Grade.CRITICAL] + self.grades[Grade.SUCCESS]
        return percent(passing) if self.exact else f"about {percent(passing)}"


def percent(chance: Fraction) -> str:
    """A whole percentage, with halves rounded up."""
    return f"{(chance * 200 + 1) // 2}%"


class Trial(Struct, frozen=True):
    """A rule with its arguments, which can be played once or counted over every throw.

    The rule must change nothing, ask only for rolls, and depend on its arguments alone.
    """

    rule: Callable[..., Play[Outcome]]
    arguments: tuple[Hashable, ...]
    budget: int = MENU_BUDGET

    def play(self) -> Play[Outcome]:
        return self.rule(*self.arguments)

    def certainty(self) -> Offer | None:
        """An offer that would succeed without the roll, if the rule opens with one."""
        first = self._run(())
        offers = first.offers if isinstance(first, Roll) else ()
        return next((offer for offer in offers if offer.worthwhile), None)

    def odds(self) -> Odds:
        """The exact odds, or a marked estimate where counting would keep a player waiting."""
        return _odds(self)

    def exact_odds(self, budget: int) -> Odds | None:
        """The exact odds, unless they need more than `budget` runs of the rule."""
        tally: Counter[tuple[Grade, int]] = Counter()
        paths: list[tuple[tuple[int, ...], int, int]] = [((), 1, 1)]
        while paths:
            totals, ways, throws = paths.pop()
            reached = self._run(totals)
            if isinstance(reached, Outcome):
                tally[reached.grade, throws] += ways
                continue
            dice = reached.dice
            budget -= len(dice.totals)
            if budget < 0:
                return None
            throws *= dice.sides**dice.count
            for total, count in zip(dice.totals, distribution.ways(dice), strict=True):
                paths.append(((*totals, total), ways * count, throws))
        shares = [(grade, Fraction(ways, throws)) for (grade, throws), ways in tally.items()]
        return _summed(shares, exact=True)

    def _estimate(self) -> Odds:
        # A generator of its own, with a fixed seed: looking at odds never moves the game's dice.
        chance = random.Random(0)
        tally: Counter[Grade] = Counter()
        for _ in range(_SAMPLES):
            totals: list[int] = []
            while isinstance(reached := self._run(totals), Roll):
                dice = reached.dice
                totals.append(dice.total(chance.choices(range(1, dice.sides + 1), k=dice.count)))
            tally[reached.grade] += 1
        return _summed(((grade, Fraction(n, _SAMPLES)) for grade, n in tally.items()), exact=False)

    def _run(self, totals: Iterable[int]) -> Outcome | Roll:
        """Play with these totals, as far as the outcome or the first roll that they leave open."""
        play, answers = self.play(), iter(totals)
        try:
            item = next(play)
            while True:
                if not isinstance(item, Roll):
                    item = next(play)
                elif (total := next(answers, None)) is not None:
                    item = play.send(total)
                else:
                    return item
        except StopIteration as stop:
            outcome: Outcome = stop.value
            return outcome


def trial(rule: Callable[..., Play[Outcome]], *arguments: Hashable) -> Trial:
    return Trial(rule, arguments)


def likeliest(ways: Sequence[T], trial_of: Callable[[T], Trial]) -> T:
    """The way with the best odds, and the first of those that tie. A lone way is not counted."""
    return max(ways, key=lambda way: trial_of(way).odds().chance) if len(ways) > 1 else ways[0]


def foregone(outcome: Outcome, *told: Note) -> Trial:
    """A check that is settled with no roll, and what is said of it."""
    return trial(_foregone, outcome, told)


def _foregone(outcome: Outcome, told: tuple[Note, ...]) -> Play[Outcome]:
    yield from told
    return outcome


@lru_cache(maxsize=16_384)
def _odds(subject: Trial) -> Odds:
    return subject.exact_odds(subject.budget) or subject._estimate()


def _summed(shares: Iterable[tuple[Grade, Fraction]], *, exact: bool) -> Odds:
    grades = dict.fromkeys(Grade, Fraction(0))
    for grade, share in shares:
        grades[grade] += share
    critical = grades[Grade.CRITICAL]
    return Odds(grades, exact, float(critical + grades[Grade.SUCCESS]), float(critical))
