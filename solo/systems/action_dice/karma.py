"""Karma buys a second roll, and in a fight turns aside an injury or a knockout."""

from solo.model.events import Lesson, note
from solo.model.odds import Outcome, Trial
from solo.model.options import Option
from solo.model.play import Play
from solo.rulebook.menus import decide
from solo.rulebook.rules import Reroll
from solo.systems.action_dice.sheet import Sheet

_LESSON = Lesson("Type karma after any roll of yours to spend a point on rolling it again.")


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
        Option(REROLL.word, gain, detail="1 karma,", trial=trial, worth=worth),
        Option("keep", "Keep your karma", worth=1 / who.karma),
    ]
    question = f"{question} You have {who.karma} karma."
    spent = (yield from decide(who, question, options)).key == REROLL.word
    if spent:
        yield from pay(who)
    return spent


def with_second_chances(who: Sheet, check: Trial) -> Play[Outcome]:
    """Make a check, and offer a reroll for as long as it fails and one could save it."""
    outcome = yield from check.play()
    while not outcome.grade.passed and who.karma and (chance := check.odds().chance):
        if not (yield from offer(who, "Try that roll again?", "Reroll", 1.5 * chance, check)):
            if who.is_hero:
                yield _LESSON
            break
        outcome = max(outcome, (yield from check.play()), key=lambda one: one.margin)
    return outcome
