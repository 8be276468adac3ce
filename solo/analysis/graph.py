"""An adventure as a graph: a box for each scene and ending, and an arrow for each way between."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Literal, TypeAlias

from msgspec import Struct

from solo.engine.stage import STOCK_DEFEAT
from solo.model.events import Ending
from solo.model.odds import Grade
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.lint import flow
from solo.script.nodes import Node

Look = Literal["scene", "check", "fight", "item", "win", "lose", "draw"]
Way: TypeAlias = tuple[str, ...]
"""The choices and branches that lead to a line from the top of its scene."""


class Box(Struct, frozen=True):
    id: str
    look: Look
    lines: tuple[str, ...]
    """The name, and then the checks, challenges and fights."""


class Arrow(Struct, frozen=True):
    start: str
    end: str
    label: str
    dashed: bool
    """For a call, and for the way to defeat."""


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
        here, ways = ids[passage.place], _ways(passage)
        exits = dict.fromkeys(_exits(adventure, ways))
        is_item = passage.place not in adventure.scenes
        if is_item and not exits:
            continue
        found.boxes.append(_box(here, passage.name, ways, is_item))
        for target, label, dashed in exits:
            if isinstance(target, Ending):
                there = endings.setdefault(target, f"e{len(endings) + 1}")
            else:
                there = ids[target]
            found.arrows.append(Arrow(here, there, label, dashed))
    found.boxes += [Box(id, end.kind, (end.title, f"({end.kind})")) for end, id in endings.items()]
    return found


def _box(id: str, name: str, ways: Mapping[Node, Way], is_item: bool) -> Box:
    trials = [
        node for node in ways if isinstance(node, nodes.Check | nodes.Challenge | nodes.Fight)
    ]
    marks = dict.fromkeys(map(_mark, trials))
    look: Look = "item" if is_item else "check" if trials else "scene"
    if any(isinstance(node, nodes.Fight) for node in trials):
        look = "fight"
    return Box(id, look, (f"Use {name}" if is_item else name, *marks))


def _mark(node: Node) -> str:
    text = node.where.text.removeprefix("@")
    return text.partition(",")[0] if isinstance(node, nodes.Check) else text


def _exits(
    adventure: Adventure, ways: Mapping[Node, Way]
) -> Iterator[tuple[str | Ending, str, bool]]:
    for node, way in ways.items():
        label = " / ".join(way)
        if isinstance(node, nodes.Jump | nodes.Call):
            yield node.scene, label, isinstance(node, nodes.Call)
        elif isinstance(node, nodes.End):
            yield node.ending, label, False
        elif isinstance(node, nodes.Fight) and "lose" not in node.branches:
            yield adventure.defeat or STOCK_DEFEAT, "lose", True


def _ways(passage: nodes.Scene) -> dict[Node, Way]:
    """The way to each line that can run. Where several meet, it is the part that they share."""
    ways: dict[Node, Way] = {passage.next: ()}
    # Control only goes down the page, so each line is settled before those that follow it.
    lines = passage.nodes[::-1]
    for node in lines:
        if (way := ways.get(node)) is None:
            continue
        labelled = list(_forks(node))
        named = {after for after, _ in labelled}
        steps: list[tuple[Node, Way]] = [(after, (*way, label)) for after, label in labelled]
        steps += [(after, way) for after in flow.following(node) if after not in named]
        for after, longer in steps:
            pairs = zip(ways.get(after, longer), longer, strict=False)
            ways[after] = tuple([one for one, _ in takewhile(lambda two: two[0] == two[1], pairs)])
    return {node: ways[node] for node in lines if node in ways}


def _forks(node: Node) -> Iterator[tuple[Node, str]]:
    if isinstance(node, nodes.Menu | nodes.Challenge | nodes.Fight):
        yield from ((choice.body, choice.label.outline) for choice in node.choices)
    match node:
        case nodes.Check():
            plain = Grade.SUCCESS, Grade.FAILURE
            usual = [node.branches[grade] for grade in plain]
            yield from (
                (b, g.value) for g, b in node.branches.items() if g in plain or b not in usual
            )
        case nodes.Challenge():
            yield from ((node.success, "success"), (node.failure, "failure"))
        case nodes.Fight():
            yield from ((body, result) for result, body in node.branches.items())
        case nodes.If():
            yield from ((body, f"if {condition.text}") for condition, body in node.arms)
        case nodes.Roll():
            for row in node.rows:
                yield row.body, f"on {row.low}" + f"-{row.high}" * (row.high > row.low)
