"""Compiles an expression to a closure. Nothing in a script is ever run as Python."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from solo import limits
from solo.dice.notation import NOTATION, Dice, parse_dice
from solo.errors import Refusal
from solo.model.world import Value, World
from solo.script import operators
from solo.script.operators import Operator
from solo.script.vocabulary import Evaluate, Vocabulary
from solo.text.names import STRAIGHT_QUOTES, did_you_mean, key

# A name is defined by what it lacks, because `\w` misses the vowel signs of many scripts.
_LETTER = r"[^\s!-/:-@\[-^`{-~]"
NAME = rf"(?![0-9]){_LETTER}+"
KEYWORDS = frozenset({"and", "or", "not", "true", "false"})

_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<lookup>(?:has|count|visits|hp)\s*\([^()]*\))
      | (?P<dice>{NOTATION})(?!{_LETTER})
      | (?P<number>[0-9]{_LETTER}*)
      | (?P<text>"[^"]*")
      | (?P<name>{NAME})
      | (?P<mark>[=!<>]=|\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)

Use = Literal[
    "read", "set", "item", "given", "joined", "steers", "scene", "visits", "character", "compared"
]
"""How a line mentions a name. "steers" names the scene of an `@enter` or `@stop` in no fight."""
_USES: dict[str, Use] = {"has": "item", "count": "item", "visits": "visits", "hp": "character"}


class Expression(Struct, frozen=True):
    text: str
    evaluate: Evaluate
    dice: tuple[Dice, ...]
    """To be rolled beforehand, in order. `evaluate` is given their totals."""
    mentions: tuple[tuple[Use, str], ...]
    """The names and texts in it, for the static checks."""


def compile_expression(text: str, vocabulary: Vocabulary) -> Expression:
    parser = _Parser(text, vocabulary)
    evaluate = parser.whole()
    if sum(dice.count for dice in parser.dice) > limits.DICE:
        raise Refusal(f"A roll has at most {limits.DICE:,} dice.", "bad-dice")
    return Expression(text.strip(), evaluate, tuple(parser.dice), tuple(parser.mentions))


class _Parser:
    """Recursive descent, from the loosest binding to the tightest."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._tokens = [("end", "")]
        for token in reversed(list(_TOKEN.finditer(text.translate(STRAIGHT_QUOTES).rstrip()))):
            kind = str(token.lastgroup)
            self._tokens.append((kind, token[kind]))
        self._depth = 0
        self.dice: list[Dice] = []
        self.mentions: list[tuple[Use, str]] = []

    def whole(self) -> Evaluate:
        evaluate = self._either()
        if self._tokens[-1][0] != "end":
            raise self._unexpected("an operator")
        return evaluate

    def _either(self) -> Evaluate:
        return self._logic("or", any, lambda: self._logic("and", all, self._negation))

    def _logic(
        self, word: str, combine: Callable[[Any], bool], operand: Callable[[], Evaluate]
    ) -> Evaluate:
        parts = [operand()]
        while self._take(word):
            parts.append(operand())
        if len(parts) == 1:
            return parts[0]
        return lambda world, rolls: combine(part(world, rolls) for part in parts)

    def _negation(self) -> Evaluate:
        if self._take("not"):
            inner = self._nested(self._negation)
            return lambda world, rolls: not inner(world, rolls)
        left = self._sum()
        if compare := self._operator(operators.COMPARISONS):
            if self._tokens[-1][0] == "number":
                self.mentions.append(("compared", self._tokens[-1][1]))
            left = _folded(left, [(compare, self._sum())])
            if self._operator(operators.COMPARISONS):
                raise Refusal('Join two comparisons with "and".', "bad-expression")
        return left

    def _sum(self) -> Evaluate:
        return self._chain(operators.SUMS, lambda: self._chain(operators.PRODUCTS, self._atom))

    def _chain(self, table: Mapping[str, Operator], operand: Callable[[], Evaluate]) -> Evaluate:
        first, rest = operand(), []
        while apply := self._operator(table):
            rest.append((apply, operand()))
        return _folded(first, rest)

    def _atom(self) -> Evaluate:
        if sign := self._operator(operators.SUMS):
            return _folded(_constant(0), [(sign, self._nested(self._atom))])
        if self._take("("):
            inner = self._nested(self._either)
            self._close()
            return inner
        kind, text = self._tokens[-1]
        if kind in ("mark", "end") or text.lower() in ("and", "or", "not"):
            raise self._unexpected("a value")
        self._tokens.pop()
        if kind == "dice":
            index = len(self.dice)
            self.dice.append(parse_dice(text))
            return lambda _, rolls: rolls[index]
        if kind == "number":
            if not (text.isascii() and text.isdigit()):
                raise Refusal(f'"{text}" is neither a number nor dice like 2d6.', "bad-dice")
            return _constant(int(text.lstrip("0")[:20] or 0))
        if kind == "text":
            self.mentions.append(("compared", text[1:-1]))
            return _constant(text[1:-1])
        return self._lookup(text) if kind == "lookup" else self._name(key(text))

    def _lookup(self, text: str) -> Evaluate:
        function, _, argument = text[:-1].partition("(")
        function, argument = key(function), argument.strip()
        if argument[:1] == argument[-1:] == '"':
            argument = argument[1:-1]
        if not argument:
            raise Refusal(f"{function}() needs a name in its brackets.", "bad-expression")
        self.mentions.append((_USES[function], argument))
        return self._vocabulary.lookup(function, key(argument))

    def _name(self, name: str) -> Evaluate:
        if name in ("true", "false"):
            return _constant(name == "true")
        if not self._take("("):
            self.mentions.append(("read", name))
            return self._vocabulary.reader(name)
        if name not in operators.EXTREMES:
            hint = did_you_mean(name, {*operators.EXTREMES, *_USES} - {name})
            raise Refusal(f'"{name}(" does not start a function here.{hint}', "bad-expression")
        first, rest = self._nested(self._either), []
        while self._take(","):
            rest.append((operators.EXTREMES[name], self._nested(self._either)))
        self._close()
        return _folded(first, rest)

    def _nested(self, parse: Callable[[], Evaluate]) -> Evaluate:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refusal(f"An expression nests at most {limits.NESTING} levels deep.", "limit")
        evaluate = parse()
        self._depth -= 1
        return evaluate

    def _take(self, word: str) -> bool:
        if found := self._tokens[-1][1].lower() == word:
            self._tokens.pop()
        return found

    def _operator(self, table: Mapping[str, Operator]) -> Operator | None:
        return table[self._tokens.pop()[1]] if self._tokens[-1][1] in table else None

    def _close(self) -> None:
        if not self._take(")"):
            raise self._unexpected('")"')

    def _unexpected(self, wanted: str) -> Refusal:
        kind, text = self._tokens[-1]
        found = "ends" if kind == "end" else f'has "{text[:40]}"'
        return Refusal(f"The expression {found} where it needs {wanted}.", "bad-expression")


def _constant(value: Value) -> Evaluate:
    operators.bounded(value)
    return lambda _world, _rolls: value


def _folded(first: Evaluate, rest: Sequence[tuple[Operator, Evaluate]]) -> Evaluate:
    """Apply operators from left to right, in a loop so that a long sum needs no deep stack."""
    if not rest:
        return first
    if len(rest) == 1:
        ((only, second),) = rest
        return lambda world, rolls: only(first(world, rolls), second(world, rolls))

    def evaluate(world: World[Any], rolls: Sequence[int]) -> Value:
        value = first(world, rolls)
        for apply, operand in rest:
            value = apply(value, operand(world, rolls))
        return value

    return evaluate
