"""Compiles `@make` and `@cure`."""

from typing import cast, get_args

from solo.errors import Refusal
from solo.model.situation import Condition
from solo.rulebook import values
from solo.script import nodes
from solo.script.compile.context import Context
from solo.script.compile.lines import CHOICE_ONLY
from solo.script.nodes import Node
from solo.script.syntax.statements import ARROW, Statement
from solo.text.english import listed
from solo.text.names import did_you_mean, key

CONDITIONS: tuple[Condition, ...] = get_args(Condition)


def read_conditions(text: str) -> tuple[Condition, ...]:
    """Read a foe's `immune:`."""
    names = [] if key(text) == "none" else values.entries(text)
    return tuple([cast("Condition", values.one_of(n, CONDITIONS, "condition")) for n in names])


def make(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    if ARROW.search(row.text) or CHOICE_ONLY.search(row.text):
        raise Refusal("@make ends with its label. Put the rest on a line of its own.", "syntax")
    text, label = row.text, ""
    if "," in text.rpartition(")")[2]:
        text, _, label = text.rpartition(",")
    who, condition, rest = _parts(context, text)
    if condition is None:
        raise Refusal(f"@make needs a condition: {listed(CONDITIONS, 'or')}.", "syntax")
    rest = rest.removeprefix("for ").removesuffix(" rounds").removesuffix(" round")
    rounds = context.expression(rest or "1", row.where, rolled=True)
    return nodes.Make(row.where, after, who, condition, rounds, label.strip() or condition)


def cure(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    who, condition, rest = _parts(context, row.text)
    if rest:
        raise Refusal(f'"{rest[:40]}" means nothing after @cure.', "syntax")
    return nodes.Cure(row.where, after, who, condition)


def _parts(context: Context, text: str) -> tuple[str | None, Condition | None, str]:
    """Split "[NAME] [CONDITION] and the rest"."""
    words, people = text.split(), context.vocabulary.cast
    for at, word in enumerate(words):
        name = " ".join(words[:at])
        if key(word) in CONDITIONS and (not name or people.find(name)):
            # A foe may be called "Ailing king".
            if not name and any(people.find(" ".join(words[:n])) for n in range(2, len(words) + 1)):
                continue
            return people.find(name), cast("Condition", key(word)), " ".join(words[at + 1 :])
    if not words or people.find(text):
        return people.find(text), None, ""
    for at, word in enumerate(words):
        if key(word) in CONDITIONS:
            people.read(" ".join(words[:at]))
    named = max((n for n in range(len(words)) if people.find(" ".join(words[:n]))), default=0)
    hint = did_you_mean(words[named], [*CONDITIONS, *[one.name for one in context.cast.values()]])
    hint = hint or f" The conditions are {listed(CONDITIONS)}."
    raise Refusal(f'"{words[named][:40]}" is no condition and nobody\'s name.{hint}', "bad-value")
