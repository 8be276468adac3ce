"""A script's `@check` and `@cast`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.events import Lesson, note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone, trial
from solo.model.play import Play
from solo.model.rolls import Term, total
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.checks import Check, CheckForm, CheckOptions
from solo.rulebook.common import NoMagic
from solo.systems.mana_and_size import magic, rolls
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.pace import (
    A_ROUND,
    AT_ONCE,
    FIVE_MINUTES,
    MOST_STEPS,
    Attempt,
    Pace,
    slower_paces,
    take_time,
)
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import META_SIGNS, STATS, MetaUse, Stat, skill_named
from solo.systems.mana_and_size.spells import LEVELS, TRIVIAL, Level, Spell
from solo.text.english import capitalised, qualified
from solo.text.names import did_you_mean

_TRAINED = 2
"""The rating in an Art at which a trivial spell needs no roll, unless something hinders it."""
HIDDEN = Term("hidden", -5)
_SUBJECT = re.compile(r"([^+]+?)(?: ?\+ ?([^+]+?))? (-?[0-9]+)")
_LESSON = Lesson("Beat the difficulty by 10, or throw 20, for a critical. Throwing 2 is a botch.")


class Circumstances(Struct, frozen=True):
    """What the options of a check or a spell come to."""

    meta: tuple[MetaUse, ...]
    modifiers: tuple[Term, ...]
    slower: tuple[Pace, ...]
    quickest: Pace = AT_ONCE
    scripted: bool = True
    """False for a free-form spell, which neither gains from an earlier one nor uses that up."""

    def paces(self, world: World[Sheet]) -> tuple[Pace, ...]:
        """A fight leaves no time to take, and there a round of preparation is an action."""
        return (AT_ONCE,) if world.fight else (self.quickest, *self.slower)

    def remark(self, world: World[Sheet]) -> str:
        return "unhurried" if len(self.paces(world)) > 1 else ""

    def terms(self, hero: Sheet, pace: Pace) -> tuple[Term, ...]:
        terms = self.modifiers + pace.terms
        if self.meta:
            terms = hero.meta_terms(self.meta) + terms
        return (*terms, hero.aid) if hero.aid and self.scripted else terms


class StatCheck(Check[Sheet], frozen=True):
    content: Content
    name: str
    stat: Stat
    skill: str
    """Empty for a check of the stat alone."""
    difficulty: int
    circumstances: Circumstances

    def label(self, world: World[Sheet]) -> str:
        return qualified(self.name, self.circumstances.remark(world))

    def trial(self, world: World[Sheet]) -> Trial:
        return self._at(world.hero, AT_ONCE)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        paces = self.circumstances.paces(world)
        attempts = [Attempt(pace, self._at(world.hero, pace)) for pace in paces]
        chosen = yield from take_time(self.content, world, attempts, scripted=True)
        world.hero.aid = None
        yield _LESSON
        return (yield from _play(world, chosen))

    def _at(self, hero: Sheet, pace: Pace) -> Trial:
        terms = rolls.terms(self.content, hero, self.stat, self.skill)
        terms += self.circumstances.terms(hero, pace)
        roll = rolls.against(self.difficulty, hero, self.name, terms, pace.dice)
        return trial(rolls.check, roll)


class Cast(Check[Sheet], frozen=True):
    """A spell in the story."""

    content: Content
    spell: Spell
    circumstances: Circumstances

    def label(self, world: World[Sheet]) -> str:
        affordable = self._affordable(world)
        quickest = affordable[0] if affordable else AT_ONCE
        mana = f"{self._cost(world.hero, quickest)} mana"
        return qualified(capitalised(self.spell.name), mana, self.circumstances.remark(world))

    def possible(self, world: World[Sheet]) -> bool:
        return bool(self._affordable(world))

    def trial(self, world: World[Sheet]) -> Trial:
        if affordable := self._affordable(world):
            return self._at(world.hero, affordable[0])
        if self.spell.art not in world.hero.arts:
            return _lacking(f"the Art of {self.spell.art}")
        return _lacking(f"the mana for a {self.spell.level.name} spell")

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        attempts = [
            Attempt(pace, self._at(hero, pace), self._cost(hero, pace))
            for pace in self._affordable(world)
        ]
        if not attempts:
            return (yield from self.trial(world).play())
        scripted = self.circumstances.scripted
        chosen = yield from take_time(self.content, world, attempts, scripted=scripted)
        if scripted:
            hero.aid = None
        yield from magic.pay(hero, self.spell.level, chosen.pace.saving)
        return (yield from _play(world, chosen))

    def _cost(self, hero: Sheet, pace: Pace) -> int:
        return magic.cost(hero, self.spell.level, pace.saving)

    def _affordable(self, world: World[Sheet]) -> list[Pace]:
        """The paces at which the hero can cast this, quickest first."""
        hero = world.hero
        if self.spell.art not in hero.arts:
            return []
        paces = self.circumstances.paces(world)
        return [pace for pace in paces if magic.can_afford(hero, self.spell.level, pace.saving)]

    def _at(self, hero: Sheet, pace: Pace) -> Trial:
        spell = self.spell
        terms = magic.casting_terms(self.content, hero, spell.art)
        terms += self.circumstances.terms(hero, pace)
        hindered = any(term.value < 0 for term in terms)
        if spell.level == TRIVIAL and hero.skill(spell.art) >= _TRAINED and not hindered:
            return _without_a_roll(spell)
        roll = rolls.against(spell.level.difficulty, hero, f"{spell.name} spell", terms, pace.dice)
        return trial(rolls.check, roll, magic.naturals(spell.level))


class AnyArt(Check[Sheet], frozen=True):
    """The approach `magic`: a spell of whichever Art the hero casts best."""

    content: Content
    level: Level
    circumstances: Circumstances

    def label(self, world: World[Sheet]) -> str:
        return self._cast(world.hero).label(world)

    def possible(self, world: World[Sheet]) -> bool:
        return self._cast(world.hero).possible(world)

    def trial(self, world: World[Sheet]) -> Trial:
        return self._cast(world.hero).trial(world)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        return self._cast(world.hero).attempt(world)

    def _cast(self, hero: Sheet) -> Check[Sheet]:
        if not hero.arts:
            return NoMagic()
        art = max(hero.arts, key=lambda art: total(magic.casting_terms(self.content, hero, art)))
        return Cast(self.content, Spell(art, self.level), self.circumstances)


def _without_a_roll(spell: Spell) -> Trial:
    words = "A {} spell is nothing to a trained mage. Success, with no roll."
    return foregone(Outcome(Grade.SUCCESS), note(words, spell.name, style="good"))


def _lacking(what: str) -> Trial:
    return foregone(Outcome(Grade.FAILURE), note("You do not have {}. Failure.", what, style="bad"))


def _play(world: World[Sheet], attempt: Attempt) -> Play[Outcome]:
    outcome = yield from attempt.trial.play()
    if world.fight and outcome.grade is Grade.FUMBLE:
        world.hero.botched = True
    return outcome


def read_check(content: Content, form: CheckForm[Sheet]) -> StatCheck:
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Write a check like "agility + stealth 15" or "strength 12".', "syntax")
    stat_name, skill, number = parts.groups(default="")
    if skill in STATS and stat_name not in STATS:
        stat_name, skill = skill, stat_name
    if stat_name in content.skills and not skill:
        example = f"agility + {stat_name} {number}"
        raise Refusal(f'A skill is rolled with a stat, like "{example}".', "unknown-attribute")
    stat = Stat(values.one_of(stat_name, STATS, "stat", "unknown-attribute"))
    if skill:
        form.words.add(content.skill_words, skill_named(skill), form.where)
    difficulty = values.whole(number)
    options = form.options(*META_SIGNS, "unhurried", either=["unhurried"])
    circumstances = _read_options(content, form, options, slower_paces(content, MOST_STEPS))
    return StatCheck(content, capitalised(skill or stat), stat, skill, difficulty, circumstances)


def read_cast(content: Content, form: CheckForm[Sheet]) -> Cast:
    return Cast(content, _read_spell(content, form.subject), read_spell_options(content, form))


def read_spell_options(content: Content, form: CheckForm[Sheet]) -> Circumstances:
    options = form.options(
        *META_SIGNS, "unhurried", "hidden", bare=["hidden"], either=["unhurried"]
    )
    circumstances = _read_options(content, form, options, (FIVE_MINUTES,))
    if circumstances.slower:
        circumstances = replace(circumstances, slower=(A_ROUND, *circumstances.slower))
    return circumstances


def _read_spell(content: Content, text: str) -> Spell:
    """Read "fire major", or "major fire"."""
    art, _, level_name = text.rpartition(" ")
    first_word, _, other_words = text.partition(" ")
    if level_name not in LEVELS and first_word in LEVELS:
        art, level_name = other_words, first_word
    if not art:
        raise Refusal('Write an Art and a level, like "fire major".', "syntax")
    level = LEVELS[values.one_of(level_name, LEVELS, "level of spell", "unknown-spell")]
    if art not in content.arts:
        hint = did_you_mean(art, content.arts) or f' Add one with "## Spell: {art}".'
        raise Refusal(f'There is no Art called "{art}".{hint}', "unknown-spell")
    return Spell(art, level)


def _read_options(
    content: Content, form: CheckForm[Sheet], options: CheckOptions, unhurried: tuple[Pace, ...]
) -> Circumstances:
    """`unhurried` is what that option offers when it has no number."""
    meta = []
    slower: tuple[Pace, ...] = ()
    # An option that is written twice counts once.
    for name, argument in dict.fromkeys(options.given):
        if name in META_SIGNS:
            form.words.add(content.meta_words, argument, form.where)
            meta.append(MetaUse(argument, META_SIGNS[name]))
        elif name == "unhurried" and argument:
            slower = slower_paces(content, values.whole(argument, 1, MOST_STEPS))
        elif name == "unhurried":
            slower = unhurried
    modifiers = form.modifiers
    if "hidden" in options:
        modifiers += (HIDDEN,)
    return Circumstances(tuple(meta), modifiers, slower)
