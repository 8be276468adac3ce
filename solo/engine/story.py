"""The nodes that tell the story and steer it."""

import re

from solo.engine import challenge
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import Prose, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.requests import Ask, choose
from solo.model.world import Value
from solo.script import nodes
from solo.script.nodes import Node
from solo.script.operators import bounded, number
from solo.script.options import ItemUse, ScriptChoice
from solo.script.vocabulary import TRACKS
from solo.text.figures import in_ascii
from solo.text.names import key


@runs(nodes.Scene)
def enter(stage: Stage, scene: nodes.Scene) -> Play[Node]:
    world, name = stage.world, scene.place
    yield stage.checkpoint(name)
    world.visits[name] = world.visits.get(name, 0) + 1
    if scene.heading and name != world.scene and not world.frames:
        world.scene = name
        yield scene.heading
    return scene.next


@runs(nodes.Say)
def say(stage: Stage, node: nodes.Say) -> Play[Node]:
    words = node.words
    yield words.prose(node.kind, stage.world) if words.holes else Prose(node.kind, words.text)
    return node.next


@runs(nodes.Chapter)
def chapter(stage: Stage, node: nodes.Chapter) -> Play[Node]:
    yield node.title.prose("chapter", stage.world)
    yield from stage.rules.advance(stage.world)
    return node.next


@runs(nodes.Menu)
def menu(stage: Stage, node: nodes.Menu) -> Play[Node]:
    # The place is set first, so that the odds are not taken for those of a fight's own menu.
    checkpoint = stage.checkpoint(node.place)
    options = stage.offered(node.choices)
    if not options:
        return node.next
    yield checkpoint
    extras = _extras(stage) if stage.may_use_items else ()
    option: ScriptChoice | ItemUse | Action = yield from choose("", options, "story", extras)
    if isinstance(option, (ScriptChoice, ItemUse)):
        return stage.follow(option)
    stage.unprompted = 0
    yield from option.play()
    return (yield from stage.unless_out(node))


def _extras(stage: Stage) -> list[ItemUse | Action]:
    """What `use` can name. Of an item and a spell with one name, it means the author's item."""
    extras: list[ItemUse | Action] = [*stage.usable()]
    for remedy in stage.rules.remedies(stage.world):
        if all(key(remedy.label) != key(item.label) for item in extras):
            extras.append(remedy)
    return extras


@runs(nodes.Ask)
def ask(stage: Stage, node: nodes.Ask) -> Play[Node]:
    yield stage.checkpoint(node.place)
    only_numbers = stage.adventure.vocabulary.is_number(stage.world, node.name)
    read = _typed_number if only_numbers else _typed_value
    answer = yield from Ask(node.name, node.words.plain(stage.world), read, kind="story").answer()
    node.assign(stage.world, answer)
    stage.unprompted = 0
    return node.next


def _typed_value(text: str) -> Value:
    """A typed whole number is a number, so that a script can do sums with it."""
    digits = in_ascii(text)
    return int(digits) if re.fullmatch("0|-?[1-9][0-9]{0,14}", digits) else bounded(text)


def _typed_number(text: str) -> int:
    if isinstance(value := _typed_value(text), str):
        raise Refusal("Type a whole number, in digits.")
    return value


@runs(nodes.Set)
def assign(stage: Stage, node: nodes.Set) -> Node | Play[Node]:
    if node.value.dice or node.name in TRACKS or node.name in stage.rules.writers:
        return _assign_aloud(stage, node)
    node.apply(stage.world, node.value.evaluate(stage.world, ()))
    return node.next


def _assign_aloud(stage: Stage, node: nodes.Set) -> Play[Node]:
    world, name = stage.world, node.name
    value = yield from stage.roll(node.value, name, "unknown")
    before = node.read(world, ())
    node.apply(world, value)
    after = node.read(world, ())
    if name in TRACKS and (frame := world.challenge):
        yield from challenge.announce(stage, frame, progress=name == "progress")
    elif name in stage.rules.writers and after != before and not isinstance(after, bool):
        yield note("Your {} goes from {} to {}.", name, before, after)
    return node.next


@runs(nodes.If)
def branch(stage: Stage, node: nodes.If) -> Node:
    for condition, body in node.arms:
        if condition.evaluate(stage.world, ()):
            return body
    return node.otherwise


@runs(nodes.Once)
def once(stage: Stage, node: nodes.Once) -> Node:
    if node.place in stage.world.done:
        return node.next
    stage.world.done[node.place] = True
    return node.body


@runs(nodes.Roll)
def roll(stage: Stage, node: nodes.Roll) -> Play[Node]:
    total = number((yield from stage.roll(node.roll, "@roll", "unknown", node.secret, why="luck")))
    return next((row.body for row in node.rows if row.low <= total <= row.high), node.otherwise)


@runs(nodes.Jump)
def jump(stage: Stage, node: nodes.Jump) -> Node | Play[Node]:
    scene = stage.adventure.scenes[node.scene]
    return _break_out(stage, scene) if stage.world.frames else scene


def _break_out(stage: Stage, scene: nodes.Scene) -> Play[Node]:
    """Leave any fight, challenge or use of an item, but keep the way back from a call."""
    yield from stage.unwind(lambda frame: frame.kind == "call")
    return (yield from stage.unless_out(scene))


@runs(nodes.Call)
def call(stage: Stage, node: nodes.Call) -> Node:
    stage.push("call", node.place)
    return stage.adventure.scenes[node.scene]


@runs(nodes.Return)
def come_back(stage: Stage, node: nodes.Return) -> Play[Node]:
    frames = stage.world.frames
    yield from stage.unwind(lambda frame: frame.kind in ("call", "use"))
    if not frames:
        cause = "@return has no @call before it" if node.written else "The scene ran off its end"
        raise Refusal(f"{cause}. It needs a jump or an @end here.", "runs-off-end")
    if frames[-1].kind == "use":
        return (yield from stage.unless_out(nodes.Resume(node.where)))
    return (yield from stage.unless_out(stage.inside(frames.pop(), nodes.Call).next))
