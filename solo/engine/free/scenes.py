"""The frame of a story: its title, its scenes and its end."""

from functools import partial
from typing import cast, get_args

from solo.dice.notation import Dice
from solo.engine.free import fights, tables
from solo.engine.free.plans import Plan, Told, notebook_of, plan
from solo.engine.stage import Stage
from solo.errors import Refusal, Where
from solo.model.events import Ending, EndingKind, Heading
from solo.model.play import Play, nothing
from solo.script import nodes, places
from solo.script.nodes import Node
from solo.text.lines import line
from solo.text.names import key, unquoted

_OPENING = tables.inquiry(Dice(1, 6), "scene", "On 3 or more it goes as you expect")


def read_scene(stage: Stage, text: str) -> Plan:
    if not text:
        raise Refusal('Give the scene a name, like "scene The ford".')
    return plan(partial(_open, stage, text))


def _open(stage: Stage, title: str) -> Play[None]:
    world = stage.world
    notebook_of(world).scene = title
    # What the rules allow once at a place in the story, they allow once in a scene.
    world.done = {place: True for place in world.done if places.scene_of(place) != places.FREE}
    yield Heading(title)
    face = yield from _OPENING.throw()
    if face == 1:
        yield from tables.show_built_in("interruption", "Before it can begin")
    elif face == 2:
        yield from tables.show_built_in("feature", "One thing is not as you expected")
    else:
        yield Told(line("answer", "It goes as you expected."))


def read_title(stage: Stage, text: str) -> Plan:
    return plan(partial(_entitle, stage, _as_a_title(text, "title The Salt Road")))


def _entitle(stage: Stage, title: str) -> Play[None]:
    notebook_of(stage.world).title = title
    yield from nothing()


def read_end(stage: Stage, text: str) -> Plan:
    """Read "end", "end Home at last" or, as a script has it, "end lose: Eaten"."""
    if key(text) in ("fight", "challenge"):
        raise Refusal(f'end is for the whole story. Type "{key(text)} close".')
    word, colon, rest = text.partition(":")
    kind: EndingKind = "win"
    if key(word) in get_args(EndingKind):
        kind, text = cast("EndingKind", key(word)), rest.strip()
    if text and not (colon and text == rest.strip()):
        text = _as_a_title(text, "end Home at last")
    notebook = notebook_of(stage.world)
    title = text or notebook.title or notebook.scene or "For now"
    return plan(partial(_finish, stage, Ending(kind, title)))


def _finish(stage: Stage, ending: Ending) -> Play[Node]:
    yield from fights.leave_any_fight(stage)
    return nodes.End(Where("", 0, ""), ending)


def _as_a_title(text: str, example: str) -> str:
    """In "end of the road" and "title or no title" there is none."""
    if not unquoted(text) or text[0].islower():
        raise Refusal(f'A title starts with a capital, like "{example}".')
    return unquoted(text)
