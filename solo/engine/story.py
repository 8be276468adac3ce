"""The nodes that tell the story and steer it."""

from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import Prose, happening
from solo.model.play import Play
from solo.script import nodes, places
from solo.script.expression import worked_out
from solo.script.nodes import Node
from solo.script.operators import bounded, number


@runs(nodes.Scene)
def enter(stage: Stage, scene: nodes.Scene) -> Play[Node]:
    world, name = stage.world, scene.place
    yield stage.checkpoint(name)
    world.visits[name] = world.visits.get(name, 0) + 1
    if scene.heading and name != world.scene and (not world.frames or _is_drawn(stage)):
        world.scene = name
        yield scene.heading
    return scene.next


def _is_drawn(stage: Stage) -> bool:
    """Whether the innermost call is that of a card."""
    frame = stage.world.frames[-1]
    return frame.kind == "call" and type(stage.adventure.places[frame.place]) is nodes.Draw


@runs(nodes.Say)
def say(stage: Stage, node: nodes.Say) -> Play[Node]:
    words = node.words
    prose = (
        (yield from stage.told(words, node.kind)) if words.holes else Prose(node.kind, words.text)
    )
    if prose.text or node.kind == "break":
        yield prose
    return node.next


@runs(nodes.Clue)
def clue(stage: Stage, node: nodes.Clue) -> Play[Node]:
    prose = yield from stage.told(node.words, "clue")
    text = prose.line().text
    if text and text not in stage.world.clues:
        bounded(text)
        stage.world.clues.append(text)
        yield prose
    return node.next


@runs(nodes.Advance)
def advance(stage: Stage, node: nodes.Advance) -> Play[Node]:
    stage.world.hero.rank += 1
    yield from stage.rules.grow(stage.world, stage.adventure.words)
    return node.next


@runs(nodes.Chapter)
def chapter(stage: Stage, node: nodes.Chapter) -> Play[Node]:
    yield (yield from stage.told(node.title, "chapter"))
    yield from stage.rules.advance(stage.world)
    return node.next


@runs(nodes.If)
def branch(stage: Stage, node: nodes.If) -> Node:
    return node.arm_taken(stage.world)


@runs(nodes.Once)
def once(stage: Stage, node: nodes.Once) -> Node:
    if node.place in stage.world.done:
        return node.next
    stage.world.done[node.place] = True
    return node.body


@runs(nodes.Roll)
def roll(stage: Stage, node: nodes.Roll) -> Play[Node]:
    if node.table:
        total, result = yield from stage.consult(
            node.table, secret=node.secret, purpose=node.purpose
        )
        if result.text:
            yield result
    else:
        why = f"roll for {node.purpose}" if node.purpose else "luck"
        total = number((yield from stage.roll(node.roll, "@roll", "unknown", node.secret, why)))
    for row in node.rows:
        if worked_out(row.low, stage.world) <= total <= worked_out(row.high, stage.world):
            return row.body
    return node.otherwise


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
        return (yield from _back_with_no_call(stage, node))
    if frames[-1].kind == "use":
        return (yield from stage.unless_out(nodes.Resume(node.where)))
    return (yield from stage.unless_out(stage.inside(frames.pop(), nodes.Followed).next))


def _back_with_no_call(stage: Stage, node: nodes.Return) -> Play[Node]:
    """An author who goes straight to a card or a called scene goes on as if it had been called."""
    from solo.script.callers import usual_caller

    if (caller := usual_caller(stage.adventure, node)) is None:
        cause = "@return has no @call before it" if node.written else "The scene ran off its end"
        raise Refusal(f"{cause}. It needs a jump or an @end here.", "runs-off-end")
    scene = stage.adventure.scenes[places.scene_of(caller.place)]
    words = 'You came straight to this scene, so the story goes on under "{}", in {}.'
    yield happening(words, caller.where.text, scene.name)
    return (yield from stage.unless_out(caller.next))
