"""How an option, or a foe's move, is likely to go. It reads the script, and plays nothing."""

from contextlib import suppress
from typing import Self, TypeAlias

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
_CHANGE_NOTHING = frozenset({nodes.Say, nodes.If, nodes.Resume})
"""The commonest nodes, which are not worth asking about."""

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
    with _Thought(stage.world):
        return _changes(stage, option, Grade.SUCCESS)


def _supposing(
    stage: Stage, option: Option, grade: Grade, chance: float, coming: Threats | None
) -> Outlook:
    with _Thought(stage.world) as thought:
        changes = _changes(stage, option, grade)
        if not stage.world.fight:
            return Outlook(chance, changes)
        if coming is None or thought.has_changed_anything():
            coming = threats(stage)
        gone = [change.who.id for change in changes if isinstance(change, Departure)]
        coming = {id: ways for id, ways in coming.items() if id not in gone}
        return Outlook(chance, changes, coming, _modifiers(stage))


def _changes(stage: Stage, option: Option, grade: Grade) -> list[Change]:
    if isinstance(option, ScriptChoice | ItemUse):
        changes, _ = _follow(stage, stage.adventure.body_of(option), grade)
        return changes
    return _of_action(stage.world, option, grade)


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


def threats(stage: Stage) -> Threats:
    """As things stand."""
    found = {}
    for foe in stage.world.others.values():
        move = foes.warned_move(stage, foe)
        if move and not foe.situation.has("stunned"):
            found[foe.id] = of_habit(stage, foe, move)
    return found


def of_habit(stage: Stage, foe: Character, habit: Habit) -> list[Outlook]:
    world = stage.world
    assert world.fight
    acting, start = Acting(foe.id, habit.written_as), habit.passage.next
    with _Thought(world):
        world.fight.acting = acting
        passed, passing = _follow(stage, start, Grade.SUCCESS, with_odds=True)
    if passing == 1:
        return [Outlook(passing, passed)]
    with _Thought(world):
        world.fight.acting = acting
        failed, _ = _follow(stage, start, Grade.FAILURE)
    return [Outlook(passing, passed), Outlook(1 - passing, failed)]


def _follow(
    stage: Stage, start: Node, grade: Grade, *, with_odds: bool = False
) -> tuple[list[Change], float]:
    """The changes from a line on and, `with_odds`, the chance of passing its first check."""
    world = stage.world
    changes: list[Change] = []
    passing = None
    # A line that fails is reported by the engine, if it ever runs.
    with suppress(Refusal):
        for node in course(start, world, grade):
            if type(node) in _CHANGE_NOTHING:
                continue
            if type(node) is nodes.Check:
                if with_odds and passing is None:
                    passing = node.check(world).trial(world).odds().chance
            elif type(node) is nodes.Set and _is_variable(stage, node.name):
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


class _Thought:
    """Lets variables and situations be changed, and then puts them back."""

    def __init__(self, world: World[Character]) -> None:
        self._world = world
        self._variables = world.variables
        self._situations = [(who, who.situation) for who in world.present]
        self._acting = world.fight.acting if world.fight else None

    def __enter__(self) -> Self:
        self._world.variables = dict(self._variables)
        for who, situation in self._situations:
            who.situation = situation.copy()
        return self

    def has_changed_anything(self) -> bool:
        if self._world.variables != self._variables:
            return True
        return any(who.situation != situation for who, situation in self._situations)

    def __exit__(self, *_error: object) -> None:
        world = self._world
        world.variables = self._variables
        for who, situation in self._situations:
            who.situation = situation
        if world.fight:
            world.fight.acting = self._acting
