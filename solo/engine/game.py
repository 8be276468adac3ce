"""A game from its start or from a checkpoint: the loop that runs one node after another."""

from collections.abc import Iterable
from types import GeneratorType

from solo import limits

# Importing a module enters its runners in the table.
from solo.engine import (  # noqa: F401
    belongings,
    challenge,
    checks,
    conditions,
    decks,
    fight,
    heroes,
    menus,
    staging,
    story,
    variables,
)
from solo.engine.runners import RUNNERS, runs
from solo.engine.stage import Stage
from solo.errors import Diagnostic, Refusal, ScriptError
from solo.model.events import Ending
from solo.model.play import Play
from solo.model.world import Character, Checkpoint, Stack, Value, World, stow
from solo.script import nodes, places
from solo.script.adventure import Adventure
from solo.script.nodes import Node


def begin(
    adventure: Adventure,
    hero: str | None = None,
    scene: str | None = None,
    settings: Iterable[tuple[str, Value]] = (),
    gear: Iterable[Stack] = (),
) -> Play[Ending]:
    """Play from the start, or from a scene. Without the key of a hero, the player picks one."""
    if adventure.guest:
        who = adventure.guest.hero.copy()
    elif hero:
        who = heroes.ready_made(adventure, hero)
    else:
        who = yield from heroes.choose_hero(adventure)
    world = heroes.new_world(adventure, who, scene)
    if adventure.guest:
        yield from heroes.welcome(adventure.guest, world)
    for name, value in settings:
        staging.set_variable(adventure, world, name, value)
    for stack in gear:
        stow(who.pack, stack.name, stack.count)
    return (yield from resume(adventure, world))


def restart(adventure: Adventure, world: World[Character]) -> Play[Ending]:
    """Play on from a world that no step of the game has led to, so that a save must keep it."""
    yield Checkpoint(world)
    return (yield from resume(adventure, world))


def resume(adventure: Adventure, world: World[Character], *, blind: bool = False) -> Play[Ending]:
    """Play on from a world as it stood at a checkpoint. The world is changed in place.

    A `blind` player gets the same options, which may lack their odds, detail and worth.
    """
    stage = Stage(adventure, world, blind=blind)
    node = stage.node_at(world.at)
    try:
        while type(node) is not nodes.End:
            stage.unprompted += 1
            if stage.unprompted > limits.STEPS_WITHOUT_PROMPT:
                raise _endless(stage)
            next_or_play = RUNNERS[type(node)](stage, node)
            # This runs for every node, and both `isinstance` and `cast` would show in a profile.
            if type(next_or_play) is GeneratorType:
                node = yield from next_or_play
            else:
                node = next_or_play  # type: ignore[assignment]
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


@runs(nodes.FreePrompt)
def _free_prompt(stage: Stage, node: nodes.FreePrompt) -> Play[Node]:
    """A game that has a script never loads the code of free play."""
    from solo.engine.free.prompt import take_a_command

    return take_a_command(stage, node)


@runs(nodes.Resume)
def _go_back(stage: Stage, _node: nodes.Resume) -> Play[Node]:
    """Take the next step of whatever the story is inside."""
    frame = stage.world.frames[-1]
    if frame.kind == "fight":
        return fight.step(stage, stage.inside(frame, nodes.Fight))
    if frame.kind == "challenge":
        return challenge.attempt(stage, frame)
    return belongings.finish_use(stage, frame)
