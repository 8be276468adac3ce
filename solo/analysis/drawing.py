"""Writes a graph in Mermaid's language or in Graphviz's DOT."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from solo.analysis.graph import Graph, Look

_FILLS: dict[Look, str] = {
    "scene": "#ffffff",
    "check": "#dbeafe",
    "fight": "#fed7aa",
    "item": "#ede9fe",
    "win": "#bbf7d0",
    "lose": "#fecaca",
    "draw": "#fef9c3",
}
# Shape says the same as colour: Mermaid's brackets, and then Graphviz's name.
_ENDING = ("([", "])", "ellipse")
_SHAPES: dict[Look, tuple[str, str, str]] = {
    "scene": ("[", "]", "box"),
    "check": ("[[", "]]", "component"),
    "fight": ("{{", "}}", "octagon"),
    "item": (">", "]", "note"),
    "win": _ENDING,
    "lose": _ENDING,
    "draw": _ENDING,
}
_MERMAID_MARK = re.compile(r"""["#$%&*:;<>\\_`|~{}\[\]=@]""")


def mermaid(graph: Graph) -> Iterator[str]:
    def quoted(lines: Iterable[str]) -> str:
        safe = [_MERMAID_MARK.sub(lambda mark: f"#{ord(mark[0])};", line) for line in lines]
        return f'"{"<br>".join(safe)}"'

    yield "flowchart TD"
    yield f"  start((start)) --> {graph.start}"
    for box in graph.boxes:
        opening, closing, _ = _SHAPES[box.look]
        yield f"  {box.id}{opening}{quoted(box.lines)}{closing}:::{box.look}"
    for arrow in graph.arrows:
        label = f"|{quoted(_wrapped(arrow.label))}|" if arrow.label else ""
        yield f"  {arrow.start} {'-.->' if arrow.dashed else '-->'}{label} {arrow.end}"
    for look, fill in _FILLS.items():
        yield f"  classDef {look} fill:{fill},color:#000000"


def dot(graph: Graph) -> Iterator[str]:
    def quoted(lines: Iterable[str]) -> str:
        safe = [re.sub(r'["\\]', r"\\\g<0>", line).replace("&", "&amp;") for line in lines]
        return '"' + r"\n".join(safe) + '"'

    yield f"digraph {quoted([graph.title])} {{"
    yield "  node [style=filled];"
    yield "  start [shape=point];"
    yield f"  start -> {graph.start};"
    for box in graph.boxes:
        look = f'shape={_SHAPES[box.look][2]}, fillcolor="{_FILLS[box.look]}"'
        yield f"  {box.id} [label={quoted(box.lines)}, {look}];"
    for arrow in graph.arrows:
        style = ", style=dashed" if arrow.dashed else ""
        yield f"  {arrow.start} -> {arrow.end} [label={quoted(_wrapped(arrow.label))}{style}];"
    yield "}"


def _wrapped(label: str) -> list[str]:
    return textwrap.wrap(label, 28, max_lines=3, placeholder="...") if len(label) > 28 else [label]


FORMATS = {"mermaid": mermaid, "dot": dot}
