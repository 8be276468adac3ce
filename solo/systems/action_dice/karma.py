"""Karma buys a second roll, and in a fight turns aside an injury or a knockout."""

from solo.model.events import Lesson, note
from solo.model.grades import Outcome
from solo.model.odds import Trial
from solo.model.options import Pick
from solo.model.play import Play
from solo.rulebook.menus import decide
from solo.rulebook.system import Reroll
from solo.systems.action_dice import spending
from solo.systems.action_dice.sheet import Sheet

_LESSON = Lesson("Type karma after any roll of yours to spend a point on rolling it again.")


def pay(who: Sheet) -> Play[None]:
    who.karma -= 1
    yield note("{0} {0:spend/spends} a point of karma: {1} left.", who, who.karma)


REROLL: Reroll[Sheet] = Reroll("karma", affordable=lambda hero: hero.karma > 0, pay=pay)


def offer(
    who: Sheet, question: str, *, gain: str, worth: float, trial: Trial | None = None
) -> Play[bool]:
    """Let a character spend a point on some gain, and say whether they did."""
    if not who.karma:
        return False
    options = [
        Pick(REROLL.word, gain, True, detail="1 karma", trial=trial, worth=worth),
        Pick("keep", "Keep your karma", False, worth=spending.keeping_karma(who)),
    ]
    chosen = yield from decide(who, f"{question} You have {who.karma} karma.", options)
    if chosen.value:
        yield from pay(who)
    return chosen.value


def passes(who: Sheet, check: Trial, *, offering: bool = True) -> Play[bool]:
    """Make a check of which only success matters, so that a foregone one needs no dice."""
    chance = check.odds().passing
    if chance in (0, 1):
        return chance == 1
    outcome = yield from (with_second_chances(who, check) if offering else check.play())
    return outcome.grade.passed


def with_second_chances(who: Sheet, check: Trial) -> Play[Outcome]:
    """Make a check, and offer a reroll for as long as it fails and one could save it."""
    outcome = yield from check.play()
    while not outcome.grade.passed and who.karma and check.odds().chance:
        worth = spending.reroll_worth(check.odds().chance)
        spent = yield from offer(
            who, "Try that roll again?", gain="Reroll", worth=worth, trial=check
        )
        if not spent:
            if who.is_hero:
                yield _LESSON
            break
        again = yield from check.play()
        if again.margin > outcome.margin:
            outcome = again
    return outcome
