"""Compiles a choice's `@needs`, and puts its condition into words for the player."""

from collections.abc import Callable
from typing import TypeAlias

from solo.errors import Where
from solo.model.world import Character, World
from solo.script.compile.context import Context
from solo.script.compile.expressions import evaluator
from solo.script.nodes import Need
from solo.script.operators import shown
from solo.script.syntax.brackets import split_outside
from solo.script.syntax.expressions import Chain, Constant, Logic, Lookup, Not, Tree, Variable
from solo.script.vocabulary import Vocabulary
from solo.text.english import amount_of, listed

Words: TypeAlias = Callable[[World[Character]], str]

_FORMS = {
    ">=": "{so_many}",
    ">": "more than {so_many}",
    "<=": "at most {so_many}",
    "<": "less than {so_many}",
    "=": "{name} to be {amount}",
    "==": "{name} to be {amount}",
    "!=": "{name} not to be {amount}",
}
_TURNED_ROUND = {">=": "<=", ">": "<", "<=": ">=", "<": ">"}


def read_need(context: Context, text: str, where: Where) -> Need:
    """Read "coins >= 5", or with the author's own words for it, "trust > 2, her trust"."""
    written, *reason = split_outside(text)
    condition = context.expression(written, where)
    if own_words := " ".join(",".join(reason).split()):
        return Need(condition, context.template(own_words, where).plain)
    words = _words(condition.tree, context.vocabulary)
    return Need(condition, words or (lambda _world: condition.text))


def _words(tree: Tree, vocabulary: Vocabulary) -> Words | None:
    """What a false condition wants, if it has a shape that can be said."""
    match tree:
        case Logic():
            return _joined(tree, vocabulary)
        case Chain(left, ((mark, right),)) if mark in _FORMS:
            if isinstance(left, Constant):
                left, mark, right = right, _TURNED_ROUND.get(mark, mark), left
            return _compared(left, mark, right, vocabulary)
        case Not(operand) if name := _name(operand):
            return lambda _world: f"no {name}"
        case Lookup("visits", scene):
            return lambda _world: f"a visit to {scene}"
        case _ if name := _name(tree):
            return lambda _world: name
    return None


def _joined(logic: Logic, vocabulary: Vocabulary) -> Words | None:
    parts = []
    for operand in logic.operands:
        if (words := _words(operand, vocabulary)) is None:
            return None
        parts.append((evaluator(operand, vocabulary), words))
    return lambda world: listed(
        [words(world) for holds, words in parts if not holds(world, ())], logic.word
    )


def _compared(left: Tree, mark: str, right: Tree, vocabulary: Vocabulary) -> Words | None:
    if not (name := _name(left)):
        return None
    form = "{name} x{amount}" if isinstance(left, Lookup) and mark == ">=" else _FORMS[mark]
    evaluate = evaluator(right, vocabulary)

    def words(world: World[Character]) -> str:
        amount = shown(evaluate(world, ()))
        return form.format(name=name, amount=amount, so_many=amount_of(amount, name))

    return words


def _name(tree: Tree) -> str | None:
    if isinstance(tree, Variable):
        return tree.name.replace("_", " ")
    return tree.name if isinstance(tree, Lookup) and tree.function in ("has", "count") else None
