"""`@check`, of a skill, a save or an ability against a DC, and `@cast`."""

import re

from solo.errors import Refusal
from solo.model.events import Lesson, note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms, total
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.checks import Check, CheckForm
from solo.systems.twelve_phases import (
    equipment,
    features,
    harm,
    practice,
    rolls,
    skills,
    spellbook,
    totals,
)
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.magic import Casting
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spell_list import STANDARD, as_cast_by
from solo.systems.twelve_phases.spells import Spell
from solo.text.english import qualified

_SUBJECT = re.compile(r"(?P<subject>.+?)(?: dc)? (?P<dc>-?[0-9]+)")
_LESSON = Lesson(
    "With a rank in a skill you may take 10 in place of the roll: no fumble, but no critical."
)
_BARS = {
    "untrained": "It takes a rank to use {}, and you have none. Failure.",
    "raging": "You cannot use {} in a rage. Failure.",
}


class DcCheck(Check[Sheet], frozen=True):
    content: Content
    subject: str
    """A skill, a save or an ability."""
    dc: int
    modifiers: tuple[Term, ...]
    place: str
    unhurried: bool
    against: Sheet | None
    """The creature that the check is about, which may be a favoured enemy."""

    def label(self, world: World[Sheet]) -> str:
        subject = self._rolled(world.hero)
        remark = self._bar(world.hero, subject) or ("unhurried" if self._has_time(world) else "")
        return qualified(skills.shown(subject), remark)

    def trial(self, world: World[Sheet]) -> Trial:
        subject = self._rolled(world.hero)
        if bar := self._bar(world.hero, subject):
            told = note(_BARS[bar], skills.shown(subject), style="bad")
            return foregone(rolls.Result(Grade.FAILURE, -1), told)
        rule = rolls.save if skills.is_save(subject) else rolls.check
        return trial(rule, self._roll(world, subject))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        subject = self._rolled(hero)
        if hero.ranks.get(subject) and not self._bar(hero, subject):
            yield _LESSON
        result = yield from self.trial(world).play()
        assert isinstance(result, rolls.Result)
        hero.degree = result.degree
        if result.fumble:
            weapon = equipment.in_hand(self.content, hero)
            yield from harm.suffer_fumble(self.content, world, hero, result.fumble, weapon=weapon)
        # Only the first success at a place in the story is a useful one.
        if result.grade.passed and skills.is_skill(subject) and self.place not in world.done:
            world.done[self.place] = True
            yield from practice.practise(hero, subject)
        return result

    def _rolled(self, hero: Sheet) -> str:
        """The skill, save or ability that the hero would roll."""
        subject = totals.skill_rolled(hero, self.subject)
        easy = self.dc <= skills.COMMONPLACE_DC and skills.general(subject) in skills.COMMONPLACE
        if easy and totals.lacks_training(hero, subject):
            return skills.ability_for(subject)
        return subject

    def _bar(self, hero: Sheet, subject: str) -> str:
        """Why the hero cannot try at all, as a key of `_BARS`, or nothing."""
        if totals.lacks_training(hero, subject):
            return "untrained"
        if hero.rage_bonus and skills.is_skill(self.subject) and skills.needs_calm(self.subject):
            return "raging"
        return ""

    def _has_time(self, world: World[Sheet]) -> bool:
        return self.unhurried and not world.fight

    def _roll(self, world: World[Sheet], subject: str) -> Roll:
        hero = world.hero
        modifiers = self.modifiers
        if self.against and subject in skills.HUNTING:
            modifiers += terms(("favoured enemy", features.bonus_against(hero, self.against)))
        roll = rolls.check_roll(self.content, hero, subject, self.dc, modifiers)
        if not hero.ranks.get(subject):
            return roll
        return rolls.with_check_offers(roll, [10, 20] if self._has_time(world) else [10])


def read_check(content: Content, form: CheckForm[Sheet]) -> DcCheck:
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Write a check like "stealth 15", "reflex 14" or "str 12".', "syntax")
    subject = skills.subject_named(parts["subject"])
    dc = values.whole(parts["dc"])
    options = form.options("unhurried", "against", bare=["unhurried"])
    named = form.characters(options.arguments("against"))
    return DcCheck(
        content,
        subject,
        dc,
        form.modifiers,
        form.place,
        unhurried="unhurried" in options,
        against=named[-1] if named else None,
    )


class SpellCheck(Check[Sheet], frozen=True):
    """A spell that the story calls for. Any harm that it does is the script's to deal."""

    content: Content
    spell: Spell
    modifiers: tuple[Term, ...]
    target: Sheet | None

    def label(self, world: World[Sheet]) -> str:
        return self.spell.name

    def possible(self, world: World[Sheet]) -> bool:
        spell = self.spell
        hostile = (spell.damage or spell.save) and not spell.healing
        if hostile and self.target and self._target_now(world).hp == 0:
            return False
        return any(one.key == spell.key for one in spellbook.ready_spells(self.content, world.hero))

    def trial(self, world: World[Sheet]) -> Trial:
        if self.possible(world):
            return self._casting(world).trial()
        told = note("You cannot cast {} now.", self.spell.name, style="bad")
        return foregone(Outcome(Grade.FAILURE), told)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        world.hero.degree = ""
        if self.possible(world):
            return (yield from self._casting(world).play_for_script())
        return (yield from self.trial(world).play())

    def _casting(self, world: World[Sheet]) -> Casting:
        spell = self.spell
        return Casting(
            self.content,
            world,
            world.hero,
            spellbook.standard_spell(world.hero, spell.key) if spell.is_standard else spell,
            self._target_now(world),
            added_to_dc=total(self.modifiers),
            resisted=self.target is not None,
        )

    def _target_now(self, world: World[Sheet]) -> Sheet:
        """The first standing of that name, as `@hurt` would pick, and otherwise as defined."""
        if self.target is None:
            return world.hero
        kind = self.target.kind
        # An ally comes first for a cure, even one who has left: the story may have met them again.
        if self.spell.healing and kind in world.others:
            return world.others[kind]
        present = [who for who in world.present if who.kind == kind]
        return min(present, key=lambda who: who.hp == 0, default=self.target)


def read_cast(content: Content, form: CheckForm[Sheet]) -> SpellCheck:
    name = values.spell(form.subject, [*content.spells, *STANDARD])
    # A standard spell's figures wait for its caster.
    spell = content.spells.get(name) or as_cast_by(name, "", level=1, score=10)
    options = form.options("against", "on")
    named = form.characters([name for _, name in options.given])
    return SpellCheck(content, spell, form.modifiers, target=named[-1] if named else None)
