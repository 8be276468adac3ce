"""How an option, or a foe's move, is likely to go. It reads the script, and plays nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct

from solo.analysis.changes import Change, Cured, Departure, Laid, Size, changes_of, middling_throws
from solo.engine import foes
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.grades import Grade
from solo.model.options import Action, Option
from solo.model.rolls import Term
from solo.model.situation import Lasting, Until
from solo.model.world import Acting, Character, World
from solo.rulebook import conditions
from solo.script import nodes
from solo.script.foresight import course
from solo.script.nodes import Habit, Node
from solo.script.options import ItemUse, ScriptChoice
from solo.script.vocabulary import TRACKS

_SUPPOSED = Until(10**9)


class Outlook(Struct):
    """One way that things may go."""

    chance: float
    changes: list[Change]
    threats: "dict[str, list[Outlook]]" = {}
    """How each move that has been warned of would then go, by the foe's id."""
    modifiers: tuple[Term, ...] | None = None
    """Those that the fight would then give the hero's attacks. A move's outlook has none."""


def of_option(stage: Stage, option: Option) -> list[Outlook]:
    """What comes of an option if it succeeds, and then, where it can fail, if it does."""
    chance = option.trial.odds().chance if option.trial else 1
    can_fail = chance < 1
    if isinstance(option, ScriptChoice) and option.trial and option.trial.certainty():
        # A number can be taken in place of the roll, so only a player who chooses to will fail.
        chance = 1
    found = [_supposing(stage, option, Grade.SUCCESS, chance)]
    if can_fail:
        found.append(_supposing(stage, option, Grade.FAILURE, 1 - chance))
    return found


def _supposing(stage: Stage, option: Option, grade: Grade, chance: float) -> Outlook:
    world = stage.world
    with _in_thought(world):
        if isinstance(option, ScriptChoice | ItemUse):
            changes, _ = _follow(stage, stage.adventure.body_of(option), grade)
        else:
            changes = _of_action(world, option, grade)
        if not world.fight:
            return Outlook(chance, changes)
        gone = [change.who.id for change in changes if isinstance(change, Departure)]
        coming = {id: ways for id, ways in threats(stage).items() if id not in gone}
        return Outlook(chance, changes, coming, _modifiers(stage))


def _of_action(world: World[Character], option: Option, grade: Grade) -> list[Change]:
    if not (isinstance(option, Action) and option.ploy):
        return []
    world.hero.situation.guarding |= option.ploy.guards
    if option.ploy.foils and grade.passed and (target := world.by_id(option.target)):
        target.situation.warned = None
    changes: list[Change] = []
    for laying in option.ploy.lays if grade.passed else ():
        who = world.by_id(laying.who)
        if who and laying.condition not in who.immune:
            changes.append(Laid(who, laying.condition, Size(laying.rounds, str(laying.rounds))))
            _suppose(changes[-1])
    return changes


def threats(stage: Stage) -> dict[str, list[Outlook]]:
    """How each move that has been warned of would go, as things stand, by the foe's id."""
    found = {}
    for foe in stage.world.others.values():
        move = foes.warned_move(stage, foe)
        if move and not foe.situation.has("stunned"):
            found[foe.id] = of_habit(stage, foe, move)
    return found


def of_habit(stage: Stage, foe: Character, habit: Habit) -> list[Outlook]:
    world = stage.world
    assert world.fight
    found = []
    for grade in (Grade.SUCCESS, Grade.FAILURE):
        with _in_thought(world):
            world.fight.acting = Acting(foe.id, habit.written_as)
            changes, passing = _follow(stage, habit.passage.next, grade)
        found.append(Outlook(passing if grade.passed else 1 - passing, changes))
        if passing == 1:
            break
    return found


def _follow(stage: Stage, start: Node, grade: Grade) -> tuple[list[Change], float]:
    """The changes from a line on, and the chance of passing its first check."""
    world = stage.world
    changes: list[Change] = []
    passing = None
    # A line that fails is reported by the engine, if it ever runs.
    with suppress(Refusal):
        for node in course(start, world, grade):
            if isinstance(node, nodes.Check) and passing is None:
                passing = node.check(world).trial(world).odds().chance
            elif isinstance(node, nodes.Set) and _is_variable(stage, node.name):
                node.apply(world, node.value.evaluate(world, middling_throws(node.value)))
            else:
                for change in list(changes_of(stage.adventure, node, world)):
                    changes.append(change)
                    _suppose(change)
    return changes, 1 if passing is None else passing


def _is_variable(stage: Stage, name: str) -> bool:
    return name not in TRACKS and name not in stage.rules.writers


def _suppose(change: Change) -> None:
    if isinstance(change, Laid):
        conditions.lay(change.who, Lasting(change.condition, change.condition, _SUPPOSED))
    elif isinstance(change, Cured):
        conditions.end(change.who, lambda lasting: lasting.condition == change.condition)


def _modifiers(stage: Stage) -> tuple[Term, ...]:
    with suppress(Refusal):
        return stage.battle.terms(stage.world)
    return ()


@contextmanager
def _in_thought(world: World[Character]) -> Iterator[None]:
    """Let variables and situations be changed, and then put them back."""
    people: Sequence[Character] = world.present
    variables, situations = world.variables, [who.situation for who in people]
    acting = world.fight.acting if world.fight else None
    world.variables = dict(variables)
    for who in people:
        who.situation = who.situation.copy()
    try:
        yield
    finally:
        world.variables = variables
        for who, situation in zip(people, situations, strict=True):
            who.situation = situation
        if world.fight:
            world.fight.acting = acting
