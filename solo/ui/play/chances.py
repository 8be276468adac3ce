"""The `odds` command in a game."""

from collections.abc import Mapping
from fractions import Fraction

from solo.engine.stage import Stage
from solo.model import narration
from solo.model.events import Ending
from solo.model.grades import Grade, Odds, percent
from solo.model.needs import needed
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.session import Session
from solo.text.english import counted
from solo.ui.screen import Screen


def show(screen: Screen, session: Session) -> None:
    request, world = session.request, session.world
    rows, names = [], session.adventure.rules.grade_names
    if isinstance(request, Choose):
        for option in request.options:
            if option.trial:
                rows.append((option.label, _by_grade(option.trial.odds(), names)))
    elif isinstance(request, Roll):
        rows = _of_roll(request, names)
    if world and world.fight and not isinstance(request, Ending):
        rows += _of_moves(Stage(session.adventure, world))
        rows.append(("Winning this fight", _of_fight(session)))
    screen.title("The odds" if rows else "Nothing here turns on a roll.")
    screen.facts(rows)


def _of_moves(stage: Stage) -> list[tuple[str, str]]:
    """What each move that has been warned of would do, as things stand."""
    from solo.analysis import outlooks
    from solo.ui.play import effects

    rows = []
    for id, ways in outlooks.threats(stage).items():
        foe = stage.world.others[id]
        if foe.situation.warned and (effect := effects.described(stage, ways)):
            check = f"a check, at {percent(Fraction(ways[0].chance))}: " if len(ways) > 1 else ""
            rows.append((f"{foe.name}'s {foe.situation.warned.name}", f"{check}{effect}"))
    return rows


def _of_fight(session: Session) -> str:
    from solo.analysis import forecast

    results = forecast.outcomes(session.adventure, session.copy_of_run)
    won, left = (percent(Fraction(results[end], results.total())) for end in ("win", "left"))
    otherwise = f", and {left} that the story ends it another way" if results["left"] else ""
    return f"about {won}{otherwise} (an estimate from {counted(results.total(), 'careful fight')})"


def _of_roll(roll: Roll, names: Mapping[Grade, str]) -> list[tuple[str, str]]:
    dice = roll.dice
    span = f"{dice} gives {dice.totals[0]} to {dice.totals[-1]}."
    rows = [(narration.whose(roll), f"{span} {needed(roll)}".strip())]
    for stake in roll.stakes:
        name = stake.name if len(roll.stakes) > 1 else "The outcome"
        rows.append((name, _by_grade(stake.odds(), names)))
    return rows


def _by_grade(odds: Odds, names: Mapping[Grade, str]) -> str:
    possible = {names.get(grade, grade): chance for grade, chance in odds.grades.items() if chance}
    grades = [f"{grade} {percent(chance)}" for grade, chance in possible.items()]
    about = "" if odds.exact else "about "
    return f"{odds} to succeed: {about}{', '.join(grades)}"
