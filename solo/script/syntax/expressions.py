"""Parses an expression to a tree."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Literal, TypeAlias, cast, get_args

from msgspec import Struct

from solo import limits
from solo.dice.notation import NOTATION, Dice, not_dice, parse_dice
from solo.errors import Refusal
from solo.model.world import Value
from solo.script import operators
from solo.text.emphasis import unmarked
from solo.text.figures import in_ascii
from solo.text.names import STRAIGHT_QUOTES, did_you_mean, key

# A name is defined by what it lacks, because `\w` misses the vowel signs of many scripts.
_LETTER = r"[^\s!-/:-@\[-^`{-~]"
NAME = rf"(?![0-9]){_LETTER}+"
KEYWORDS = frozenset({"and", "or", "not", "true", "false"})

Function = Literal["has", "count", "visits", "hp", "is", "roll"]
"""The functions whose argument is a name: of an item, scene, character, condition or table."""

_LOOKUP = rf"(?:{'|'.join(get_args(Function))})\s*\([^()]*\)"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<lookup>{_LOOKUP})
      | (?P<dice>{NOTATION})(?!{_LETTER})
      | (?P<number>[0-9]{_LETTER}*)
      | (?P<text>"[^"]*")
      | (?P<name>{NAME})
      | (?P<mark>[=!<>]=|\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_FOREIGN = re.compile(
    rf'"[^"]*"|{_LOOKUP}|\\[!-/:-@\[-`]|(?P<word>{_LETTER}+)',
    re.IGNORECASE,
)


class Constant(Struct, frozen=True):
    value: Value


class Variable(Struct, frozen=True):
    name: str


class Thrown(Struct, frozen=True):
    dice: Dice


class Lookup(Struct, frozen=True):
    function: Function
    name: str


class Not(Struct, frozen=True):
    operand: "Tree"


class Signed(Struct, frozen=True):
    sign: str
    operand: "Tree"


class Logic(Struct, frozen=True):
    word: Literal["and", "or"]
    operands: "tuple[Tree, ...]"


class Chain(Struct, frozen=True):
    """Operators applied from left to right. It is flat, so that a long sum needs no deep stack."""

    first: "Tree"
    rest: "tuple[tuple[str, Tree], ...]"


Tree: TypeAlias = Constant | Variable | Thrown | Lookup | Not | Signed | Logic | Chain


def parse_expression(text: str) -> Tree:
    return _Parser(text).whole()


def walk(tree: Tree) -> Iterator[Tree]:
    """A tree and all its parts, in the order that they are written."""
    yield tree
    if isinstance(tree, Not | Signed):
        yield from walk(tree.operand)
    elif isinstance(tree, Logic):
        for operand in tree.operands:
            yield from walk(operand)
    elif isinstance(tree, Chain):
        yield from walk(tree.first)
        for _, operand in tree.rest:
            yield from walk(operand)


class _Token(Struct, frozen=True):
    kind: str
    text: str


def _tokens(text: str) -> list[_Token]:
    if "\\" in text or not text.isascii():
        text = _FOREIGN.sub(_plain, text)
    matches = _TOKEN.finditer(text.rstrip())
    return [_Token(str(match.lastgroup), match[0].lstrip()) for match in matches]


def _plain(found: re.Match[str]) -> str:
    """Undo what a Markdown tool or another keyboard has done, except inside a text or a name."""
    word = found[0]
    if word.startswith("\\"):
        return word[1]
    figures = in_ascii(word)
    is_sum = found.lastgroup == "word" and figures.isascii() and not word[0].isalpha()
    return figures if is_sum and not word.isascii() else word


class _Parser:
    """Recursive descent, from the loosest binding to the tightest."""

    def __init__(self, text: str) -> None:
        tokens = _tokens(text.translate(STRAIGHT_QUOTES))
        self._stack = [_Token("end", ""), *reversed(tokens)]
        self._depth = 0

    def whole(self) -> Tree:
        tree = self._either()
        if self._next.kind != "end":
            raise self._unexpected("an operator")
        return tree

    def _either(self) -> Tree:
        return self._logic("or", self._both)

    def _both(self) -> Tree:
        return self._logic("and", self._negation)

    def _logic(self, word: Literal["and", "or"], operand: Callable[[], Tree]) -> Tree:
        operands = [operand()]
        while self._take(word):
            operands.append(operand())
        return Logic(word, tuple(operands)) if len(operands) > 1 else operands[0]

    def _negation(self) -> Tree:
        if self._take("not"):
            return Not(self._nested(self._negation))
        left = self._sum()
        if not (comparison := self._operator(operators.COMPARISONS)):
            return left
        right = self._sum()
        if self._operator(operators.COMPARISONS):
            raise Refusal('Join two comparisons with "and".', "bad-expression")
        return Chain(left, ((comparison, right),))

    def _sum(self) -> Tree:
        return self._chain(operators.SUMS, self._product)

    def _product(self) -> Tree:
        return self._chain(operators.PRODUCTS, self._atom)

    def _chain(self, marks: Collection[str], operand: Callable[[], Tree]) -> Tree:
        first, rest = operand(), []
        while mark := self._operator(marks):
            rest.append((mark, operand()))
        return Chain(first, tuple(rest)) if rest else first

    def _atom(self) -> Tree:
        if sign := self._operator(operators.SUMS):
            return Signed(sign, self._nested(self._atom))
        if self._take("("):
            inner = self._nested(self._either)
            self._close()
            return inner
        if self._next.kind in ("mark", "end") or self._next.text.lower() in ("and", "or", "not"):
            raise self._unexpected("a value")
        token = self._stack.pop()
        if token.kind == "dice":
            return Thrown(parse_dice(token.text))
        if token.kind == "number":
            return _number(token.text)
        if token.kind == "text":
            return Constant(operators.bounded(token.text[1:-1]))
        if token.kind == "lookup":
            return _lookup(token.text)
        return self._name(key(token.text))

    def _name(self, name: str) -> Tree:
        if name in ("true", "false"):
            return Constant(name == "true")
        if not self._take("("):
            return Variable(name)
        if name not in operators.EXTREMES:
            hint = did_you_mean(name, {*operators.EXTREMES, *get_args(Function)} - {name})
            raise Refusal(f'"{name}(" does not start a function here.{hint}', "bad-expression")
        first, rest = self._nested(self._either), []
        while self._take(","):
            rest.append((name, self._nested(self._either)))
        self._close()
        return Chain(first, tuple(rest)) if rest else first

    def _nested(self, parse: Callable[[], Tree]) -> Tree:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refusal(f"An expression nests at most {limits.NESTING} levels deep.", "limit")
        tree = parse()
        self._depth -= 1
        return tree

    @property
    def _next(self) -> _Token:
        return self._stack[-1]

    def _take(self, word: str) -> bool:
        if self._next.text.lower() != word:
            return False
        self._stack.pop()
        return True

    def _operator(self, marks: Collection[str]) -> str | None:
        return self._stack.pop().text if self._next.text in marks else None

    def _close(self) -> None:
        if not self._take(")"):
            raise self._unexpected('")"')

    def _unexpected(self, wanted: str) -> Refusal:
        found = "ends" if self._next.kind == "end" else f'has "{self._next.text[:40]}"'
        return Refusal(f"The expression {found} where it needs {wanted}.", "bad-expression")


def _number(text: str) -> Constant:
    if not (text.isascii() and text.isdigit()):
        raise not_dice(text, text.lower())
    # Twenty digits are already past the limit, and more could be slow to convert.
    return Constant(operators.bounded(int(text.lstrip("0")[:20] or 0)))


def _lookup(text: str) -> Lookup:
    function, _, name = text.removesuffix(")").partition("(")
    function, name = key(function), name.strip()
    if name.startswith('"') and name.endswith('"'):
        name = name[1:-1]
    if not name:
        raise Refusal(f"{function}() needs a name in its brackets.", "bad-expression")
    if function in ("visits", "roll"):
        name = unmarked(name)
    return Lookup(cast("Function", function), name)
