"""What a script's choice or an item would do, read from its lines without running them."""

from collections.abc import Iterator

from solo.errors import Refusal
from solo.model.grades import Grade
from solo.model.options import Option
from solo.model.world import Character, World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.nodes import Node
from solo.script.options import ItemUse, ScriptChoice


def hoped_for(adventure: Adventure, option: Option, world: World[Character]) -> Iterator[Node]:
    """The nodes that an option runs, as far as they can be foreseen."""
    if not isinstance(option, ScriptChoice | ItemUse):
        return
    opening = adventure.choices[option.place].check if isinstance(option, ScriptChoice) else None
    node = adventure.body_of(option)
    while True:
        yield node
        match node:
            case nodes.If():
                open_arms = (body for condition, body in node.arms if condition.evaluate(world, ()))
                node = next(open_arms, node.otherwise)
            case nodes.Once():
                node = node.next if node.place in world.done else node.body
            case nodes.Check() if node is opening:
                node = node.branches[Grade.SUCCESS]
            case nodes.Step() | nodes.Call() | nodes.Ask():
                node = node.next
            case nodes.Check() | nodes.Roll() | nodes.Menu() | nodes.Challenge() | nodes.Fight():
                return
            case nodes.Jump() | nodes.Return() | nodes.Resume() | nodes.Stop() | nodes.End():
                return
            case _:
                raise node.unknown()


def why_wasted(adventure: Adventure, use: ItemUse, world: World[Character]) -> str | None:
    """A sentence on why an item would now be spent for nothing, if it plainly would."""
    reason = None
    try:
        for node in hoped_for(adventure, use, world):
            if isinstance(node, nodes.Enter | nodes.Stop) and world.fight is None:
                return "That is of use only in a fight."
            if isinstance(node, nodes.SystemCommand) and _lacks_target(adventure, node, world):
                reason = f"There is no {adventure.cast[node.who or ''].name} here to use that on."
            elif _has_effect(node):
                return None
    except Refusal:
        # A line that fails is reported by the engine, if the item is used.
        return None
    return reason


def _lacks_target(adventure: Adventure, node: nodes.SystemCommand, world: World[Character]) -> bool:
    if node.who is None:
        return False
    who = adventure.vocabulary.named(world, node.who)
    return who is None or (node.command.effect == "harms" and adventure.rules.is_out(who))


def _has_effect(node: Node) -> bool:
    """Whether a line does more than describe the item's use and pay for it."""
    if isinstance(node, nodes.Transfer):
        return node.sign > 0
    return not isinstance(node, nodes.Say | nodes.If | nodes.Once | nodes.Resume | nodes.Return)
