"""What the operators of an expression do, within the limits on numbers and texts."""

import operator
from collections.abc import Callable

from solo import limits
from solo.errors import Refusal
from solo.model.world import Value
from solo.text.names import key

Operator = Callable[[Value, Value], Value]


def shown(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def number(value: Value) -> int:
    if isinstance(value, str):
        raise Refusal(f'A number is needed here, and "{value[:40]}" is text.', "bad-value")
    return int(value)


def bounded(value: Value) -> Value:
    if isinstance(value, str):
        if len(value) > limits.TEXT:
            raise Refusal(f"A text has at most {limits.TEXT:,} characters.", "limit")
    elif not -limits.NUMBER <= value <= limits.NUMBER:
        raise Refusal("A number may not go past 10^15.", "limit")
    return value


def _add(left: Value, right: Value) -> Value:
    if isinstance(left, str) or isinstance(right, str):
        return bounded(shown(left) + shown(right))
    return bounded(left + right)


def _divide(left: int, right: int) -> int:
    if not right:
        raise Refusal("This divides by zero.", "bad-value")
    return left // right


def _remainder(left: int, right: int) -> int:
    return left - right * _divide(left, right)


def _equal(left: Value, right: Value) -> bool:
    if isinstance(left, str) or isinstance(right, str):
        return key(shown(left)) == key(shown(right))
    return left == right


def _on_numbers(apply: Callable[[int, int], int]) -> Operator:
    return lambda left, right: bounded(apply(number(left), number(right)))


def _ordering(compare: Callable[[int, int], bool]) -> Operator:
    """A text is neither more nor less than anything, so a script can test a typed number."""
    return lambda left, right: (
        not (isinstance(left, str) or isinstance(right, str)) and compare(left, right)
    )


COMPARISONS: dict[str, Operator] = {
    "=": _equal,
    "==": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
}
SUMS: dict[str, Operator] = {"+": _add, "-": _on_numbers(operator.sub)}
PRODUCTS: dict[str, Operator] = {
    "*": _on_numbers(operator.mul),
    "/": _on_numbers(_divide),
    "%": _on_numbers(_remainder),
}
EXTREMES: dict[str, Operator] = {"min": _on_numbers(min), "max": _on_numbers(max)}
OPERATORS = COMPARISONS | SUMS | PRODUCTS | EXTREMES
