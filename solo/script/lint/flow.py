"""Which scenes lead to which, judged from the script alone: any condition may go either way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from solo.script import nodes
from solo.script.nodes import Node, Scene

T = TypeVar("T")


class Exits(Struct):
    """The ways out of one scene."""

    live: set[Node]
    jumps: list[str] = []
    calls: list[str] = []
    runs_off: bool = False
    returns: bool = False
    """By a written `@return`."""
    ends: bool = False
    waits: bool = False
    """Whether it can come to a menu, a shop, a question, a challenge or a fight."""
    risky: bool = False
    """Whether the rules might put the hero out here."""
    deadly: bool = False
    """Whether the script plainly can: by harm, or by a fight with no `@lose`."""


def reachable(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> set[T]:
    found = set(starts)
    pending = list(found)
    while pending:
        for item in neighbours(pending.pop()):
            if item not in found:
                found.add(item)
                pending.append(item)
    return found


def live_nodes(scene: Scene) -> set[Node]:
    """The nodes of a scene that control can reach."""
    return reachable([scene.next], following)


def following(node: Node) -> list[Node]:
    # What is below a menu is live if the menu can have nothing to offer, but whether it ever does
    # is known only in play. So the end of the scene is not counted as reached that way.
    if (
        type(node) is nodes.Menu
        and (not _is_scene_end(node.next) or (node.repeats and _only_comes_round(node)))
        and all(map(_may_be_withheld, node.choices))
    ):
        return [*node.successors(), node.next]
    return node.successors()


def _only_comes_round(menu: nodes.Menu) -> bool:
    """Whether a menu that repeats has no way out but to be used up."""
    ahead = reachable(menu.successors(), lambda node: node.successors())
    return not any(isinstance(node, nodes.Jump | nodes.End | nodes.Return) for node in ahead)


def _may_be_withheld(choice: nodes.Choice) -> bool:
    is_a_spell = choice.check is not None and choice.check.needs_magic
    return bool(choice.once or choice.condition or choice.need or is_a_spell)


def _is_scene_end(node: Node) -> bool:
    return isinstance(node, nodes.Return) and not node.written


def exits(scene: Scene) -> Exits:
    found = Exits(live_nodes(scene))
    for node in found.live:
        # The commonest come first, since each case that fails takes time.
        match node:
            case nodes.Jump():
                found.jumps.append(node.scene)
            case nodes.Say() | nodes.Set():
                pass
            case nodes.Menu() | nodes.Ask() | nodes.Challenge() | nodes.Shop():
                found.waits = True
            case nodes.Call() | nodes.Draw():
                found.calls += node.scenes
            case nodes.Return(written=True):
                found.returns = True
            case nodes.Return():
                found.runs_off = True
            case nodes.End():
                found.ends = True
            case nodes.Fight():
                found.waits = True
                found.deadly |= "lose" not in node.branches
            case nodes.SystemCommand():
                found.risky |= node.command.effect != "heals"
                found.deadly |= node.command.effect == "harms" and node.who is None
            case nodes.Step() | nodes.If() | nodes.Once() | nodes.Roll() | nodes.Check():
                pass
            case nodes.Resume() | nodes.Again() | nodes.Stop() | nodes.Broken():
                pass
            case _:
                raise node.unknown()
    return found


def certain_target(scene: Scene) -> nodes.Call | nodes.Jump | None:
    """The call or jump that a scene comes to before anything can branch, wait or harm."""
    node = scene.next
    while isinstance(node, nodes.Say | nodes.Set | nodes.Transfer):
        node = node.next
    return node if isinstance(node, nodes.Call | nodes.Jump) else None


def entrances(scenes: Mapping[str, Exits]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """For any name, the scenes that jump to it, and those that call it."""
    jumping_to, calling = defaultdict(list), defaultdict(list)
    for name, found in scenes.items():
        for target in found.jumps:
            jumping_to[target].append(name)
        for target in found.calls:
            calling[target].append(name)
    return jumping_to, calling
