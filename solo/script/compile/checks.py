"""Reads a check's line. The options that every system has are settled here; the rest are its."""

import re
from collections.abc import Callable
from functools import lru_cache

from solo.errors import Refusal, Where
from solo.model.odds import likeliest
from solo.model.rolls import Term
from solo.model.world import Character, World
from solo.rulebook import values
from solo.rulebook.checks import Check, CheckForm
from solo.script.compile import common, numbers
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
    rules, cast, in_use = context.rules, context.cast, context.words
    common_first, on_approaches = context.common_first, context.on_approaches
    approach = common.approach_of(subject) if command == "check" else None

    @lru_cache(maxsize=_MOST_KEPT)
    def written_as(
        tested: str, chosen: tuple[str, ...], hindered: str = "", from_items: tuple[Term, ...] = ()
    ) -> list[Check[Character]]:
        modifiers: list[Term] = []
        others: list[str] = []
        for words in chosen:
            if (term := values.modifier(words)) is None:
                others.append(key(words))
            elif term.value:
                modifiers.append(term)
        form = CheckForm(key(tested), tuple(others), tuple(modifiers), place, where, cast, in_use)
        reader = common.Reader(rules, command, hindered, from_items)
        return reader.ways(form, common_first=common_first)

    open_options = [(numbers.blanks(context, words, where), when) for words, when in options]

    def tried(tested: str, sample: int) -> list[Check[Character]]:
        return written_as(tested, tuple([one.with_all(sample) for one, _ in open_options]))

    open_subject, whole = numbers.proven(numbers.blanks(context, subject, where), tried)
    is_fixed = not (open_subject.sums or any(one.sums or when for one, when in open_options))

    def as_things_stand(world: World[Character]) -> Check[Character]:
        hero = world.hero
        if is_fixed and not (approach or hero.situation.conditions):
            return whole[0]
        chosen = tuple([one.filled(world) for one, when in open_options if holds(when, world)])
        hindered = hero.situation.lasting("hindered")
        from_items = on_approaches.on(hero, approach) if approach else ()
        label = hindered.label if hindered else ""
        ways = written_as(open_subject.filled(world), chosen, label, from_items)
        return likeliest(ways, lambda way: way.trial(world))

    return as_things_stand
