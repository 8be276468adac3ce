"""An adventure as a graph: a box for each scene and ending, and an arrow for each way between."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Literal, TypeAlias

from msgspec import Struct

from solo.engine.stage import STOCK_DEFEAT
from solo.model.events import Ending
from solo.model.grades import Grade
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.lint import flow
from solo.script.nodes import Node
from solo.script.syntax.statements import ARROW

Look = Literal["scene", "check", "fight", "item", "win", "lose", "draw"]
Route: TypeAlias = tuple[str, ...]
"""The choices and branches that lead to a line from the top of its scene."""


class Box(Struct, frozen=True):
    id: str
    look: Look
    lines: tuple[str, ...]
    """The name, and then the checks, challenges, fights, shops and tables."""


class Arrow(Struct, frozen=True):
    start: str
    end: str
    label: str
    dashed: bool
    """For a call or a draw, and for the way to defeat."""


class Graph(Struct):
    title: str
    start: str
    boxes: list[Box] = []
    arrows: list[Arrow] = []


def graph(adventure: Adventure) -> Graph:
    ids = {passage.place: f"s{n}" for n, passage in enumerate(adventure.passages, 1)}
    found = Graph(adventure.cover.title, ids[adventure.start])
    endings: dict[Ending, str] = {}
    for passage in adventure.passages:
        here, routes = ids[passage.place], _routes(passage)
        exits = dict.fromkeys(_exits(adventure, routes))
        is_item = passage.place not in adventure.scenes
        if is_item and not exits:
            continue
        found.boxes.append(_box(here, _title(adventure, passage), routes, is_item))
        for target, label, dashed in exits:
            if isinstance(target, Ending):
                there = endings.setdefault(target, f"e{len(endings) + 1}")
            else:
                there = ids[target]
            found.arrows.append(Arrow(here, there, label, dashed))
    found.boxes += [Box(id, end.kind, (end.title, f"({end.kind})")) for end, id in endings.items()]
    return found


def _title(adventure: Adventure, passage: nodes.Scene) -> str:
    is_use = any(item.use is passage for item in adventure.items.values())
    return f"Use {passage.name}" if is_use else passage.name


def _box(id: str, name: str, routes: Mapping[Node, Route], is_item: bool) -> Box:
    trials = [
        node for node in routes if isinstance(node, nodes.Check | nodes.Challenge | nodes.Fight)
    ]
    marks = dict.fromkeys(_mark(node) for node in routes if node in trials or _is_listed(node))
    look: Look = "item" if is_item else "check" if trials else "scene"
    if any(isinstance(node, nodes.Fight) for node in trials):
        look = "fight"
    return Box(id, look, (name, *marks))


def _is_listed(node: Node) -> bool:
    """Whether a line that is no trial is worth naming in its scene's box."""
    return isinstance(node, nodes.Shop) or (isinstance(node, nodes.Roll) and node.table is not None)


def _mark(node: Node) -> str:
    text = node.where.text.removeprefix("@")
    return text.partition(",")[0] if isinstance(node, nodes.Check) else text


def _exits(
    adventure: Adventure, routes: Mapping[Node, Route]
) -> Iterator[tuple[str | Ending, str, bool]]:
    for node, route in routes.items():
        label = " / ".join(route)
        if isinstance(node, nodes.Jump | nodes.Call):
            yield node.scene, label, isinstance(node, nodes.Call)
        elif isinstance(node, nodes.Draw):
            for card in node.cards:
                condition = f" if {card.condition.text}" if card.condition else ""
                yield card.scene, " / ".join([*route, f"draw{condition}"]), True
        elif isinstance(node, nodes.End):
            yield node.ending, label, False
        elif isinstance(node, nodes.Fight) and "lose" not in node.branches:
            yield adventure.defeat or STOCK_DEFEAT, "lose", True


def _routes(passage: nodes.Scene) -> dict[Node, Route]:
    """The way to each line that can run. Where several meet, it is the part that they share."""
    routes: dict[Node, Route] = {passage.next: ()}
    # Control only goes down the page, so each line is settled before those that follow it.
    lines = passage.nodes[::-1]
    for node in lines:
        if (route := routes.get(node)) is None:
            continue
        labelled = list(_forks(node))
        named = {after for after, _ in labelled}
        onward = [(after, (*route, label)) for after, label in labelled]
        unlabelled = [(after, route) for after in flow.following(node) if after not in named]
        for after, longer in (*onward, *unlabelled):
            routes[after] = _shared(routes.get(after, longer), longer)
    return {node: routes[node] for node in lines if node in routes}


def _shared(one: Route, other: Route) -> Route:
    """The labels with which two routes both begin."""
    pairs = zip(one, other, strict=False)
    return tuple([label for label, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)])


def _forks(node: Node) -> Iterator[tuple[Node, str]]:
    """The ways on from a node that deserve a label."""
    if isinstance(node, nodes.Menu | nodes.Challenge | nodes.Fight):
        for choice in node.choices:
            yield choice.body, choice.label.outline
    match node:
        case nodes.Check():
            plain = Grade.SUCCESS, Grade.FAILURE
            usual = [node.branches[grade] for grade in plain]
            for grade, body in node.branches.items():
                if grade in plain or body not in usual:
                    yield body, grade.value
        case nodes.Challenge():
            yield node.success, "success"
            yield node.failure, "failure"
        case nodes.Fight():
            for result, body in node.branches.items():
                yield body, result
        case nodes.If():
            for condition, body in node.arms:
                yield body, f"if {condition.text}"
        case nodes.Roll():
            for row in node.rows:
                yield row.body, ARROW.split(row.where.text)[0].removeprefix("@").strip()
        case nodes.Draw():
            if node.otherwise is not node.next:
                yield node.otherwise, "no card"
        case nodes.Menu() | nodes.Once():
            pass
        case _ if len(node.successors()) > 1:
            raise node.unknown()
