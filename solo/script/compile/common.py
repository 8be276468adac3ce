"""Puts the common words of a line into those of the rule system."""

import re
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.model.world import Character
from solo.rulebook import conditions
from solo.rulebook.checks import Check, CheckForm
from solo.rulebook.common import (
    APPROACHES,
    DIFFICULTIES,
    MAGIC,
    Approach,
    Difficulty,
    NoMagic,
    Size,
)
from solo.rulebook.system import System
from solo.script.compile.context import Context
from solo.text.english import listed
from solo.text.names import did_you_mean, key

_SIZE = re.compile(r"\b(?:light|heavy)\b", re.IGNORECASE)


def approach_of(subject: str) -> str | None:
    word = key(subject).partition(" ")[0]
    return word if word in APPROACHES else None


class Reader(Struct, frozen=True):
    """Reads one check, for a hero who may be hindered or carry something that helps."""

    rules: System[Character]
    command: str
    hindered: str
    """What that condition is called, if the hero is in it."""
    from_items: tuple[Term, ...]

    def ways(self, form: CheckForm[Character], *, common_first: bool) -> list[Check[Character]]:
        """The checks that a line allows, of which the hero makes the likeliest.

        Unless the common words come first, a line that the system can read is the system's own.
        """
        approach = approach_of(form.subject)
        if self.command != "check":
            return [self._read(form)]
        if common_first and not approach:
            return [self._own_among_common(form)]
        if not common_first:
            try:
                return [self._read(form)]
            except Refusal:
                tested, _, last = form.subject.rpartition(" ")
                if not approach and tested and last in DIFFICULTIES:
                    return [self._read(replace(form, subject=self._at(tested, last)))]
                if not approach:
                    raise
        return self._by_approach(self._in_steps(form), common_first=common_first)

    def _by_approach(
        self, form: CheckForm[Character], *, common_first: bool
    ) -> list[Check[Character]]:
        words = self.rules.common
        approach, _, difficulty = form.subject.partition(" ")
        difficulty = difficulty or "moderate"
        may_be_a_number = not common_first and approach != MAGIC
        if difficulty not in DIFFICULTIES and not (may_be_a_number and difficulty[-1].isdigit()):
            hint = did_you_mean(difficulty, DIFFICULTIES) or f" Use {listed(DIFFICULTIES, 'or')}."
            raise Refusal(f'"{difficulty}" is no difficulty.{hint}')
        if approach != MAGIC:
            subjects = words.approaches[cast("Approach", approach)]
            return [
                self._read(replace(form, subject=self._at(one, difficulty))) for one in subjects
            ]
        if words.magic is None:
            return [NoMagic()]
        return [words.magic(self._as_hindered(form), cast("Difficulty", difficulty))]

    def _own_among_common(self, form: CheckForm[Character]) -> Check[Character]:
        """A line with no approach, where one is looked for. Every system says the same of it."""
        try:
            return self._read(self._in_steps(form))
        except Refusal:
            word = form.subject.partition(" ")[0]
            hint = did_you_mean(word, APPROACHES) or f" Use {listed(APPROACHES, 'or')}."
            raise Refusal(f'"{word}" is no approach.{hint}', "unknown-skill") from None

    def _read(self, form: CheckForm[Character]) -> Check[Character]:
        return self.rules.checks[self.command](self._as_hindered(form))

    def _at(self, tested: str, difficulty: str) -> str:
        if difficulty in DIFFICULTIES:
            return self.rules.common.difficulty(tested, difficulty)
        return f"{tested} {difficulty}"

    def _in_steps(self, form: CheckForm[Character]) -> CheckForm[Character]:
        step, terms = self.rules.combat.step, (*form.modifiers, *self.from_items)
        return replace(form, modifiers=tuple([Term(one.label, one.value * step) for one in terms]))

    def _as_hindered(self, form: CheckForm[Character]) -> CheckForm[Character]:
        if not self.hindered:
            return form
        term = Term(self.hindered, -conditions.STEPS * self.rules.combat.step)
        return replace(form, modifiers=(term, *form.modifiers))


def amount(context: Context, text: str) -> str:
    """An amount with the system's dice for `light` and `heavy`, unless those are variables."""

    def in_dice(found: re.Match[str]) -> str:
        size = cast("Size", found[0].lower())
        if size in context.vocabulary.given or (
            size in context.variables() and not context.foe_rank
        ):
            return found[0]
        dice = context.rules.common.amounts[size][max(1, context.foe_rank) - 1]
        return dice if found[0] == text or dice.isalnum() else f"({dice})"

    # The name of an item, as in `count(heavy stone)`, is no amount.
    parts = re.split(r"(\b\w+\s*\([^()]*\))", text)
    return "".join(part if at % 2 else _SIZE.sub(in_dice, part) for at, part in enumerate(parts))
