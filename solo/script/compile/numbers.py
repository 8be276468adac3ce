"""Reads the numbers in a command, any of which may be an expression in brackets."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from solo import limits
from solo.dice.notation import NOTATION
from solo.errors import Refusal, Where
from solo.model.world import Character, World
from solo.rulebook import values
from solo.script.compile.context import Context
from solo.script.expression import Expression, Number, worked_out
from solo.script.syntax import brackets
from solo.script.syntax.expressions import (
    Constant,
    Lookup,
    Thrown,
    Variable,
    parse_expression,
    walk,
)
from solo.script.syntax.scanner import Row
from solo.text.figures import in_ascii
from solo.text.names import key

T = TypeVar("T")

_COUNT = re.compile(r"(.*?\S)\s+[x×]\s?(\(.*\)|\S+)", re.IGNORECASE)
_AMOUNT = re.compile(rf"\(.*\)|[0-9]+|{NOTATION}", re.IGNORECASE)
_OPERATOR = re.compile(r"[+*]")
_NUMBER_NEXT = re.compile(r"\s*[0-9(]")
_SAMPLES = ((10, False), (1, False), (10, True))
"""Numbers to try a line with, and whether with their sign. Each system allows its own."""


def read(
    context: Context, text: str, where: Where, low: int = -limits.NUMBER, *, rolled: bool = False
) -> Number:
    """A whole number or a sum in brackets; or dice, if the command is one that rolls them."""
    text = text.strip()
    if text.startswith("(") or (
        rolled and not text.isdecimal() and _AMOUNT.fullmatch(in_ascii(text))
    ):
        return context.expression(text, where, rolled=rolled)
    return values.whole(text, low)


def split_count(text: str) -> tuple[str, str]:
    """Split "arrow x3", "arrow x1d4" or "arrow x(coins / 2)". A name alone is one."""
    parts = _COUNT.fullmatch(text)
    return (parts[1], parts[2]) if parts and _AMOUNT.fullmatch(in_ascii(parts[2])) else (text, "1")


def foes(context: Context, row: Row) -> tuple[tuple[str, Number], ...]:
    """Read "Poacher, Wolf x2, Rat x1d4"."""
    entries = brackets.split_outside(row.text) if "(" in row.text else values.entries(row.text)
    found = []
    for entry in filter(None, map(str.strip, entries)):
        name, count = split_count(entry)
        if key(entry) in context.cast and not count.isdecimal():
            name, count = entry, "1"
        try:
            number = read(context, count, row.where, 1, rolled=True)
            found.append((context.character(name), number))
        except Refusal as refusal:
            context.report.refused(row.where, refusal)
    if not entries:
        context.report.error(row.where, "syntax", f"@{row.word} needs the names of the foes.")
    if sum(count for _, count in found if isinstance(count, int)) >= limits.FIGHTERS:
        context.report.error(row.where, "limit", f"At most {limits.FIGHTERS} can be in a fight.")
    return tuple(found)


class Blanks(Struct, frozen=True):
    """Words for a rule system to read, with a blank between each two pieces for a number."""

    pieces: tuple[str, ...]
    sums: tuple[Expression, ...] = ()
    signs: tuple[bool, ...] = ()
    """Whether each number is written with its sign, even when that is a plus."""

    def filled(self, world: World[Character]) -> str:
        if not self.sums:
            return self.pieces[0]
        return self._with([worked_out(one, world) for one in self.sums])

    def with_all(self, number: int) -> str:
        return self._with([number] * len(self.sums))

    def _with(self, numbers: list[int]) -> str:
        text = self.pieces[0]
        for number, signed, piece in zip(numbers, self.signs, self.pieces[1:], strict=True):
            text += f"{number:+}{piece}" if signed else f"{number}{piece}"
        return text


def blanks(context: Context, text: str, where: Where) -> Blanks:
    """Find the sums in a part of a check. Other brackets are words: "knowledge (tides) 15"."""
    if "(" not in text or values.modifier(text):
        return Blanks((text,))
    pieces, sums, signs = [], [], []
    taken = 0
    for start, end in brackets.outermost(text):
        before, inside = text[taken:start], text[start + 1 : end - 1]
        sign = in_ascii(before.rstrip()[-1:])
        is_signed = sign in ("+", "-")
        is_modifier = is_signed and len(text[:start].strip()) == 1
        if not (is_modifier or _is_a_sum(context, inside, text[end:])):
            continue
        pieces.append(before.rstrip()[:-1] if is_signed else before)
        sums.append(context.expression(f"-({inside})" if sign == "-" else inside, where))
        signs.append(is_signed)
        taken = end
        if is_modifier:
            # All the rest is its reason.
            break
    return Blanks((*pieces, text[taken:]), tuple(sums), tuple(signs))


def _is_a_sum(context: Context, inside: str, following: str) -> bool:
    if _NUMBER_NEXT.match(following):
        return False
    try:
        parts = list(walk(parse_expression(inside)))
    except Refusal:
        return _OPERATOR.search(inside) is not None
    names = [part.name for part in parts if isinstance(part, Variable)]
    has_value = any(isinstance(part, Constant | Lookup | Thrown) for part in parts)
    return has_value or any(map(context.is_variable, names))


def proven(found: Blanks, read: Callable[[str, int], T]) -> tuple[Blanks, T]:
    """Have some words read with a sample in their blanks, so that any mistake shows at once."""
    refusals = []
    for sample, signed in _SAMPLES:
        tried = replace(found, signs=(True,) * len(found.sums)) if signed else found
        try:
            return tried, read(tried.with_all(sample), sample)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]
