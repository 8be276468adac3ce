"""A challenge: a race between progress and setbacks, under any system's checks."""

from collections.abc import Sequence
from typing import TypeAlias

from solo.dice.notation import Dice
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.model.events import Lesson, happening, verdict
from solo.model.grades import Grade
from solo.model.options import Action
from solo.model.play import Play
from solo.model.requests import any_open, choose_open
from solo.model.rolls import Roll, Sequel
from solo.model.world import Frame
from solo.script import nodes
from solo.script.nodes import Node
from solo.script.options import ItemUse, ScriptChoice
from solo.script.vocabulary import TRACKS

_Answer: TypeAlias = ScriptChoice | ItemUse | Action

_LESSON = Lesson(
    "A challenge is a race: each success adds dice to your progress, and each failure to your "
    "setbacks. The first track to fill decides it."
)
_DICE = {
    Grade.CRITICAL: Roll(Dice(2, 6), "progress", is_sequel=True),
    Grade.SUCCESS: Roll(Dice(1, 6), "progress", is_sequel=True),
    Grade.FAILURE: Roll(Dice(1, 6), "setback", better="low", is_sequel=True),
    Grade.FUMBLE: Roll(Dice(1, 6), "setback", better="low", is_sequel=True),
}
_SEQUEL = Sequel(Dice(1, 6), "progress or setback")


@runs(nodes.Challenge)
def begin(stage: Stage, node: nodes.Challenge) -> Play[Node]:
    goal = yield from stage.count(node.goal, "the progress needed", "low")
    limit = yield from stage.count(node.limit, "the setbacks allowed", "high")
    stage.push("challenge", node.place)
    frame = stage.world.frames[-1]
    frame.goal, frame.limit = goal, limit
    yield _LESSON
    return nodes.Resume(node.where)


def attempt(stage: Stage, frame: Frame) -> Play[Node]:
    node = stage.inside(frame, nodes.Challenge)
    _settle(frame, node)
    title = node.title.plain(stage.world)
    going = frame.won is None and not stage.rules.is_out(stage.world.hero)
    if going and any_open(lines := stage.offered(node.choices)):
        yield stage.checkpoint(node.place)
        items: Sequence[_Answer] = stage.usable() if stage.may_use_items else ()
        option = yield from choose_open(title, lines, "challenge", items, stage.improvising)
        if isinstance(option, Action):
            return (yield from stage.act(option, nodes.Resume(node.where)))
        if isinstance(option, ScriptChoice):
            frame.attempts += 1
            node.title.advance(stage.world)
        return stage.follow(option)
    yield from stage.pop("win" if frame.won else "lose")
    if frame.won:
        yield happening("{}: done.", title, style="good")
        return node.success
    yield happening("{}: failed.", title, style="bad")
    return node.failure


def sequel(stage: Stage, frame: Frame) -> Sequel | None:
    """The die to throw with a check, unless the check alone will settle the challenge."""
    may_matter = _matters(stage, frame, Grade.SUCCESS) or _matters(stage, frame, Grade.FAILURE)
    return _SEQUEL if may_matter else None


def _matters(stage: Stage, frame: Frame, grade: Grade) -> bool:
    """Whether a track's dice could change anything. A script may read the very totals."""
    goal, limit = stage.inside(frame, nodes.Challenge).thresholds(frame)
    room = goal - frame.progress if grade.passed else limit - frame.setbacks
    return room > _DICE[grade].dice.totals[0] or stage.adventure.reads(*TRACKS, "margin")


def score(stage: Stage, frame: Frame, grade: Grade) -> Play[None]:
    """Add a check's dice to the track that it earned."""
    total = _DICE[grade].dice.totals[0]
    if _matters(stage, frame, grade):
        total = yield from _DICE[grade].throw()
    if grade.passed:
        frame.progress += total
    else:
        frame.setbacks += total
    yield from announce(stage, frame, progress=grade.passed)


def announce(stage: Stage, frame: Frame, *, progress: bool) -> Play[None]:
    """Say where a track now stands. The first threshold reached decides, whatever is added next."""
    node = stage.inside(frame, nodes.Challenge)
    _settle(frame, node)
    goal, limit = node.thresholds(frame)
    if progress:
        yield verdict("Progress: {}, and {} wins.", frame.progress, goal, style="good")
    else:
        yield verdict("Setbacks: {}, and {} loses.", frame.setbacks, limit, style="bad")


def _settle(frame: Frame, node: nodes.Challenge) -> None:
    goal, limit = node.thresholds(frame)
    if frame.won is None and (frame.progress >= goal or frame.setbacks >= limit):
        frame.won = frame.progress >= goal
