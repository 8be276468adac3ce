"""The prompt of free play, which takes a command in place of a choice."""

from functools import lru_cache, partial

from solo.engine import menus
from solo.engine.free import commands, contests
from solo.engine.free.deeds import Deed
from solo.engine.stage import Stage
from solo.model.notebook import Notebook
from solo.model.options import Action
from solo.model.play import Play
from solo.model.requests import TYPED_COMMAND, Ask, Choose
from solo.script import nodes
from solo.script.nodes import Node
from solo.script.options import ItemUse


def take_a_command(stage: Stage, node: nodes.FreePrompt) -> Play[Node]:
    world = stage.world
    world.notebook = world.notebook or Notebook()
    yield from contests.close_if_settled(stage)
    yield stage.checkpoint(node.place)
    # A line is read to see that it fits, to tell of it and to play it, all in the same world.
    read = lru_cache(maxsize=1)(partial(commands.read, stage))
    ask = Ask(TYPED_COMMAND, "", read, kind="story")
    answer = yield Choose("", (), "story", menus.extras(stage), instead=ask)
    if isinstance(answer, ItemUse):
        return stage.follow(answer)
    if isinstance(answer, Action):
        return (yield from stage.act(answer, node))
    assert isinstance(answer, Deed)
    stage.unprompted = 0
    following = yield from answer.play()
    return (yield from stage.unless_out(following or node))
