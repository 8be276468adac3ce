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
    """The nodes that run from one on, as far as can be foreseen, if the first check ends so.

    Those that only speak or steer are left out.
    """
    checked = False
    while True:
        # These are most of any script, and `match` is slow to say no of a struct.
        if type(node) is nodes.Say:
            node = node.next
            continue
        if type(node) is nodes.If:
            node = node.arm_taken(world)
            continue
        if type(node) is nodes.Resume or type(node) is nodes.Return:
            return
        if type(node) is nodes.Once:
            node = node.next if node.place in world.done else node.body
            continue
        yield node
        match node:
            case nodes.Step():
                node = node.next
            case nodes.Check() if not checked:
                node, checked = node.branches[grade], True
            case nodes.Jump() | nodes.Stop() | nodes.End() | nodes.Draw() | nodes.Again():
                return
            case nodes.Call() | nodes.Ask() | nodes.Shop():
                node = node.next
            case nodes.Roll() if not node.rows:
                node = node.otherwise
            case nodes.Check() | nodes.Roll() | nodes.Menu() | nodes.Challenge() | nodes.Fight():
                return
            case _:
                raise node.unknown()


def why_wasted(adventure: Adventure, use: ItemUse, world: World[Character]) -> str | None:
    """A sentence on why an item would now be spent for nothing, if it plainly would."""
    reason = None
    try:
        for node in course(adventure.body_of(use), world):
            if world.fight is None and type(node) in (nodes.Enter, nodes.Stop):
                return "That is of use only in a fight."
            if in_vain := _why_in_vain(adventure, node, world):
                reason = in_vain
            elif not _only_pays(node):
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
    if not isinstance(node, (nodes.SystemCommand, nodes.Make)):
        return None
    heals = isinstance(node, nodes.SystemCommand) and _only_heals(node)
    if node.who is None:
        if heals and not patients(adventure, world):
            return "There is no wound for that to heal."
        return None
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


def _only_pays(node: Node) -> bool:
    return type(node) is nodes.Transfer and node.sign < 0
