"""How a roll is put together and graded. Checks and attacks both start here."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model.events import note, verdict
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook import conditions
from solo.rulebook.verdicts import MISS, VERDICTS
from solo.systems.percentile import light
from solo.systems.percentile.content import Content
from solo.systems.percentile.races import Race
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import RANKS, STEP, Characteristic
from solo.text.english import capitalised, counted

D100 = Dice(1, 100)

_CRITICAL_DEGREES = 3
_SPECIALISATION = 10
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
        characteristic = capitalised(self.characteristic)
        return f"{characteristic} + {capitalised(self.skill)}" if self.skill else characteristic

    def open_to(self, who: Sheet) -> bool:
        """False for an advanced skill, to a character with no rank in it."""
        return not self.skill or who.rank_in(self.skill) > 0

    def as_hindered(self, who: Sheet) -> "Test":
        """With what a character's conditions add. A script's check has that as it comes."""
        hindrance = conditions.own_terms(who, STEP)
        return replace(self, modifiers=self.modifiers + hindrance) if hindrance else self


def target(
    content: Content, who: Sheet, test: Test, extra: Sequence[Term] = ()
) -> tuple[Term, ...]:
    """The parts of a character's target in a test. The `extra` ones come last."""
    terms = [Term(capitalised(test.characteristic), who.score(test.characteristic))]
    if test.skill:
        terms.append(Term(capitalised(test.skill), RANKS[who.rank_in(test.skill)]))
    if known := [name for name in test.specialisations if name in who.specialisations]:
        terms.append(Term(known[0], _SPECIALISATION))
    items = content.modifiers.on(who, test.characteristic, test.skill)
    terms += test.modifiers + items
    if who.race == Race.HALFLING:
        terms.append(_night_vision(test.modifiers, items))
    if who.distressed(test.characteristic):
        terms.append(_DISTRESS)
    terms.append(Term("hunger", -who.hunger))
    terms.extend(extra)
    return tuple([term for term in terms if term.value])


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
