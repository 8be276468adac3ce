"""`@check` and `@cast`: 3d6, an attribute and ranks against a DC."""

import re
from collections.abc import Collection
from typing import Self

from msgspec.structs import replace

from solo.errors import Refusal, Report
from solo.model.events import Lesson, note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone, likeliest
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.checks import Check, CheckForm
from solo.rulebook.menus import decide
from solo.rulebook.remedies import patient
from solo.rulebook.tactics import wounded_friends
from solo.systems.action_dice import display, karma, magic, rolls, spending
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import ACTION_DICE, Sheet
from solo.systems.action_dice.skills import (
    ATTRIBUTES,
    FAMILIES,
    SKILLS,
    Skill,
    family,
    subject_named,
)
from solo.systems.action_dice.spells import Spell, SpellName
from solo.text.english import capitalised, qualified

COMMON_DIFFICULTIES = {"easy": 12, "moderate": 14, "hard": 16, "daunting": 18}
_OWN_DIFFICULTIES = {"easy": 10, "moderate": 15, "difficult": 20}
DIFFICULTIES = COMMON_DIFFICULTIES | _OWN_DIFFICULTIES
"""In an adventure for these rules alone, where the author's words come first."""
_MISTAKEN_DIFFICULTIES = ("trivial", "simple", "normal", "average", "medium", "tough")
_SUBJECTS_WITH_NO_TOPIC = {*ATTRIBUTES, *SKILLS}.difference(FAMILIES)
_SUBJECT = re.compile(rf"(.+?)(?: (?:dc )?(-?[0-9]+|{'|'.join(DIFFICULTIES)}))?")
_LESSON = Lesson(
    "A check is 3d6, an attribute and your ranks against a number. 5 over it is extraordinary."
)
_PENALTIES_LESSON = Lesson(
    "Penalties do not add up: you take the worst, and 1 more for every two that apply."
)


class SkillCheck(Check[Sheet], frozen=True):
    """A check as it is written, or as the hero may make it instead: by a spell, or with drain."""

    content: Content
    subject: str
    """The skill or the attribute that is rolled."""
    dc: int
    modifiers: tuple[Term, ...] = ()
    spell: str = ""
    lock: bool = False
    bearer: Sheet | None = None
    """Whoever takes the drain."""
    needs_ranks: bool = False
    """Whether it is closed to a hero who has no rank in the skill."""

    def label(self, world: World[Sheet]) -> str:
        best = self._likeliest(world)
        return self._title if best is self else qualified(best._title, f"for {self._title}")

    def possible(self, world: World[Sheet]) -> bool:
        if self.needs_ranks and not world.hero.ranks(self.subject):
            return False
        return not self.spell or self.content.can_cast(world.hero, self.spell)

    def trial(self, world: World[Sheet]) -> Trial:
        if not self.possible(world):
            words = "You cannot cast {}." if self.spell else "You have no ranks in {}."
            cannot = note(words, self._title, style="bad")
            return foregone(Outcome(Grade.FAILURE), cannot)
        return self._likeliest(world)._roll(world.hero, _dice_to_hand(world))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        if not self.possible(world):
            return (yield from self.trial(world).play())
        dice = yield from _take_dice(world)
        way = yield from self._choose_a_way(world, dice)
        penalties = [term for term in self.modifiers if term.value < 0]
        yield _PENALTIES_LESSON if len(penalties) > 1 else _LESSON
        return (yield from way._make(world, dice))

    @property
    def _key(self) -> str:
        return self.spell or self.subject

    @property
    def _title(self) -> str:
        return capitalised(self._key)

    @property
    def _magical(self) -> bool:
        return family(self.subject) == Skill.MAGIC

    def _roll(self, hero: Sheet, dice: int) -> Trial:
        thrown = rolls.d6s(dice, magic.drain_dice(self.bearer))
        terms = rolls.terms(self.content, hero, self.subject, self.modifiers)
        return rolls.check(hero, self._title, thrown, terms, self.dc)

    def _make(self, world: World[Sheet], dice: int) -> Play[Outcome]:
        hero = world.hero
        # The roll is settled first, since casting changes whether the hero is drained.
        roll = self._roll(hero, dice)
        if self._magical:
            yield from magic.cast(self.content, world, hero, self.spell, self.bearer)
        outcome = yield from karma.with_second_chances(hero, roll)
        if self.spell and outcome.grade.passed:
            yield from _heal(world, self.content.spells[self.spell])
        return outcome

    def _with_stand_ins(self, hero: Sheet) -> list[Self]:
        """This check, and that of each spell which the hero could cast in its place."""
        ways = [self]
        if self.subject == Skill.STEALTH:
            ways += self._by_spell(hero, SpellName.INVISIBILITY)
        if self.lock:
            ways += self._by_spell(hero, SpellName.KNOCK)
        return ways

    def _by_spell(self, hero: Sheet, spell: SpellName) -> list[Self]:
        if not self.content.can_cast(hero, spell):
            return []
        return [replace(self, subject=Skill.MAGIC, spell=spell.value)]

    def _with_drain(self, world: World[Sheet], dice: int) -> list[Self]:
        """This check with each bearer of drain, if it is magic and drain would help it."""
        hero = world.hero
        casting = self.spell or (self._magical and hero.ranks(Skill.MAGIC))
        if not casting:
            return []
        plain = self._roll(hero, dice).odds().chance
        drained = [replace(self, bearer=who) for who in magic.bearers(self.content, world, hero)]
        return [check for check in drained if check._roll(hero, dice).odds().chance > plain]

    def _likeliest(self, world: World[Sheet]) -> Self:
        hero = world.hero
        ways = self._with_stand_ins(hero)
        return likeliest(ways, lambda check: check._roll(hero, _dice_to_hand(world)))

    def _choose_a_way(self, world: World[Sheet], dice: int) -> Play[Self]:
        hero = world.hero
        ways = []
        for check in self._with_stand_ins(hero):
            ways += [check, *check._with_drain(world, dice)]
        if len(ways) == 1:
            return self
        options = [way._option(hero, dice) for way in ways]
        chosen = yield from decide(hero, "How will you go about it?", options)
        return chosen.value

    def _option(self, hero: Sheet, dice: int) -> Pick[Self]:
        roll = self._roll(hero, dice)
        worth = spending.check_worth(hero, self.bearer, roll.odds().chance)
        if self.bearer is None:
            return Pick(self._key, self._title, self, trial=roll, worth=worth)
        return Pick(
            f"{self._key}, {self.bearer.id}",
            f"{self._title}, {magic.drain_label(hero, self.bearer)}",
            self,
            detail=magic.DRAIN_DETAIL,
            trial=roll,
            worth=worth,
        )


