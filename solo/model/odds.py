"""Odds come from running the real rule over every way the dice can fall."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from solo.dice import distribution
from solo.dice.notation import Dice
from solo.model.events import Note
from solo.model.grades import Grade, Odds, Outcome
from solo.model.play import Play
from solo.model.rolls import Offer, Roll, Stake

T = TypeVar("T")

Rule: TypeAlias = Callable[..., Play[Outcome]]

MENU_BUDGET = 3_000
"""How many runs of a rule feel instant. Past that, a menu shows an estimate."""
_SAMPLES = 2_000


def _every_total(roll: Roll) -> Iterable[tuple[int, int]]:
    return zip(roll.dice.totals, distribution.ways(roll.dice), strict=True)


class Trial(Struct, frozen=True):
    """A rule with its arguments, which can be played once or counted over every throw.

    The rule must change nothing, ask only for rolls, and depend on its arguments alone.
    """

    rule: Rule
    arguments: tuple[Hashable, ...]
    budget: int = MENU_BUDGET
    cases: Callable[[Roll], Iterable[tuple[int, int]]] = _every_total
    """A total for each set of them that the rule treats alike, with the ways to throw that set."""

    def play(self) -> Play[Outcome]:
        """Play the rule. Each of its rolls says what hangs on it, for the player's prompt."""
        rule = self.rule(*self.arguments)
        before: tuple[int, ...] = ()
        answer: object = None
        try:
            while True:
                item = rule.send(answer)
                if type(item) is Roll:
                    item = replace(item, stakes=(_TrialStake("", self, before),))
                answer = yield item
                if isinstance(answer, int):
                    before += (answer,)
        except StopIteration as stop:
            return cast("Outcome", stop.value)

    def certainty(self) -> Offer | None:
        """An offer that would succeed without the roll, if the rule opens with one."""
        first = self._run(())
        offers = first.offers if isinstance(first, Roll) else ()
        return next((offer for offer in offers if offer.worthwhile), None)

    def odds(self) -> Odds:
        """The exact odds, or a marked estimate where counting would keep a player waiting."""
        return _odds(self)

    def exact_odds(self, budget: int, before: tuple[int, ...] = ()) -> Odds | None:
        """The exact odds, unless they need more than `budget` runs of the rule.

        They are those that remain once the rule's first rolls have come to the totals `before`.
        """
        tally: Counter[tuple[Grade, int]] = Counter()
        paths: list[tuple[tuple[int, ...], int, int]] = [(before, 1, 1)]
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
            for total, count in self.cases(reached):
                paths.append(((*totals, total), ways * count, throws))
        shares = [(grade, Fraction(ways, throws)) for (grade, throws), ways in tally.items()]
        return _summed(shares, exact=True)

    def estimate(self, before: tuple[int, ...] = ()) -> Odds:
        # A generator of its own, with a fixed seed: looking at odds never moves the game's dice.
        chance = random.Random(0)
        tally: Counter[Grade] = Counter()
        for _ in range(_SAMPLES):
            totals = list(before)
            while isinstance(reached := self._run(totals), Roll):
                dice = reached.dice
                totals.append(dice.total(chance.choices(range(1, dice.sides + 1), k=dice.count)))
            tally[reached.grade] += 1
        return _summed(((grade, Fraction(n, _SAMPLES)) for grade, n in tally.items()), exact=False)

    def _run(self, totals: Iterable[int]) -> Outcome | Roll:
        """Play with these totals, as far as the outcome or the first roll that they leave open."""
        play, answers = self.rule(*self.arguments), iter(totals)
        try:
            item = next(play)
            while True:
                if type(item) is not Roll:
                    item = next(play)
                elif (total := next(answers, None)) is not None:
                    item = play.send(total)
                else:
                    return item
        except StopIteration as stop:
            outcome: Outcome = stop.value
            return outcome


class _TrialStake(Stake, frozen=True):
    trial: Trial
    before: tuple[int, ...]
    """The totals of the rule's earlier rolls."""

    @property
    def is_first_roll(self) -> bool:
        return not self.before

    def odds(self) -> Odds:
        if not self.before:
            return self.trial.odds()
        exact = self.trial.exact_odds(self.trial.budget, self.before)
        return exact or self.trial.estimate(self.before)

    def odds_by_total(self, dice: Dice) -> dict[int, Odds] | None:
        if len(dice.totals) > self.trial.budget or not self.odds().exact:
            return None
        found = {}
        for total in dice.totals:
            odds = self.trial.exact_odds(self.trial.budget, (*self.before, total))
            assert odds
            found[total] = odds
        return found


def staked(roll: Roll, trials: Mapping[str, Trial]) -> Roll:
    """A roll that is not asked for by a `Trial`, but is the first roll of each of these.

    One attack may meet several targets, whose names are the keys.
    """
    stakes = [_TrialStake(name, one, ()) for name, one in trials.items()]
    return replace(roll, stakes=tuple(stakes))


def trial(rule: Rule, *arguments: Hashable) -> Trial:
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
    return subject.exact_odds(subject.budget) or subject.estimate()


def _summed(shares: Iterable[tuple[Grade, Fraction]], *, exact: bool) -> Odds:
    grades = dict.fromkeys(Grade, Fraction(0))
    for grade, share in shares:
        grades[grade] += share
    critical = grades[Grade.CRITICAL]
    return Odds(grades, exact, float(critical + grades[Grade.SUCCESS]), float(critical))
