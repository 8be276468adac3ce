"""Reads the words of a `@check` or a `@cast`."""

import re

from msgspec import Struct

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.rulebook import values
from solo.rulebook.rules import CheckForm
from solo.systems.mana_and_size.arts import LEVELS
from solo.systems.mana_and_size.checks import Cast, Check, Task
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.lexicon import Lexicon
from solo.systems.mana_and_size.pace import PREPARED, Pace, paces
from solo.systems.mana_and_size.sheet import STATS, Sheet, skill_named
from solo.text.names import did_you_mean

LEANINGS = {"with": 1, "against": -1}

_CHECK = re.compile(r"([^+]+?)(?: ?\+ ?([^+]+?))? (-?[0-9]+)")
_OPTIONS = (*LEANINGS, "unhurried")
_MOST_STEPS = 5
_HIDDEN = Term("hidden", -5)


class Forms(Struct, frozen=True):
    gear: Gear
    lexicon: Lexicon
    patience: str

    def check(self, form: CheckForm[Sheet]) -> Check:
        if not (parts := _CHECK.fullmatch(form.subject)):
            raise Refusal('Write a check like "agility + stealth 15" or "strength 12".', "syntax")
        stat, skill = parts[1], parts[2] or ""
        if skill in STATS and stat not in STATS:
            stat, skill = skill, stat
        if stat in self.lexicon.skills and not skill:
            example = f"agility + {stat} {parts[3]}"
            raise Refusal(f'A skill is rolled with a stat, like "{example}".', "unknown-attribute")
        stat = values.one_of(stat, STATS, "stat", "unknown-attribute")
        if skill:
            self.lexicon.test_skill(skill_named(skill), form.where)
        slowest = paces(_MOST_STEPS, self.patience)
        return Check(self._task(form, stat, skill, values.whole(parts[3]), _OPTIONS, slowest))

    def cast(self, form: CheckForm[Sheet]) -> Cast:
        art, _, name = form.subject.rpartition(" ")
        if name not in LEVELS and form.subject.partition(" ")[0] in LEVELS:
            name, _, art = form.subject.partition(" ")
        if not art:
            raise Refusal('Write an Art and a level, like "fire major".', "syntax")
        level = LEVELS[values.one_of(name, LEVELS, "level of spell", "unknown-spell")]
        if art not in self.lexicon.arts:
            hint = did_you_mean(art, self.lexicon.arts) or f' Add one with "## Spell: {art}".'
            raise Refusal(f'There is no Art called "{art}".{hint}', "unknown-spell")
        options = (*_OPTIONS, "hidden")
        return Cast(self._task(form, "drive", art, level.difficulty, options, (PREPARED,)), level)

    def _task(
        self,
        form: CheckForm[Sheet],
        stat: str,
        skill: str,
        difficulty: int,
        known: tuple[str, ...],
        unhurried: tuple[Pace, ...],
    ) -> Task:
        """`unhurried` is what that option offers when it has no number."""
        modifiers, leanings = form.modifiers, []
        slower: tuple[Pace, ...] = ()
        for option in dict.fromkeys(form.options):
            if option == "unhurried":
                slower = unhurried
                continue
            name, argument = values.option(option, known, bare=("hidden",))
            if name == "unhurried":
                slower = paces(values.whole(argument, 1, _MOST_STEPS), self.patience)
            elif name == "hidden":
                modifiers += (_HIDDEN,)
            else:
                self.lexicon.test_meta(argument, form.where)
                leanings.append((argument, LEANINGS[name]))
        return Task(self.gear, stat, skill, difficulty, modifiers, tuple(leanings), slower)
