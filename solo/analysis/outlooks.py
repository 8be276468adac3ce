"""How an option, or a foe's move, is likely to go. It reads the script, and plays nothing."""

from typing import TypeAlias

from msgspec import Struct

from solo.analysis.changes import Change, Departure
from solo.analysis.supposing import Supposition
from solo.engine import foes
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.grades import Grade
from solo.model.options import Action, Option
from solo.model.rolls import Term
from solo.model.world import Acting, Character
from solo.script.nodes import Habit
from solo.script.options import ItemUse, ScriptChoice

Threats: TypeAlias = dict[str, list["Outlook"]]
"""How each move that has been warned of would go, by the foe's id."""


class Outlook(Struct):
    """One way that things may go."""

    chance: float
    changes: list[Change]
    threats: Threats = {}
    """As they would then stand."""
    modifiers: tuple[Term, ...] | None = None
    """Those that the fight would then give the hero's attacks. A move's outlook has none."""


def of_option(stage: Stage, option: Option, coming: Threats | None = None) -> list[Outlook]:
    """What comes of an option if it succeeds, and then, where it can fail, if it does.

    `coming` is what `threats` gives now. A caller who has that saves its being found again.
    """
    chance = option.trial.odds().chance if option.trial else 1
    can_fail = chance < 1
    if isinstance(option, ScriptChoice) and option.trial and option.trial.certainty():
        # A number can be taken in place of the roll, so only a player who chooses to will fail.
        chance = 1
    found = [_supposing(stage, option, Grade.SUCCESS, chance, coming)]
    if can_fail:
        found.append(_supposing(stage, option, Grade.FAILURE, 1 - chance, coming))
    return found


def if_it_succeeds(stage: Stage, option: Option) -> list[Change]:
    """An option's own changes, without its odds or its bearing on what the foes will do."""
    with Supposition(stage) as supposed:
        _take(stage, supposed, option, Grade.SUCCESS)
        return supposed.changes


def _supposing(
    stage: Stage, option: Option, grade: Grade, chance: float, coming: Threats | None
) -> Outlook:
    fight = stage.world.fight
    with Supposition(stage) as supposed:
        _take(stage, supposed, option, grade)
        if not fight:
            return Outlook(chance, supposed.changes)
        has_changed = supposed.has_changed_the_world()
        if coming is None or has_changed:
            coming = threats(stage)
        if coming:
            gone = [change.who.id for change in supposed.changes if type(change) is Departure]
            coming = {id: ways for id, ways in coming.items() if id not in gone}
        modifiers = _modifiers(stage) if has_changed else fight.modifiers
        return Outlook(chance, supposed.changes, coming, modifiers)


def _take(stage: Stage, supposed: Supposition, option: Option, grade: Grade) -> None:
    if isinstance(option, Action):
        if option.ploy:
            supposed.try_ploy(option.ploy, option.target, grade)
    elif isinstance(option, (ScriptChoice, ItemUse)):
        supposed.follow(stage.adventure.body_of(option), grade)


def threats(stage: Stage) -> Threats:
    """As things stand."""
    found = {}
    for foe in stage.world.others.values():
        move = foes.warned_move(stage, foe)
        if move and not foe.situation.has("stunned"):
            found[foe.id] = of_habit(stage, foe, move)
    return found


def of_habit(stage: Stage, foe: Character, habit: Habit) -> list[Outlook]:
    acting, start = Acting(foe.id, habit.written_as), habit.passage.next
    with Supposition(stage, acting) as passed:
        passed.follow(start, Grade.SUCCESS)
    if passed.passing is None or passed.passing == 1:
        return [Outlook(1, passed.changes)]
    with Supposition(stage, acting) as failed:
        failed.follow(start, Grade.FAILURE)
    return [Outlook(passed.passing, passed.changes), Outlook(1 - passed.passing, failed.changes)]


def _modifiers(stage: Stage) -> tuple[Term, ...]:
    try:
        return stage.battle.terms(stage.world)
    except Refusal:
        return ()
