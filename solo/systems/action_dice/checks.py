"""`@check` and `@cast`: 3d6, an attribute and ranks against a DC."""

import re
from functools import partial

from msgspec import Struct

from solo.errors import Refusal
from solo.model.events import Lesson, note
from solo.model.odds import Grade, Outcome, Trial, foregone, likeliest, trial
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.menus import decide
from solo.rulebook.remedies import patient, remedy
from solo.rulebook.rules import CheckForm, at_fight_menu
from solo.rulebook.tactics import wounded_friends
from solo.systems.action_dice import karma, magic, rolls
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import ACTION_DICE, Sheet
from solo.systems.action_dice.skills import ATTRIBUTES, FAMILIES, SKILLS, family, subject_named
from solo.systems.action_dice.spells import Spell
from solo.text.english import capitalised, qualified

DIFFICULTIES = {"easy": 10, "moderate": 15, "difficult": 20}

_MISTAKEN_DIFFICULTIES = ("trivial", "simple", "normal", "average", "medium", "hard", "tough")
_SUBJECTS_WITH_NO_TOPIC = {*ATTRIBUTES, *SKILLS}.difference(FAMILIES)
_SUBJECT = re.compile(rf"(.+?)(?: (?:dc )?(-?[0-9]+|{'|'.join(DIFFICULTIES)}))?")
_LESSON = Lesson(
    "A check is 3d6, an attribute and your ranks against a number. 5 over it is extraordinary."
)
_PENALTIES_LESSON = Lesson(
    "Penalties do not add up: you take the worst, and 1 more for every two that apply."
)


class Way(Struct, frozen=True):
    """One way of making a check."""

    subject: str
    spell: str = ""
    bearer: Sheet | None = None

    @property
    def key(self) -> str:
        return self.spell or self.subject

    @property
    def title(self) -> str:
        return capitalised(self.key)


class Check(Struct):
    setting: Setting
    written: Way
    dc: int
    modifiers: tuple[Term, ...]
    lock: bool = False

    def label(self, world: World[Sheet]) -> str:
        way = self._likeliest(world)
        return (
            way.title if way is self.written else qualified(way.title, f"for {self.written.title}")
        )

    def possible(self, world: World[Sheet]) -> bool:
        return not self.written.spell or self.setting.can_cast(world.hero, self.written.spell)

    def trial(self, world: World[Sheet]) -> Trial:
        if not self.possible(world):
            cannot = note("You cannot cast {}.", self.written.title, style="bad")
            return foregone(Outcome(Grade.FAILURE), cannot)
        return self._made(world.hero, self._likeliest(world), _dice_to_hand(world))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        if not self.possible(world):
            return (yield from self.trial(world).play())
        dice, hero.stance.pledged_dice = hero.stance.pledged_dice or ACTION_DICE, 0
        chosen = yield from decide(hero, "How will you go about it?", self._options(world, dice))
        way, check = chosen.value, self._made(hero, chosen.value, dice)
        several = sum(term.value < 0 for term in self.modifiers) > 1
        yield _PENALTIES_LESSON if several else _LESSON
        if family(way.subject) == "magic":
            yield from magic.cast(self.setting, world, hero, way.spell, way.bearer)
        outcome = yield from karma.with_second_chances(hero, check)
        if way.spell and outcome.grade.passed:
            yield from _heal(world, self.setting.spells[way.spell])
        return outcome

    def _ways(self, hero: Sheet) -> list[Way]:
        stand_ins = {"invisibility": self.written.subject == "stealth", "knock": self.lock}
        spells = [spell for spell, fits in stand_ins.items() if fits]
        known = [Way("magic", spell) for spell in spells if self.setting.can_cast(hero, spell)]
        return [self.written, *known]

    def _likeliest(self, world: World[Sheet]) -> Way:
        hero, dice = world.hero, _dice_to_hand(world)
        return likeliest(self._ways(hero), lambda way: self._made(hero, way, dice))

    def _options(self, world: World[Sheet], dice: int) -> list[Option]:
        hero, options = world.hero, []
        for way in self._ways(hero):
            plain = self._made(hero, way, dice)
            chance = plain.odds().chance
            options.append(Option(way.key, way.title, way, trial=plain, worth=chance))
            casting = way.spell or (family(way.subject) == "magic" and hero.ranks("magic"))
            for bearer in magic.bearers(self.setting, world, hero) if casting else ():
                drained = Way(way.subject, way.spell, bearer)
                helped = self._made(hero, drained, dice)
                if helped.odds().chance > chance:
                    label = f"{way.title}, {magic.drain_label(hero, bearer)}"
                    worth = helped.odds().chance - magic.drain_cost(hero, bearer) / 10
                    key = f"{way.key}, {bearer.id}"
                    options.append(Option(key, label, drained, "1d6 damage,", helped, worth=worth))
        return options

    def _made(self, hero: Sheet, way: Way, dice: int) -> Trial:
        thrown = magic.thrown(dice, way.bearer)
        terms = rolls.terms(self.setting, hero, way.subject, self.modifiers)
        return trial(rolls.against_dc, Roll(thrown, way.title, terms=terms, against=self.dc))


def _dice_to_hand(world: World[Sheet]) -> int:
    """Those that a choice of the menu now being drawn would roll."""
    turn = world.fight.turn if world.fight and at_fight_menu(world) else None
    return turn.actions if turn else ACTION_DICE


def _heal(world: World[Sheet], spell: Spell) -> Play[None]:
    """Give a spell's healing, if it has any, to whichever of the wounded the player picks."""
    hero = world.hero
    if spell.heal and (hurt := wounded_friends(world, hero)):
        yield from magic.heal(world, hero, spell, (yield from patient(hero, hurt)))


def remedies(setting: Setting, world: World[Sheet]) -> list[Option]:
    """Each is the check that the spell takes in a fight, on all three dice."""
    found = []
    for name in world.hero.spells:
        spell = setting.spells.get(name)
        if spell and spell.heal and spell.uses_left(world.hero):
            check = Check(setting, Way("magic", name), rolls.USUAL_DC, ())
            found.append(remedy(spell.name, partial(check.attempt, world)))
    return found if found and wounded_friends(world, world.hero) else []


def _split(form: CheckForm[Sheet]) -> tuple[str, int]:
    """What is checked, and its DC."""
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Say what is rolled, like "stealth 15" or "stealth moderate".', "syntax")
    written = parts[2] or str(rolls.USUAL_DC)
    return parts[1], DIFFICULTIES.get(written) or values.whole(written)


def _refuse_unknown_options(form: CheckForm[Sheet]) -> None:
    for option in form.options:
        values.option(option, ["lock"], bare=["lock"])


def _refuse_a_mistaken_difficulty(words: str) -> None:
    """In "stealth hard" the last word is wrong, and in "knowledge tides hard" it is no topic."""
    skill, _, last = words.rpartition(" ")
    if last in _MISTAKEN_DIFFICULTIES or skill in _SUBJECTS_WITH_NO_TOPIC:
        values.one_of(last, DIFFICULTIES, "difficulty")


def read_check(setting: Setting, form: CheckForm[Sheet]) -> Check:
    name, dc = _split(form)
    if name == form.subject:
        _refuse_a_mistaken_difficulty(name)
    way = Way(subject_named(name))
    _refuse_unknown_options(form)
    return Check(setting, way, dc, form.modifiers, lock="lock" in form.options)


def read_cast(setting: Setting, form: CheckForm[Sheet]) -> Check:
    name, dc = _split(form)
    way = Way("magic", values.spell(name, setting.spells))
    _refuse_unknown_options(form)
    return Check(setting, way, dc, form.modifiers)
