"""`@check`, of a skill, a save or an ability against a DC, and `@cast`."""

import re
from collections.abc import Callable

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
    growth,
    harm,
    magic,
    rolls,
    skills,
    totals,
)
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.text.english import qualified

_SUBJECT = re.compile(r"(?P<subject>.+?)(?: dc)? (?P<dc>-?[0-9]+)")
_LESSON = Lesson(
    "With a rank in a skill you may take 10 in place of the roll: no fumble, but no critical."
)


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
        subject = totals.skill_rolled(world.hero, self.subject)
        return qualified(skills.shown(subject), "unhurried" if self._has_time(world) else "")

    def trial(self, world: World[Sheet]) -> Trial:
        return trial(self._rule(), self._roll(world))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        subject = totals.skill_rolled(hero, self.subject)
        if hero.ranks.get(subject):
            yield _LESSON
        rule = self._rule()
        result = yield from rule(self._roll(world))
        if result.fumble:
            weapon = equipment.in_hand(self.content, hero)
            yield from harm.suffer_fumble(self.content, world, hero, result.fumble, weapon=weapon)
        # Only the first success at a place in the story is a useful one.
        if result.grade.passed and skills.is_skill(subject) and self.place not in world.done:
            world.done[self.place] = True
            yield from growth.practise(hero, subject)
        return result

    def _has_time(self, world: World[Sheet]) -> bool:
        return self.unhurried and not world.fight

    def _rule(self) -> Callable[[Roll], Play[rolls.Result]]:
        return rolls.save if skills.is_save(self.subject) else rolls.check

    def _roll(self, world: World[Sheet]) -> Roll:
        hero = world.hero
        subject = totals.skill_rolled(hero, self.subject)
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
        return self.spell in magic.ready_spells(self.content, world.hero)

    def trial(self, world: World[Sheet]) -> Trial:
        if not self.possible(world):
            return foregone(Outcome(Grade.FAILURE))
        dc = magic.save_dc(world.hero, self.spell) + total(self.modifiers)
        return magic.save_trial(self.content, self.spell, self._target_now(world), dc)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        target = self._target_now(world)
        # The trial is made first, since spending the last use would make it a failure.
        attempt = self.trial(world)
        if self.possible(world):
            yield from magic.spend(hero, self.spell, target)
            yield from magic.heal(hero, self.spell, target or hero)
        else:
            yield note("You cannot cast {} now.", self.spell.name, style="bad")
        return (yield from attempt.play())

    def _target_now(self, world: World[Sheet]) -> Sheet | None:
        """The target as they are now, if they are present, and otherwise as defined."""
        if self.target is None:
            return None
        return next((who for who in world.present if who.kind == self.target.kind), self.target)


def read_cast(content: Content, form: CheckForm[Sheet]) -> SpellCheck:
    spell = content.spells[values.spell(form.subject, content.spells)]
    options = form.options("against", "on")
    named = form.characters([name for _, name in options.given])
    return SpellCheck(content, spell, form.modifiers, target=named[-1] if named else None)
