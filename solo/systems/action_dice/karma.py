"""Karma buys a second roll, and in a fight turns aside an injury or a knockout."""

from solo.core.events import Lesson, note
from solo.core.odds import Outcome, Trial
from solo.core.requests import Option, Play
from solo.core.rules import Reroll, decide
from solo.systems.action_dice.sheet import Sheet

_LESSON = Lesson(
    "A point of karma buys a reroll, and the better roll stands. "
    "Type karma after any roll of yours to spend one."
)


def pay(who: Sheet) -> Play[None]:
    who.karma -= 1
    yield note("{0} {0:spend/spends} a point of karma: {1} left.", who, who.karma)


REROLL: Reroll[Sheet] = Reroll("karma", lambda hero: hero.karma > 0, pay)


def offer(
    who: Sheet, question: str, gain: str, worth: float, trial: Trial | None = None
) -> Play[bool]:
    """Whether a character spends a point. `worth` is the gain's, where a last point's is 1."""
    if not who.karma:
        return False
    options = [
        Option("spend", gain, detail=f"1 of your {who.karma} karma,", trial=trial, worth=worth),
        Option("keep", "Keep your karma", worth=1 / who.karma),
    ]
    spent = (yield from decide(who, question, options)).key == "spend"
    if spent:
        yield from pay(who)
    return spent


def with_second_chances(hero: Sheet, check: Trial) -> Play[Outcome]:
    """Make a check, and offer a reroll for as long as it fails and one could save it."""
    outcome = yield from check.play()
    while not outcome.grade.passed and hero.karma and (chance := check.odds().chance):
        yield _LESSON
        if not (yield from offer(hero, "Try that roll again?", "Reroll", 1.5 * chance, check)):
            break
        outcome = max(outcome, (yield from check.play()), key=lambda one: one.margin)
    return outcome
