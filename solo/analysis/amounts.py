"""Tells a player how much a script's amount with dice comes to, as the game now stands."""

from contextlib import suppress
from itertools import product
from math import prod

from solo.errors import Refusal
from solo.model.world import Character, World
from solo.script.expression import Expression
from solo.script.operators import PRODUCTS, SUMS, number
from solo.script.syntax.expressions import Chain, Constant, Signed, Thrown, Tree, walk

_MOST_THROWS_TRIED = 100


def in_words(amount: Expression, world: World[Character], middling: float) -> str:
    """Dice and a number where that is all it is, as in "d6+2"; or else "1 to 4", or "about 9"."""
    if _is_dice_notation(amount.tree):
        return amount.text
    # Some throw may make the amount fail, as by dividing by zero.
    with suppress(Refusal):
        if signs := _signs_of_dice(amount.tree):
            return _as_sum(amount, signs, world)
        if prod(len(dice.totals) for dice in amount.dice) <= _MOST_THROWS_TRIED:
            return _as_range(amount, world)
    return f"about {round(middling)}"


def _is_dice_notation(tree: Tree) -> bool:
    """Whether it has only dice, numbers and arithmetic, and so reads as in a rulebook."""
    match tree:
        case Thrown():
            return True
        case Constant(value):
            return type(value) is int
        case Chain(first, rest):
            return _is_dice_notation(first) and all(
                (mark in SUMS or mark in PRODUCTS) and _is_dice_notation(operand)
                for mark, operand in rest
            )
    return False


def _signs_of_dice(tree: Tree, sign: int = 1) -> list[int] | None:
    """1 for each group of dice that is added and -1 for each taken away, if that is all of them."""
    match tree:
        case Thrown():
            return [sign]
        case Signed(mark, operand):
            terms = [(mark, operand)]
        case Chain(first, rest) if all(mark in SUMS for mark, _ in rest):
            terms = [("+", first), *rest]
        case _:
            has_dice = any(isinstance(part, Thrown) for part in walk(tree))
            return None if has_dice else []
    signs = []
    for mark, term in terms:
        found = _signs_of_dice(term, -sign if mark == "-" else sign)
        if found is None:
            return None
        signs += found
    return signs


def _as_sum(amount: Expression, signs: list[int], world: World[Character]) -> str:
    groups = zip(signs, amount.dice, strict=True)
    dice = "".join(f"{'-' if sign < 0 else '+'}{group}" for sign, group in groups)
    constant = number(amount.evaluate(world, [0] * len(signs)))
    if not constant:
        return dice.removeprefix("+")
    if dice.startswith("-"):
        return f"{constant}{dice}"
    return f"{dice.removeprefix('+')}{constant:+}"


def _as_range(amount: Expression, world: World[Character]) -> str:
    throws = product(*[dice.totals for dice in amount.dice])
    results = [number(amount.evaluate(world, totals)) for totals in throws]
    least, most = min(results), max(results)
    return str(least) if least == most else f"{least} to {most}"
