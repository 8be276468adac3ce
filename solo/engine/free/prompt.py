"""The prompts of free play, which take a command in place of a choice: its own, and a fight's."""

from functools import lru_cache, partial

from msgspec.structs import replace

from solo.engine import menus
from solo.engine.free import challenges, commands
from solo.engine.free.plans import Plan
from solo.engine.stage import Stage
from solo.model.notebook import Notebook
from solo.model.options import Action, Option
from solo.model.play import Play
from solo.model.requests import TYPED_COMMAND, Ask, Choose
from solo.script import free, nodes
from solo.script.nodes import Node
from solo.script.options import ItemUse


def take_a_command(stage: Stage, node: nodes.FreePrompt) -> Play[Node]:
    world = stage.world
    if world.fight:
        # Every command leads back here, and one that was typed in a fight goes on with that.
        return nodes.Resume(node.where)
    world.notebook = world.notebook or Notebook()
    yield from challenges.close_if_settled(stage)
    yield stage.checkpoint(node.place)
    answer = yield Choose("", (), "story", menus.extras(stage), instead=_ask_for_a_command(stage))
    if isinstance(answer, ItemUse):
        return stage.follow(answer)
    if isinstance(answer, Action):
        return (yield from stage.act(answer, node))
    assert isinstance(answer, Plan)
    stage.unprompted = 0
    following = yield from answer.play()
    return (yield from stage.unless_out(following or node))


def choose_in_a_fight(stage: Stage, menu: Choose) -> Play[Option | Node]:
    """Give the option that is taken; or play a command, and give the node that follows it."""
    answer = yield replace(menu, instead=_ask_for_a_command(stage))
    if not isinstance(answer, Plan):
        assert isinstance(answer, Option)
        return answer
    return (yield from answer.play()) or stage.adventure.places[free.PROMPT]


def _ask_for_a_command(stage: Stage) -> Ask[Plan]:
    # A line is read to see that it fits, to tell of it and to play it, all in the same world.
    read = lru_cache(maxsize=1)(partial(commands.read, stage))
    return Ask(TYPED_COMMAND, "", read, kind="story")
