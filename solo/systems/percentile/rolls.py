"""How a roll is put together and graded. Checks and attacks both start here."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model.events import note, verdict
from solo.model.grades import Grade, Outcome
from solo.model.odds import Rule, Trial, foregone
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms
from solo.rulebook import conditions
from solo.rulebook.verdicts import MISS, VERDICTS
from solo.systems.percentile import light
from solo.systems.percentile.content import Content
from solo.systems.percentile.races import Race
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import RANKS, SPECIALISATION, STEP, Characteristic
from solo.text.english import capitalised, counted

D100 = Dice(1, 100)

_TWO_ROLLS = D100.sides + D100.sides**2
"""A budget for odds that is past a menu's usual one, but still quick enough to count exactly."""
_CRITICAL_DEGREES = 3
_DISTRESS = Term("distress", -10)
_NIGHT_VISION = 20


class Test(Struct, frozen=True):
    """What is tested, whoever attempts it."""

    characteristic: Characteristic
    skill: str = ""
    modifiers: tuple[Term, ...] = ()
    specialisations: tuple[str, ...] = ()
    """The specialisations that would help. One is enough."""

    def __str__(self) -> str:
        return _name(self.characteristic, self.skill)

    def open_to(self, who: Sheet) -> bool:
        """False for an advanced skill, to a character with no rank in it."""
        return not self.skill or who.rank_in(self.skill) > 0

    def as_hindered(self, who: Sheet) -> "Test":
        """With what a character's conditions add. A script's check has that as it comes."""
        hindrance = conditions.own_terms(who, STEP)
        return replace(self, modifiers=self.modifiers + hindrance) if hindrance else self


@lru_cache(maxsize=256)
def _name(characteristic: Characteristic, skill: str) -> str:
    return " + ".join([capitalised(part) for part in (characteristic, skill) if part])


def target(
    content: Content, who: Sheet, test: Test, extra: Sequence[Term] = ()
) -> tuple[Term, ...]:
    """The parts of a character's target in a test. The `extra` ones come last."""
    characteristic, skill = test.characteristic, test.skill
    parts = _ability(characteristic, who.score(characteristic), skill, who.rank_in(skill))
    for name in test.specialisations:
        if name in who.specialisations:
            parts += (Term(name, SPECIALISATION),)
            break
    items = content.modifiers.on(who, characteristic, skill)
    others = [*test.modifiers, *items]
    if others and who.race == Race.HALFLING:
        others.append(_night_vision(test.modifiers, items))
    if who.distressed(characteristic):
        others.append(_DISTRESS)
    if who.missed_meals:
        others.append(Term("hunger", -who.hunger))
    for term in (*others, *extra):
        if term.value:
            parts += (term,)
    return parts


@lru_cache(maxsize=1024)
def _ability(characteristic: Characteristic, score: int, skill: str, rank: int) -> tuple[Term, ...]:
    from_rank = RANKS[rank] if skill else 0
    return terms((capitalised(characteristic), score), (capitalised(skill), from_rank))


def roll_under(who: Sheet, target: tuple[Term, ...], why: str) -> Roll:
    return Roll(D100, why, who.roller, target, under=True, better="low")


def roll_for(content: Content, who: Sheet, test: Test, extra: Sequence[Term] = ()) -> Roll:
    return roll_under(who, target(content, who, test, extra), why=str(test))


def _night_vision(modifiers: Sequence[Term], items: Sequence[Term]) -> Term:
    """It eases the whole want of light once, into however many parts a script divides that."""
    dark = [term for term in modifiers if light.is_want_of(term.label)]
    dark += [term for term in items if light.is_darkness_itself(term.label)]
    penalty = -sum(term.value for term in dark if term.value < 0)
    return Term("night vision", min(_NIGHT_VISION, penalty))


def judge(thrown: int, target: int) -> Outcome:
    """The margin is the degrees of success, or -1 or lower for a failure."""
    degrees = target // 10 - thrown // 10
    if thrown > target:
        return Outcome(Grade.FAILURE, min(degrees, -1))
    return Outcome(Grade.CRITICAL if degrees >= _CRITICAL_DEGREES else Grade.SUCCESS, degrees)


@lru_cache(maxsize=256)
def best_and_worst(target: int) -> tuple[Outcome, Outcome]:
    """What the lowest throw and the highest would come to. Any other lies between them."""
    return judge(1, target), judge(D100.sides, target)


def trial(rule: Rule, *arguments: Hashable) -> Trial:
    """For a rule that does nothing with a throw but `judge` it."""
    return Trial(rule, arguments, _TWO_ROLLS, _cases)


def _cases(roll: Roll) -> Sequence[tuple[int, int]]:
    return _throws_judged_alike(roll.bonus)


@lru_cache(maxsize=256)
def _throws_judged_alike(target: int) -> Sequence[tuple[int, int]]:
    alike: dict[Outcome, list[int]] = {}
    for thrown in D100.totals:
        alike.setdefault(judge(thrown, target), []).append(thrown)
    return [(throws[0], len(throws)) for throws in alike.values()]


def _degrees(outcome: Outcome) -> str:
    return counted(outcome.margin, "degree")


def unopposed(roll: Roll) -> Play[Outcome]:
    thrown = yield from roll.throw()
    outcome = judge(thrown, roll.bonus)
    if outcome.grade is Grade.CRITICAL:
        yield verdict("Critical success, {}!", _degrees(outcome), style="good")
    elif outcome.grade is Grade.SUCCESS:
        yield verdict("Success, {}.", _degrees(outcome), style="good")
    else:
        yield VERDICTS[outcome.grade]
    return outcome


def opposed(ours: Roll, theirs: tuple[Roll, ...]) -> Play[Outcome]:
    """We must succeed, and with more degrees than any opponent who does."""
    thrown = yield from ours.throw()
    outcome = judge(thrown, ours.bonus)
    if not outcome.grade.passed:
        yield VERDICTS[outcome.grade]
        return outcome
    yield verdict("{}.", _degrees(outcome))
    for roll in theirs:
        their_best, _ = best_and_worst(roll.bonus)
        if their_best.margin < outcome.margin:
            yield verdict("{} cannot match that.", roll.who)
            continue
        thrown = yield from roll.throw()
        rival = judge(thrown, roll.bonus)
        if rival.margin >= outcome.margin:
            yield verdict("{}, which you have not beaten. Failure.", _degrees(rival), style="bad")
            return Outcome(Grade.FAILURE, min(outcome.margin - rival.margin, -1))
        if rival.grade.passed:
            yield verdict("Only {}.", _degrees(rival))
        else:
            yield verdict("Too high.")
    yield VERDICTS[outcome.grade]
    return outcome


def to_hit(roll: Roll) -> Play[Outcome]:
    thrown = yield from roll.throw()
    outcome = judge(thrown, roll.bonus)
    if outcome.grade.passed:
        yield verdict("Hit, {}.", _degrees(outcome))
    else:
        yield MISS
    return outcome


def untrained(skill: str) -> Trial:
    words = "You have no rank in {}, an advanced skill. Failure, with no roll."
    return foregone(Outcome(Grade.FAILURE, -1), note(words, capitalised(skill), style="bad"))
