"""A compiled expression. It is made of closures: nothing in a script is ever run as Python."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.world import Character, Value, World
from solo.script.syntax.expressions import Tree

Evaluate: TypeAlias = Callable[[World[Character], Sequence[int]], Value]
"""Gives a value from the world and from the totals of the expression's dice."""


class Expression(Struct, frozen=True):
    text: str
    tree: Tree
    evaluate: Evaluate
    dice: tuple[Dice, ...]
    """To be rolled beforehand, in order. `evaluate` is given their totals."""


def holds(condition: Expression | None, world: World[Character]) -> bool:
    return condition is None or bool(condition.evaluate(world, ()))
