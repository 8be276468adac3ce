"""Bringing foes into a fight, and the things that they do of their own."""

from collections.abc import Iterable, Iterator

from solo.engine.belongings import recruit
from solo.engine.stage import Stage
from solo.model.events import Lesson, MoveWarning, headline
from solo.model.play import Play
from solo.model.situation import Warned
from solo.model.world import HERO, Acting, Character, Fight
from solo.rulebook.combat import Actor
from solo.script.cast import foe_id
from solo.script.expression import Number, holds, worked_out
from solo.script.nodes import Habit, Habits, Move, Node
from solo.text.names import key

_NO_HABITS = Habits()
_LESSON = Lesson("A move that a foe warns of lands after your turn, unless the foe loses its own.")


def counted(stage: Stage, foes: Iterable[tuple[str, Number]]) -> Play[list[tuple[str, int]]]:
    """How many there are of each kind of foe, leaving out any of which there are none."""
    found = []
    for kind, amount in foes:
        subject = f"the number of {stage.adventure.cast[kind].name}"
        if (count := (yield from stage.count(amount, subject, "low"))) > 0:
            found.append((kind, count))
    return found


def muster(stage: Stage, fight: Fight, foes: Iterable[tuple[str, int]]) -> list[Character]:
    """Bring fresh foes into the world, numbering those who would share a name."""
    found = []
    for kind, count in foes:
        for _ in range(count):
            number = _unused_number(stage, kind)
            foe = recruit(stage, kind, foe_id(kind, number))
            foe.side = "foes"
            foe.situation.arrived = fight.round
            if number > 1 or count > 1:
                foe.name = f"{foe.name} {number}"
            found.append(foe)
    return found


def _unused_number(stage: Stage, kind: str) -> int:
    """A foe who has joined the hero has given up a numbered id, but keeps the name."""
    others, name = stage.world.others, stage.adventure.cast[kind].name
    ally = others.get(kind)
    number = 1
    while foe_id(kind, number) in others or (ally and ally.name == f"{name} {number}"):
        number += 1
    return number


def habits_of(stage: Stage, who: Character | None) -> Habits:
    """Only a standing foe has any: one who has changed sides leaves them behind."""
    if who is None or who.side != "foes" or stage.rules.is_out(who):
        return _NO_HABITS
    return stage.adventure.habits.get(who.kind, _NO_HABITS)


def with_habits(stage: Stage) -> list[tuple[Character, Habits]]:
    """The standing foes that have any habits, each with its own."""
    found = []
    for foe in stage.world.others.values():
        habits = stage.adventure.habits.get(foe.kind)
        if habits and foe.side == "foes" and not stage.rules.is_out(foe):
            found.append((foe, habits))
    return found


def run_habit(fight: Fight, foe: Character, habit: Habit) -> Node:
    """The first of a habit's lines, in which the foe's name now means this very foe."""
    fight.acting = Acting(foe.id, habit.written_as)
    return habit.passage.next


def after_a_hit(stage: Stage, fight: Fight) -> Node | None:
    """The `@on hit` that is to run now, if any."""
    for foe in stage.world.others.values():
        while foe.situation.hits_on_hero:
            foe.situation.hits_on_hero -= 1
            if habit := habits_of(stage, foe).on_hit:
                return run_habit(fight, foe, habit)
    return None


def warn(stage: Stage, fight: Fight) -> Play[None]:
    """As the hero's turn opens, give warning of the moves that will land before their next."""
    movers = {}
    for foe, habits in with_habits(stage):
        # No turn that counts is later than the next round.
        if any(_due(foe, move) <= fight.round + 1 for move in habits.moves.values()):
            movers[foe.id] = foe
    if not movers:
        return
    for number, id in _turns_before_the_heros_next(stage, fight):
        if id in movers and (move := _next_move(stage, fight, movers[id], number)):
            yield from _warn_of(stage, movers[id], move, number)
        fight.acting = None


def _next_move(stage: Stage, fight: Fight, foe: Character, round: int) -> Move | None:
    """The move that a foe will make with its turn in a round. It is left as the one acting."""
    state = foe.situation
    if state.warned or state.has("stunned") or stage.rules.combat.will_lose_turn(foe):
        return None
    due = [move for move in habits_of(stage, foe).moves.values() if _due(foe, move) <= round]
    for move in sorted(due, key=lambda move: _due(foe, move)):
        fight.acting = Acting(foe.id, move.written_as)
        if holds(move.condition, stage.world):
            return move
    return None


def _turns_before_the_heros_next(stage: Stage, fight: Fight) -> Iterator[tuple[int, str]]:
    """The round of each, and whose it is."""
    for turn in fight.queue:
        if turn.who == HERO:
            return
        yield fight.round, turn.who
    for turn in stage.rules.combat.schedule(stage.world, fight):
        if turn.who == HERO:
            return
        yield fight.round + 1, turn.who


def period_of(stage: Stage, move: Move) -> int:
    """The rounds from one of these moves to the next."""
    return max(1, worked_out(move.every, stage.world))


def _due(foe: Character, move: Move) -> int:
    state = foe.situation
    return state.moves_due.get(key(move.name), max(1, state.arrived) + 1)


def _warn_of(stage: Stage, foe: Character, move: Move, landing: int) -> Play[None]:
    state = foe.situation
    for name, other in habits_of(stage, foe).moves.items():
        # A foe makes one move in a round, however many turns it has.
        state.moves_due[name] = max(_due(foe, other), landing + 1)
    state.moves_due[key(move.name)] = landing + period_of(stage, move)
    state.warned = Warned(move.name, move.warning.spoken(stage.world))
    yield MoveWarning("{0} readies {1}. {2}", (foe, move.name, state.warned.words))
    yield _LESSON


def warned_move(stage: Stage, foe: Character) -> Move | None:
    """An edit may have removed the move that a save says is coming."""
    warned = foe.situation.warned
    return habits_of(stage, foe).moves.get(key(warned.name)) if warned else None


def make_move(stage: Stage, actor: Actor[Character]) -> Play[Node | None]:
    """Spend a foe's turn on the move that it has warned of, and give the move's first line."""
    foe = actor.who
    move = warned_move(stage, foe)
    foe.situation.warned = None
    if move is None:
        return None
    actor.turn.actions = 0
    yield headline("{0}: {1}!", foe, move.name)
    return run_habit(actor.fight, foe, move)
