"""The `odds` command in a game."""

from fractions import Fraction

from solo.model import narration
from solo.model.events import Ending
from solo.model.grades import Odds, percent
from solo.model.needs import needed
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.session import Session
from solo.text.english import counted
from solo.ui.screen import Screen


def show(screen: Screen, session: Session) -> None:
    request, world = session.request, session.world
    rows = []
    if isinstance(request, Choose):
        for option in request.options:
            if option.trial:
                rows.append((option.label, _by_grade(option.trial.odds())))
    elif isinstance(request, Roll):
        rows = _of_roll(request)
    if world and world.fight and not isinstance(request, Ending):
        rows.append(("Winning this fight", _of_fight(session)))
    screen.title("The odds" if rows else "Nothing here turns on a roll.")
    screen.facts(rows)


def _of_fight(session: Session) -> str:
    from solo.analysis import forecast

    results = forecast.outcomes(session.adventure, session.copy_of_run)
    won, left = (percent(Fraction(results[end], results.total())) for end in ("win", "left"))
    otherwise = f", and {left} that the story ends it another way" if results["left"] else ""
    return f"about {won}{otherwise} (an estimate from {counted(results.total(), 'careful fight')})"


def _of_roll(roll: Roll) -> list[tuple[str, str]]:
    dice = roll.dice
    span = f"{dice} gives {dice.totals[0]} to {dice.totals[-1]}."
    rows = [(narration.whose(roll), f"{span} {needed(roll)}".strip())]
    for stake in roll.stakes:
        name = stake.name if len(roll.stakes) > 1 else "The outcome"
        rows.append((name, _by_grade(stake.odds())))
    return rows


def _by_grade(odds: Odds) -> str:
    grades = [f"{grade} {percent(chance)}" for grade, chance in odds.grades.items() if chance]
    about = "" if odds.exact else "about "
    return f"{odds} to succeed: {about}{', '.join(grades)}"