def _dice_to_hand(world: World[Sheet]) -> int:
    """The dice that a choice of the menu now being drawn would roll."""
    state = world.hero.in_fight
    fight = world.fight
    # A check that a foe's own lines call for is no action of the hero's.
    if not (fight and fight.turn) or fight.acting:
        return ACTION_DICE
    if state.in_script or state.in_free_choice or world.at_fight_menu:
        return state.check_dice + fight.turn.actions or ACTION_DICE
    return ACTION_DICE


def _take_dice(world: World[Sheet]) -> Play[int]:
    """The dice of a check. One that is part of the hero's action in a fight spends them."""
    state = world.hero.in_fight
    if state.in_free_choice:
        return _dice_to_hand(world)
    if not (state.in_script and world.fight and world.fight.turn):
        return ACTION_DICE
    dice = _dice_to_hand(world)
    if not state.check_dice:
        state.turns_owed += 1
        yield note("You have no dice left, so this check takes those of a turn to come.")
    state.check_dice = 0
    world.fight.turn.actions = 0
    return dice


def _heal(world: World[Sheet], spell: Spell) -> Play[None]:
    """Give a spell's healing, if it has any, to whichever of the wounded the player picks."""
    hero = world.hero
    if spell.heal and (hurt := wounded_friends(world, hero)):
        chosen = yield from patient(hero, hurt, display.gauge)
        yield from magic.heal(world, hero, spell, chosen)


def spell_check(
    content: Content, spell: str, dc: int = rolls.USUAL_DC, modifiers: tuple[Term, ...] = ()
) -> SkillCheck:
    return SkillCheck(content, Skill.MAGIC, dc, modifiers, spell=spell)


def read_check(content: Content, form: CheckForm[Sheet]) -> SkillCheck:
    name, dc = _name_and_dc(form, [*content.skills, *content.groups])
    if name == form.subject and name not in content.groups:
        _refuse_a_mistaken_difficulty(name)
    subject = subject_named(name, content.groups)
    options = form.options("lock", bare=["lock"])
    return SkillCheck(content, subject, dc, form.modifiers, lock="lock" in options)


def read_cast(content: Content, report: Report, form: CheckForm[Sheet]) -> SkillCheck:
    name, dc = _name_and_dc(form, content.spells)
    spell = values.spell(name, content.spells)
    if "lock" in form.options("lock", bare=["lock"]):
        message = '"lock" does nothing in a @cast. It lets knock stand in for a @check.'
        report.warning(form.where, "misread", message)
    return spell_check(content, spell, dc, form.modifiers)


def _name_and_dc(form: CheckForm[Sheet], names: Collection[str]) -> tuple[str, int]:
    """`names` may end in a common difficulty, as a spell called "hit hard" does."""
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Say what is rolled, like "stealth 15" or "stealth moderate".', "syntax")
    name, difficulty = parts.groups()
    if difficulty is None or (difficulty not in _OWN_DIFFICULTIES and form.subject in names):
        return form.subject, rolls.USUAL_DC
    return name, DIFFICULTIES.get(difficulty) or values.whole(difficulty)


def _refuse_a_mistaken_difficulty(words: str) -> None:
    """In "stealth tough" the last word is wrong, and in "knowledge tides tough" it is no topic."""
    skill, _, last = words.rpartition(" ")
    if last in _MISTAKEN_DIFFICULTIES or skill in _SUBJECTS_WITH_NO_TOPIC:
        values.one_of(last, DIFFICULTIES, "difficulty")
