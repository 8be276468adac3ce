"""What a script's choice or an item would do, read from its lines without running them."""

from collections.abc import Iterator

from solo.errors import Refusal
from solo.model.grades import Grade
from solo.model.world import Character, World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.nodes import Node
from solo.script.options import ItemUse


def course(node: Node, world: World[Character], grade: Grade = Grade.SUCCESS) -> Iterator[Node]:
    """The nodes that run from one on, as far as can be foreseen, if the first check ends so."""
    checked = False
    while True:
        yield node
        match node:
            case nodes.Step():
                node = node.next
            case nodes.Jump() | nodes.Return() | nodes.Resume() | nodes.Stop() | nodes.End():
                return
            case nodes.If():
                open_arms = (body for condition, body in node.arms if condition.evaluate(world, ()))
                node = next(open_arms, node.otherwise)
            case nodes.Once():
                node = node.next if node.place in world.done else node.body
            case nodes.Check() if not checked:
                node, checked = node.branches[grade], True
            case nodes.Call() | nodes.Ask() | nodes.Shop():
                node = node.next
            case nodes.Roll() if not node.rows:
                node = node.otherwise
            case nodes.Draw() | nodes.Again():
                return
            case nodes.Check() | nodes.Roll() | nodes.Menu() | nodes.Challenge() | nodes.Fight():
                return
            case _:
                raise node.unknown()


def why_wasted(adventure: Adventure, use: ItemUse, world: World[Character]) -> str | None:
    """A sentence on why an item would now be spent for nothing, if it plainly would."""
    reason = None
    try:
        for node in course(adventure.body_of(use), world):
            if isinstance(node, nodes.Enter | nodes.Stop) and world.fight is None:
                return "That is of use only in a fight."
            if in_vain := _why_in_vain(adventure, node, world):
                reason = in_vain
            elif _has_effect(node):
                return None
    except Refusal:
        # A line that fails is reported by the engine, if the item is used.
        return None
    return reason


def patients(adventure: Adventure, world: World[Character]) -> list[Character]:
    """Those on whom an item's healing could be spent. In a fight, that may be an ally."""
    people = world.party if world.fight else [world.hero]
    return [who for who in people if adventure.rules.is_hurt(who)]


def _why_in_vain(adventure: Adventure, node: Node, world: World[Character]) -> str | None:
    if not isinstance(node, nodes.SystemCommand | nodes.Make):
        return None
    heals = isinstance(node, nodes.SystemCommand) and _only_heals(node)
    if node.who is None:
        return (
            "There is no wound for that to heal."
            if heals and not patients(adventure, world)
            else None
        )
    cast = adventure.vocabulary.cast
    named = cast.all_named(world, node.who)
    harms = isinstance(node, nodes.Make) or node.command.effect == "harms"
    if not named or (harms and all(map(adventure.rules.is_out, named))):
        return f"There is no {cast.name_of(node.who)} here to use that on."
    return None


def _only_heals(node: nodes.SystemCommand) -> bool:
    """A `@rest` may bring back more than health, unless its system can say how much is enough."""
    command = node.command
    return node.name == "heal" or (command.effect == "heals" and command.enough is not None)


def _has_effect(node: Node) -> bool:
    """Whether a line does more than describe the item's use and pay for it."""
    if isinstance(node, nodes.Transfer):
        return node.sign > 0
    return not isinstance(node, nodes.Say | nodes.If | nodes.Once | nodes.Resume | nodes.Return)
