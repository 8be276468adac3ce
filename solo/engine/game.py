"""A game from its start or from a checkpoint: the loop that runs one node after another."""

from collections.abc import Callable
from typing import Any

from solo import limits
from solo.engine import belongings, challenge, checks, fight, heroes, story
from solo.engine.stage import Stage
from solo.errors import Diagnostic, Refusal, ScriptError
from solo.model.events import Ending
from solo.model.play import Play
from solo.model.world import World
from solo.script import nodes, places
from solo.script.adventure import Adventure
from solo.script.nodes import Node


def begin(adventure: Adventure, hero: str | None = None, scene: str | None = None) -> Play[Ending]:
    """Play from the start, or from a scene. Without the key of a hero, the player picks one."""
    who = heroes.ready_made(adventure, hero) if hero else (yield from heroes.choose(adventure))
    return (yield from resume(adventure, heroes.new_world(adventure, who, scene)))


def resume(adventure: Adventure, world: World[Any]) -> Play[Ending]:
    """Play on from a world as it stood at a checkpoint. The world is changed in place."""
    stage = Stage(adventure, world)
    node = stage.node_at(world.at)
    try:
        while type(node) is not nodes.End:
            stage.unprompted += 1
            if stage.unprompted > limits.STEPS_WITHOUT_PROMPT:
                raise _endless(stage)
            next_or_play = _NODES[type(node)](stage, node)
            node = next_or_play if isinstance(next_or_play, Node) else (yield from next_or_play)
        ending = node.ending
        if node.title:
            ending = Ending(ending.kind, ending.title, node.title.plain(world))
    except Refusal as refusal:
        raise ScriptError([Diagnostic(node.where, "error", refusal.code, str(refusal))]) from None
    yield ending
    return ending


def _endless(stage: Stage) -> Refusal:
    scene = stage.adventure.scenes.get(places.scene_of(stage.world.at))
    through = f' through "{scene.name}"' if scene else ""
    steps = f"{limits.STEPS_WITHOUT_PROMPT:,} steps"
    return Refusal(f"The loop{through} has run {steps} with no prompt.", "endless-loop")


def _go_back(stage: Stage, _node: nodes.Resume) -> Play[Node]:
    """Take the next step of whatever the story is inside."""
    frame = stage.world.frames[-1]
    return _FRAMES[frame.kind](stage, frame, stage.adventure.places[frame.place])


_FRAMES: dict[str, Callable[..., Play[Node]]] = {
    "use": belongings.finish_use,
    "challenge": challenge.attempt,
    "fight": fight.step,
}

# A node with nothing to say or ask gives its successor outright, which costs less than a generator.
_NODES: dict[type[Node], Callable[[Stage, Any], Node | Play[Node]]] = {
    nodes.If: story.branch,
    nodes.Once: story.once,
    nodes.Call: story.call,
    nodes.Scene: story.enter,
    nodes.Say: story.say,
    nodes.Menu: story.menu,
    nodes.Jump: story.jump,
    nodes.Return: story.come_back,
    nodes.Set: story.assign,
    nodes.Ask: story.ask,
    nodes.Roll: story.table,
    nodes.Chapter: story.chapter,
    nodes.Resume: _go_back,
    nodes.Transfer: belongings.transfer,
    nodes.Confiscate: belongings.confiscate,
    nodes.Join: belongings.join,
    nodes.Check: checks.test,
    nodes.SystemCommand: checks.command,
    nodes.Challenge: challenge.begin,
    nodes.Fight: fight.begin,
    nodes.Enter: fight.enter,
    nodes.Stop: fight.stop,
}
