"""How a roll is put together and graded: stat + skill + 2d10, against a difficulty."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import Headline, Verdict, headline, verdict
from solo.model.grades import Grade, Odds, Outcome
from solo.model.odds import staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook import conditions
from solo.rulebook.verdicts import HIT, MISS, VERDICTS, a_natural
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import BOTCH, CRITICAL, STEP
from solo.systems.mana_and_size.races import size_modifier
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import Stat
from solo.text.english import capitalised

TWO_D10 = Dice(2, 10)

_CRITICAL_MARGIN = 10
_CHECK_VERDICTS = VERDICTS | {Grade.FUMBLE: verdict("Botch!", style="bad")}
_ATTACK_VERDICTS = {
    Grade.CRITICAL: verdict("Critical hit!", style="strong"),
    Grade.SUCCESS: HIT,
    Grade.FAILURE: MISS,
    Grade.FUMBLE: verdict("Botch!", style="strong"),
}


class Naturals(Struct, frozen=True):
    """The throws of the dice alone that change a roll's grade."""

    critical: int = CRITICAL
    """The lowest that makes a success a critical. Only a 20 succeeds whatever the total."""
    botch: int = BOTCH
    """The highest that is a botch, whatever the total."""
    lucky: Grade = Grade.CRITICAL
    """What a natural critical is worth when the total has not earned one."""

    def grade(self, natural: int, margin: int) -> Grade:
        if natural <= self.botch:
            return Grade.FUMBLE
        if margin >= _CRITICAL_MARGIN:
            return Grade.CRITICAL
        if margin < 0 and natural < CRITICAL:
            return Grade.FAILURE
        return self.lucky if natural >= self.critical else Grade.SUCCESS


USUAL = Naturals()

Rule: TypeAlias = Callable[[Roll, Naturals], Play[Outcome]]
"""`check` or `attack`, which differ only in their words."""


def terms(content: Content, who: Sheet, stat: Stat, skill: str = "") -> tuple[Term, ...]:
    """Stat + skill, and whatever carried items add to either."""
    return own_terms(who, stat, skill) + content.modifiers.on(who, stat, skill)


def own_terms(who: Sheet, stat: Stat, skill: str = "") -> tuple[Term, ...]:
    """Stat + skill, with what Size does to the stat shown apart."""
    return _labelled(stat, who.stats[stat], who.size, skill, who.skill(skill))


@lru_cache(maxsize=1024)
def _labelled(stat: Stat, bought: int, size: int, skill: str, rating: int) -> tuple[Term, ...]:
    found = [Term(capitalised(stat), bought)]
    if from_size := size_modifier(size, stat):
        found.append(Term("Size", from_size))
    if skill:
        found.append(Term(capitalised(skill), rating))
    return tuple(found)


def hindrance(who: Sheet) -> tuple[Term, ...]:
    """What conditions take off a roll. A script's checks already have it among their modifiers."""
    return conditions.own_terms(who, STEP)


def against(
    difficulty: int, who: Sheet, why: str, added: tuple[Term, ...], dice: Dice = TWO_D10
) -> Roll:
    return Roll(dice, why, who.roller, added, against=difficulty)


def check(roll: Roll, naturals: Naturals = USUAL) -> Play[Outcome]:
    return _resolve(roll, naturals, _CHECK_VERDICTS)


def attack(roll: Roll, naturals: Naturals) -> Play[Outcome]:
    return _resolve(roll, naturals, _ATTACK_VERDICTS)


def against_each(
    rule: Rule, rolls: Sequence[tuple[Sheet, Roll]], naturals: Naturals
) -> Play[list[Grade]]:
    """Throw once, and grade that against each target. The sum that is shown is the easiest."""
    needed = [needs(roll) for _, roll in rolls]
    least = min(needed)
    _, shown = rolls[needed.index(least)]
    trials = {capitalised(f"{who}"): trial(rule, roll, naturals) for who, roll in rolls}
    outcome = yield from rule(staked(shown, trials), naturals)
    natural = least + outcome.margin
    return [naturals.grade(natural, natural - one) for one in needed]


def botch(who: Sheet, what: str) -> Headline:
    """What is said of a botch in a fight."""
    return headline("{0} {0:botch/botches} {1}, and will lose a turn.", who, what)


def easiest(rolls: Sequence[Roll]) -> Roll:
    return min(rolls, key=needs) if len(rolls) > 1 else rolls[0]


def needs(roll: Roll) -> int:
    """What the dice alone must reach."""
    needed = roll.needs
    assert needed is not None
    return needed


@lru_cache(maxsize=1024)
def odds(needed: int, naturals: Naturals) -> Odds:
    """The odds of any roll whose dice must reach this, for tactics, which weigh a great many."""
    return trial(check, Roll(TWO_D10, "", against=needed), naturals).odds()


def _resolve(roll: Roll, naturals: Naturals, verdicts: Mapping[Grade, Verdict]) -> Play[Outcome]:
    natural = yield from roll.throw()
    margin = natural - needs(roll)
    grade = naturals.grade(natural, margin)
    if grade is Grade.FUMBLE or (grade.passed and natural >= naturals.critical):
        yield a_natural(natural)
    yield verdicts[grade]
    return Outcome(grade, margin)
