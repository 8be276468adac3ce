"""The `odds` command in a game."""

from fractions import Fraction

from solo.dice import distribution
from solo.model import narration
from solo.model.events import Ending
from solo.model.odds import MENU_BUDGET, percent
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
                odds = option.trial.odds()
                grades = ", ".join(f"{g} {percent(p)}" for g, p in odds.grades.items() if p)
                rows.append((option.label, grades if odds.exact else f"about {grades}"))
    elif isinstance(request, Roll):
        rows = [(narration.whose(request), _of_roll(request))]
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


def _of_roll(roll: Roll) -> str:
    dice, needs = roll.dice, roll.needs
    if needs is None or distribution.work(dice) > MENU_BUDGET * 200:
        return f"{dice} gives {dice.totals[0]} to {dice.totals[-1]}. {narration.needed(roll)}"
    enough = {total for total in dice.totals if roll.reaches(total)}
    if roll.naturals:
        enough = (enough | {dice.totals[-1]}) - {dice.totals[0]}
    ways = zip(dice.totals, distribution.ways(dice), strict=True)
    chance = Fraction(sum(n for total, n in ways if total in enough), dice.sides**dice.count)
    return f"{narration.needed(roll)} The chance of that is {percent(chance)}."
