"""Compiles an expression's tree to a closure, and lists the names that it mentions."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from solo import limits
from solo.dice.notation import Dice
from solo.errors import Refusal
from solo.model.world import Character, Value, World
from solo.script.adventure import Use
from solo.script.expression import Evaluate, Expression
from solo.script.operators import COMPARISONS, OPERATORS, Operator
from solo.script.syntax.expressions import (
    Chain,
    Constant,
    Function,
    Logic,
    Lookup,
    Not,
    Signed,
    Thrown,
    Tree,
    Variable,
    parse_expression,
    walk,
)
from solo.script.vocabulary import Vocabulary
from solo.text.names import key

_USES: dict[Function, Use] = {"has": "item", "count": "item", "visits": "visits", "roll": "table"}


def compile_expression(text: str, vocabulary: Vocabulary) -> Expression:
    tree = parse_expression(text)
    dice: list[Dice] = []
    tables: list[str] = []
    evaluate = _compiled(tree, vocabulary, dice, tables)
    if sum(group.count for group in dice) > limits.DICE:
        raise Refusal(f"A roll has at most {limits.DICE:,} dice.", "bad-dice")
    return Expression(text.strip(), tree, evaluate, tuple(dice), tuple(tables))


def evaluator(tree: Tree, vocabulary: Vocabulary) -> Evaluate:
    """What gives the value of a part of a condition."""
    return _compiled(tree, vocabulary, [], [])


def mentions(tree: Tree) -> Iterator[tuple[Use, str]]:
    """The names in an expression, and the texts and numbers that it compares with."""
    for part in walk(tree):
        if isinstance(part, Variable):
            yield "read", part.name
        elif isinstance(part, Lookup) and part.function in _USES:
            yield _USES[part.function], part.name
        elif isinstance(part, Constant) and isinstance(part.value, str):
            yield "compared", part.value
        elif isinstance(part, Chain) and part.rest[0][0] in COMPARISONS:
            right = part.rest[0][1]
            while isinstance(right, Chain):
                right = right.first
            if isinstance(right, Constant) and type(right.value) is int:
                yield "compared", str(right.value)


def _compiled(tree: Tree, vocabulary: Vocabulary, dice: list[Dice], tables: list[str]) -> Evaluate:
    """Any dice and tables in the tree are added to the lists, and are read by their index."""

    def part(operand: Tree) -> Evaluate:
        return _compiled(operand, vocabulary, dice, tables)

    match tree:
        case Constant(value):
            return lambda _world, _rolls: value
        case Variable(name):
            return vocabulary.reader(name)
        case Lookup("roll", name):
            tables.append(key(name))
            return _table_result(len(tables) - 1, dice)
        case Lookup(function, name):
            return vocabulary.lookup(function, name)
        case Thrown():
            index = len(dice)
            dice.append(tree.dice)
            return lambda _world, rolls: rolls[index]
        case Not(operand):
            inner = part(operand)
            return lambda world, rolls: not inner(world, rolls)
        case Signed(sign, operand):
            return part(Chain(Constant(0), ((sign, operand),)))
        case Logic(word, operands):
            return (_all_of if word == "and" else _any_of)(list(map(part, operands)))
        case Chain(first, rest):
            return _folded(part(first), [(OPERATORS[mark], part(one)) for mark, one in rest])
        case _:
            assert_never(tree)


def _table_result(index: int, dice: Sequence[Dice]) -> Evaluate:
    def evaluate(_world: World[Character], rolls: Sequence[Value]) -> Value:
        if len(dice) + index >= len(rolls):
            raise Refusal("What a table gives cannot be known before it is rolled on.")
        return rolls[len(dice) + index]

    return evaluate


def _all_of(parts: Sequence[Evaluate]) -> Evaluate:
    def evaluate(world: World[Character], rolls: Sequence[Value]) -> bool:
        for part in parts:  # noqa: SIM110 (a loop takes a third as long as `all`)
            if not part(world, rolls):
                return False
        return True

    return evaluate


def _any_of(parts: Sequence[Evaluate]) -> Evaluate:
    def evaluate(world: World[Character], rolls: Sequence[Value]) -> bool:
        for part in parts:  # noqa: SIM110
            if part(world, rolls):
                return True
        return False

    return evaluate


def _folded(first: Evaluate, rest: Sequence[tuple[Operator, Evaluate]]) -> Evaluate:
    if len(rest) == 1:
        ((only, second),) = rest
        return lambda world, rolls: only(first(world, rolls), second(world, rolls))

    def evaluate(world: World[Character], rolls: Sequence[Value]) -> Value:
        value = first(world, rolls)
        for apply, operand in rest:
            value = apply(value, operand(world, rolls))
        return value

    return evaluate
