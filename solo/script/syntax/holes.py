"""Finds the braces in a text, and tells what kind of thing each pair holds."""

import re
from collections.abc import Callable

from msgspec import Struct

from solo import limits
from solo.errors import Refusal
from solo.script.syntax.expressions import Constant, Tree, Variable, parse_expression
from solo.text.emphasis import HOLE

_MARK = re.compile(r"\\.|[{}|:]")
_LIKE_CODE = re.compile(r"[<>=]|\w\(")
_MOST_COLONS = 5
"""A condition can hold a colon, in a text or in a scene's name."""


class Varying(Struct, frozen=True):
    """Alternatives, and what chooses among them."""

    alternatives: list[str]
    condition: str | None = None
    goes_round: bool = False


def open_braces(text: str, depth: int) -> int:
    """How many are open after a line, before which so many were."""
    for mark in _MARK.findall(text):
        if mark == "{":
            depth += 1
        elif mark == "}" and depth:
            depth -= 1
    return depth


def hollowed(text: str) -> tuple[str, list[str]]:
    """A text with `HOLE` for each outermost pair of braces, and what each of those held."""
    kept, held = [], []
    start = depth = 0
    for mark in _MARK.finditer(text):
        if mark[0] == "{":
            if not depth:
                kept.append(text[start : mark.start()])
                start = mark.end()
            depth += 1
            if depth > limits.NESTING:
                raise Refusal(f"Braces nest at most {limits.NESTING} levels deep.", "limit")
        elif mark[0] == "}" and depth:
            depth -= 1
            if not depth:
                held.append(text[start : mark.start()])
                start = mark.end()
    if depth:
        raise Refusal(r'This "{" has no "}". Write "\{" to show one.', "syntax")
    return HOLE.join([*kept, text[start:]]), held


def varying(held: str, is_variable: Callable[[str], bool]) -> Varying | None:
    """How the words in some braces vary, or None if they are an expression."""
    bars, colons = _outermost(held, "|"), _outermost(held, ":")
    if not (bars or colons) or _parsed(held) is not None:
        return None
    if held.lstrip().startswith("&"):
        return Varying(_alternatives(held.lstrip()[1:]), goes_round=True)
    for colon in colons[:_MOST_COLONS]:
        if _is_a_condition(held[:colon], is_variable):
            return _conditional(held, colon)
    if colons and (not bars or (colons[0] < bars[0] and _LIKE_CODE.search(held[: colons[0]]))):
        # This can only be a condition with a mistake in it, which its compiling will name.
        return _conditional(held, colons[0])
    return Varying(_alternatives(held))


def _conditional(held: str, colon: int) -> Varying:
    alternatives = _alternatives(held[colon + 1 :])
    if len(alternatives) > 2:
        advice = r'For a sequence that opens with a colon, write "\:".'
        raise Refusal(f"A condition chooses between two texts, not more. {advice}", "syntax")
    return Varying(alternatives, held[:colon])


def _is_a_condition(text: str, is_variable: Callable[[str], bool]) -> bool:
    """In `{Guard: "Halt!" | ...}` and `{10:30 | 11:00}`, the colon is the story's."""
    tree = _parsed(text)
    if isinstance(tree, Variable) and text.lstrip()[0].isupper():
        return is_variable(tree.name)
    return tree is not None and not isinstance(tree, Constant)


def _parsed(text: str) -> Tree | None:
    try:
        return parse_expression(text)
    except Refusal:
        return None


def _alternatives(text: str) -> list[str]:
    bars = _outermost(text, "|")
    starts, ends = [0, *[bar + 1 for bar in bars]], [*bars, len(text)]
    return [text[start:end].strip(" \t") for start, end in zip(starts, ends, strict=True)]


def _outermost(text: str, wanted: str) -> list[int]:
    """Where a mark stands outside any inner braces."""
    found, depth = [], 0
    for mark in _MARK.finditer(text):
        if mark[0] == "{":
            depth += 1
        elif mark[0] == "}":
            depth -= 1
        elif mark[0] == wanted and not depth:
            found.append(mark.start())
    return found
