"""The table of what runs each kind of node."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar, cast

from solo.engine.stage import Stage
from solo.model.play import Play
from solo.script.nodes import Node

N = TypeVar("N", bound=Node)
Next = TypeVar("Next", bound=Node | Play[Node])

Runner: TypeAlias = Callable[[Stage, Node], Node | Play[Node]]
"""Gives the node that follows. One with nothing to say or ask need not be a generator."""

RUNNERS: dict[type[Node], Runner] = {}


def runs(kind: type[N]) -> Callable[[Callable[[Stage, N], Next]], Callable[[Stage, N], Next]]:
    """Make a function the runner of a kind of node."""

    def enter(runner: Callable[[Stage, N], Next]) -> Callable[[Stage, N], Next]:
        RUNNERS[kind] = cast("Runner", runner)
        return runner

    return enter
