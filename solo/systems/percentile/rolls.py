"""The d100 test: what makes up its target, and its degrees of success."""

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import note, verdict
from solo.model.odds import Grade, Outcome, Trial, foregone
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook.verdicts import VERDICTS
from solo.systems.percentile.gear import Gear
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import RANKS
from solo.text.english import capitalised, counted
from solo.text.names import key

D100 = Dice(1, 100)
CRITICAL_DEGREES = 3
SPECIALISATION = 10
DISTRESS = -10
NIGHT_VISION = 20
TWO_ROLLS = D100.sides + D100.sides**2
"""Past a menu's usual budget for odds, but still quick enough to count exactly."""


class Task(Struct, frozen=True):
    """What is tested, whoever attempts it."""

    characteristic: str
    skill: str = ""
    modifiers: tuple[Term, ...] = ()
    specialisations: tuple[str, ...] = ()
    """Those that would help. One is enough."""

    def __str__(self) -> str:
        return " + ".join(map(capitalised, filter(None, (self.characteristic, self.skill))))

    def open_to(self, who: Sheet) -> bool:
        """An advanced skill cannot be tried with no rank in it."""
        return not self.skill or who.rank(self.skill) > 0

    def roll(self, who: Sheet, gear: Gear, *extra: Term, why: str = "") -> Roll:
        terms = [Term(capitalised(self.characteristic), who.scores[self.characteristic])]
        if self.skill:
            terms.append(Term(capitalised(self.skill), RANKS[who.rank(self.skill)]))
        if known := [name for name in self.specialisations if name in who.specialisations]:
            terms.append(Term(known[0], SPECIALISATION))
        for term in self.modifiers + gear.modifiers.on(who, self.characteristic, self.skill):
            terms.append(term)
            if who.race == "halfling" and term.value < 0 and "darkness" in key(term.label).split():
                terms.append(Term("night vision", min(NIGHT_VISION, -term.value)))
        if who.distressed(self.characteristic):
            terms.append(Term("distress", DISTRESS))
        terms += [Term("hunger", -who.hunger), *extra]
        counting = tuple([term for term in terms if term.value])
        return Roll(D100, why or str(self), who.roller, counting, under=True, better="low")


def judge(thrown: int, target: int) -> Outcome:
    degrees = target // 10 - thrown // 10
    if thrown > target:
        return Outcome(Grade.FAILURE, min(degrees, -1))
    return Outcome(Grade.CRITICAL if degrees >= CRITICAL_DEGREES else Grade.SUCCESS, degrees)


def test(roll: Roll) -> Play[Outcome]:
    outcome = judge((yield roll), roll.bonus)
    if outcome.grade.passed:
        words = "Critical success, {}!" if outcome.grade is Grade.CRITICAL else "Success, {}."
        yield verdict(words, counted(outcome.margin, "degree"), style="good")
    else:
        yield VERDICTS[outcome.grade]
    return outcome


def untrained(skill: str) -> Trial:
    words = "You have no rank in {}, an advanced skill. Failure, with no roll."
    return foregone(Outcome(Grade.FAILURE, -1), note(words, capitalised(skill), style="bad"))


def opposed(ours: Roll, theirs: tuple[Roll, ...]) -> Play[Outcome]:
    """We must succeed, and with more degrees than any opponent who does."""
    outcome = judge((yield ours), ours.bonus)
    if not outcome.grade.passed:
        yield VERDICTS[outcome.grade]
        return outcome
    yield verdict("{}.", counted(outcome.margin, "degree"))
    for roll in theirs:
        rival = judge((yield roll), roll.bonus)
        if rival.margin >= outcome.margin:
            words = "{}, which you have not beaten. Failure."
            yield verdict(words, counted(rival.margin, "degree"), style="bad")
            return Outcome(Grade.FAILURE, min(outcome.margin - rival.margin, -1))
        shown = f"Only {counted(rival.margin, 'degree')}" if rival.grade.passed else "Too high"
        yield verdict("{}.", shown)
    yield VERDICTS[outcome.grade]
    return outcome
