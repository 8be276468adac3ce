"""Reads a check's line. The options that every system has are settled here; the rest are its."""

import re
from collections.abc import Callable
from functools import cache

from solo.errors import Refusal, Where
from solo.model.rolls import Term
from solo.model.world import Character, World
from solo.rulebook import conditions, values
from solo.rulebook.checks import Check, CheckForm
from solo.script.compile.context import Context
from solo.script.expression import Expression, holds
from solo.text.names import key

_IF = re.compile(r"\sif\s", re.IGNORECASE)
_COMMA_OR_NESTING = re.compile(r'"[^"]*"|“[^“”]*”|[(),]')


def conditional_parts(
    context: Context, text: str, where: Where
) -> list[tuple[str, Expression | None]]:
    """Split "a, b if x" at its commas into words and their conditions."""
    found: list[tuple[str, Expression | None]] = []
    for part in _split(text):
        words, *condition = _IF.split(part.strip(), maxsplit=1)
        found.append((words, context.expression(condition[0], where) if condition else None))
    return found


def _split(text: str) -> list[str]:
    """The parts between the commas that are outside brackets and quotes."""
    parts, start, depth = [], 0, 0
    for mark in _COMMA_OR_NESTING.finditer(text):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth -= 1
        elif mark[0] == "," and not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]


def compile_check(
    context: Context, command: str, text: str, where: Where, place: str
) -> Callable[[World[Character]], Check[Character]]:
    (subject, misplaced), *options = conditional_parts(context, text, where)
    if misplaced:
        raise Refusal('Only an option, after a comma, can end in "if".', "syntax")
    if not all(words for words, _ in options):
        raise Refusal("There is a comma with no option after it.", "syntax")
    read, cast, in_use = context.rules.checks[command], context.cast, context.words

    @cache
    def with_options(active: tuple[bool, ...], hindrance: tuple[Term, ...]) -> Check[Character]:
        chosen = [words for (words, _), on in zip(options, active, strict=True) if on]
        modifiers = list(hindrance)
        others: list[str] = []
        for words in chosen:
            if term := values.modifier(words):
                modifiers.append(term)
            else:
                others.append(key(words))
        return read(
            CheckForm(key(subject), tuple(others), tuple(modifiers), place, where, cast, in_use)
        )

    whole = with_options((True,) * len(options), ())
    is_conditional = any(condition for _, condition in options)
    step = context.rules.combat.step

    def as_things_stand(world: World[Character]) -> Check[Character]:
        if not (is_conditional or world.hero.situation.conditions):
            return whole
        active = tuple([holds(condition, world) for _, condition in options])
        return with_options(active, conditions.own_terms(world.hero, step))

    return as_things_stand
