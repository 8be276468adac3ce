"""The nodes that set a variable, and telling the player of those that they can see."""

from solo.engine import challenge
from solo.engine.rolling import as_value
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import note
from solo.model.play import Play
from solo.model.requests import Ask
from solo.model.world import Value
from solo.script import nodes
from solo.script.adventure import Shown
from solo.script.nodes import Node
from solo.script.vocabulary import TRACKS


@runs(nodes.Ask)
def ask(stage: Stage, node: nodes.Ask) -> Play[Node]:
    world = stage.world
    yield stage.checkpoint(node.place)
    only_numbers = stage.adventure.vocabulary.is_number(world, node.name)
    read = _typed_number if only_numbers else as_value
    answer = yield from Ask(node.name, node.words.spoken(world), read, kind="story").answer()
    shown = stage.adventure.shown.get(node.name)
    before = shown.read(world, ()) if shown else 0
    node.assign(world, answer)
    stage.unprompted = 0
    if shown:
        yield from tell_change(shown, before, shown.read(world, ()))
    return node.next


def _typed_number(text: str) -> int:
    if isinstance(value := as_value(text), str):
        raise Refusal("Type a whole number, in digits.")
    return value


@runs(nodes.Set)
def assign(stage: Stage, node: nodes.Set) -> Node | Play[Node]:
    if node.value.dice or node.value.tables or node.name in stage.told_of:
        return _assign_aloud(stage, node)
    node.apply(stage.world, node.value.evaluate(stage.world, ()))
    return node.next


def _assign_aloud(stage: Stage, node: nodes.Set) -> Play[Node]:
    world, name = stage.world, node.name
    value = yield from stage.roll(node.value, name, "unknown", node.secret)
    before = node.read(world, ())
    node.apply(world, value)
    after = node.read(world, ())
    if name in TRACKS and (frame := world.challenge):
        yield from challenge.announce(stage, frame, progress=name == "progress")
    elif shown := stage.adventure.shown.get(name):
        yield from tell_change(shown, before, after)
    elif name in stage.rules.writers and after != before and not isinstance(after, bool):
        yield note("Your {} goes from {} to {}.", name, before, after)
    return node.next


def tell_change(shown: Shown, before: Value, after: Value) -> Play[None]:
    if after == before:
        return
    is_a_count = type(before) is int and type(after) is int
    step = f" ({int(after) - int(before):+})" if is_a_count else ""
    yield note("{}: {}{}.", shown.label, shown.worded(after), step)
