"""Reads a check's line. The options that every system has are settled here; the rest are its."""

import re
from collections.abc import Callable
from functools import lru_cache

from solo.errors import Refusal, Where
from solo.model.rolls import Term
from solo.model.world import Character, World
from solo.rulebook import conditions, values
from solo.rulebook.checks import Check, CheckForm
from solo.script.compile import numbers
from solo.script.compile.context import Context
from solo.script.expression import Expression, holds
from solo.script.syntax.brackets import split_outside
from solo.text.names import key

_IF = re.compile(r"\sif\s", re.IGNORECASE)
_MOST_KEPT = 256
"""Readings of one line, which differ by its conditions and its sums."""


def conditional_parts(
    context: Context, text: str, where: Where
) -> list[tuple[str, Expression | None]]:
    """Split "a, b if x" at its commas into words and their conditions."""
    found: list[tuple[str, Expression | None]] = []
    for part in split_outside(text):
        words, *condition = _IF.split(part.strip(), maxsplit=1)
        found.append((words, context.expression(condition[0], where) if condition else None))
    return found


def compile_check(
    context: Context, command: str, text: str, where: Where, place: str
) -> Callable[[World[Character]], Check[Character]]:
    (subject, misplaced), *options = conditional_parts(context, text, where)
    if misplaced:
        raise Refusal('Only an option, after a comma, can end in "if".', "syntax")
    if not all(words for words, _ in options):
        raise Refusal("There is a comma with no option after it.", "syntax")
    read, cast, in_use = context.rules.checks[command], context.cast, context.words

    @lru_cache(maxsize=_MOST_KEPT)
    def written_as(
        tested: str, chosen: tuple[str, ...], hindrance: tuple[Term, ...]
    ) -> Check[Character]:
        modifiers = list(hindrance)
        others: list[str] = []
        for words in chosen:
            if (term := values.modifier(words)) is None:
                others.append(key(words))
            elif term.value:
                modifiers.append(term)
        return read(
            CheckForm(key(tested), tuple(others), tuple(modifiers), place, where, cast, in_use)
        )

    open_options = [(numbers.blanks(context, words, where), when) for words, when in options]

    def tried(tested: str, sample: int) -> Check[Character]:
        return written_as(tested, tuple([one.with_all(sample) for one, _ in open_options]), ())

    open_subject, whole = numbers.proven(numbers.blanks(context, subject, where), tried)
    is_fixed = not (open_subject.sums or any(one.sums or when for one, when in open_options))
    step = context.rules.combat.step

    def as_things_stand(world: World[Character]) -> Check[Character]:
        if is_fixed and not world.hero.situation.conditions:
            return whole
        chosen = tuple([one.filled(world) for one, when in open_options if holds(when, world)])
        return written_as(
            open_subject.filled(world), chosen, conditions.own_terms(world.hero, step)
        )

    return as_things_stand
