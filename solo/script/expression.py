"""A compiled expression. It is made of closures: nothing in a script is ever run as Python."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.world import Character, Value, World
from solo.script.operators import number
from solo.script.syntax.expressions import Tree

Evaluate: TypeAlias = Callable[[World[Character], Sequence[Value]], Value]
"""Gives a value from the world and from what the expression's dice and tables gave."""


class Expression(Struct, frozen=True):
    text: str
    tree: Tree
    evaluate: Evaluate
    dice: tuple[Dice, ...]
    """To be rolled beforehand, in order. `evaluate` is given their totals."""
    tables: tuple[str, ...] = ()
    """The keys of those to be rolled on after the dice. Their results follow the totals."""


Number: TypeAlias = int | Expression
"""A number as a command has it: written out, or to be worked out when it is needed."""


def worked_out(amount: Number, world: World[Character]) -> int:
    return amount if isinstance(amount, int) else number(amount.evaluate(world, ()))


def holds(condition: Expression | None, world: World[Character]) -> bool:
    return condition is None or bool(condition.evaluate(world, ()))
