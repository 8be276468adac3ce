"""A script's `@check`, `@fear` and `@terror`: reading them and making them."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from solo.errors import Refusal
from solo.model.events import Lesson
from solo.model.grades import Outcome
from solo.model.odds import Trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.checks import Check, CheckForm, CheckOptions
from solo.rulebook.tactics import standing_foes
from solo.systems.percentile import common, fear, hunger, rage, rolls
from solo.systems.percentile.content import Content
from solo.systems.percentile.races import Race
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import Fear, Sheet
from solo.systems.percentile.skills import (
    BASIC,
    CHARACTERISTICS,
    USUAL_CHARACTERISTIC,
    Characteristic,
    Skill,
    characteristic_named,
    is_basic_skill,
    skill_named,
)
from solo.text.english import qualified
from solo.text.names import did_you_mean

_DIFFICULTIES = {
    "simple": 30,
    "easy": 20,
    "average": 0,
    "moderate": 0,
    "hard": -20,
    "daunting": -30,
}
_OPPONENTS_TEST = Test(Characteristic.INTELLIGENCE, Skill.OBSERVATION)
_GREAT_MAW = Term("ogre's gut", 20)
_NATURALLY_SNEAKY = Term("to notice a halfling", -20)
_FURTIVE = (Skill.STEALTH, Skill.SKULDUGGERY)

_ENDS_IN_A_NUMBER = re.compile(r"(.*?)([-+−–]?) ?([0-9]+)%?")
_LESSON = Lesson(
    "Roll d100 at or under the target. Its tens less the roll's tens are your degrees of "
    "success, and three make a critical."
)


class CharacteristicCheck(Check[Sheet], frozen=True):
    content: Content
    test: Test
    ingested: bool
    """Whether it resists something that was swallowed."""
    opponents: list[Sheet]
    unseen: bool
    """Whether the hero is trying to escape the opponents' notice."""

    def label(self, world: World[Sheet]) -> str:
        return qualified(str(self.test), "opposed" if self.opponents else "")

    def trial(self, world: World[Sheet]) -> Trial:
        return self._hopeless(world.hero) or self._rolled(world)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        yield from hunger.eat_what_is_owed(world)
        if hopeless := self._hopeless(world.hero):
            return (yield from hopeless.play())
        yield _LESSON
        return (yield from self._rolled(world).play())

    def _rolled(self, world: World[Sheet]) -> Trial:
        ours = self._our_roll(world.hero)
        if not self.opponents:
            return rolls.trial(rolls.unopposed, ours)
        return rolls.trial(rolls.opposed, ours, self._their_rolls(world))

    def _hopeless(self, hero: Sheet) -> Trial | None:
        """The failure with no roll, if the hero cannot so much as try."""
        if not self.test.open_to(hero):
            return rolls.untrained(self.test.skill)
        return rage.past_reason() if rage.rules_out(hero, self.test) else None

    def _our_roll(self, hero: Sheet) -> Roll:
        extra = []
        if self.ingested and hero.race == Race.OGRE:
            extra.append(_GREAT_MAW)
        if self.opponents and self.test.skill == Skill.OBSERVATION:
            extra += _to_notice(self.opponents)
        return rolls.roll_for(self.content, hero, self.test, extra)

    def _their_rolls(self, world: World[Sheet]) -> tuple[Roll, ...]:
        extra = _to_notice([world.hero]) if self.unseen else []
        found = []
        for defined in self.opponents:
            who = hunger.once_fed(world, _as_they_are(world, defined))
            found.append(rolls.roll_for(self.content, who, _OPPONENTS_TEST.as_hindered(who), extra))
        return tuple(found)


def _as_they_are(world: World[Sheet], defined: Sheet) -> Sheet:
    """One who is in the fight, or has travelled with the hero, has a state of their own by now."""
    for foe in standing_foes(world, world.hero):
        if foe.kind == defined.kind:
            return foe
    return world.others.get(defined.kind, defined)


def _to_notice(others: Iterable[Sheet]) -> list[Term]:
    return [_NATURALLY_SNEAKY] if any(who.race == Race.HALFLING for who in others) else []


class FearCheck(Check[Sheet], frozen=True):
    content: Content
    test: Test
    against: Fear

    def label(self, world: World[Sheet]) -> str:
        return str(fear.as_felt(world.hero, self.against))

    def trial(self, world: World[Sheet]) -> Trial:
        return fear.fear_trial(self.content, world.hero, self.against, self.test)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        yield from hunger.eat_what_is_owed(world)
        return (yield from fear.face(self.content, world.hero, self.against, self.test))


def read_check(content: Content, form: CheckForm[Sheet]) -> CharacteristicCheck:
    tested, difficulty = _split_difficulty(form.subject)
    characteristic, skill = _read_tested(content, tested)
    if skill:
        form.words.add(content.skills, skill, form.where)
    options = form.options("in", "opposed by", "ingested", "unseen", bare=["ingested", "unseen"])
    specialisations = _read_specialisations(content, form, options)
    if content.is_for_any_rules and skill in common.APPROACH_OF:
        specialisations += (common.APPROACHES[common.APPROACH_OF[skill]].specialisation,)
    return CharacteristicCheck(
        content,
        Test(characteristic, skill, difficulty + form.modifiers, specialisations),
        ingested="ingested" in options,
        opponents=form.characters(options.arguments("opposed by")),
        unseen=skill in _FURTIVE or "unseen" in options,
    )


def read_fear(content: Content, form: CheckForm[Sheet], *, terror: bool) -> FearCheck:
    if not form.subject:
        raise Refusal('Give a rating, like "@fear 2" or "@terror 1, chaos".', "syntax")
    rating = values.whole(form.subject, low=1)
    options = form.options("in", "chaos", bare=["chaos"])
    specialisations = _read_specialisations(content, form, options)
    test = replace(fear.FEAR_TEST, modifiers=form.modifiers, specialisations=specialisations)
    return FearCheck(content, test, Fear(rating, terror=terror, chaos="chaos" in options))


def _split_difficulty(subject: str) -> tuple[str, tuple[Term, ...]]:
    """Split off the word and the signed number that may end a check's subject."""
    if not (parts := _ENDS_IN_A_NUMBER.fullmatch(subject)):
        return _split_difficulty_word(subject)
    words, sign, digits = parts.groups()
    number = values.whole(sign + digits)
    if number and not sign:
        message = f"A difficulty needs its sign: +{number} is easier, and -{number} is harder."
        raise Refusal(message, "syntax")
    tested, difficulty = _split_difficulty_word(words.strip())
    return tested, (*difficulty, Term("ease" if number > 0 else "difficulty", number))


def _split_difficulty_word(subject: str) -> tuple[str, tuple[Term, ...]]:
    tested, _, last = subject.rpartition(" ")
    if last in _DIFFICULTIES:
        return tested, (Term(last, _DIFFICULTIES[last]),)
    return subject, ()


def _read_tested(content: Content, text: str) -> tuple[Characteristic, str]:
    """Read "strength + athletics", or either alone. With a characteristic alone the skill is ""."""
    first, plus, second = map(str.strip, text.partition("+"))
    if not first or (plus and not second):
        raise Refusal('Write a check like "willpower" or "strength + athletics hard".', "syntax")
    if not second and is_basic_skill(first):
        skill = skill_named(first)
        return USUAL_CHARACTERISTIC[skill], skill
    _refuse_stray_words(first, (*CHARACTERISTICS, *BASIC))
    characteristic = characteristic_named(first)
    if not second:
        return characteristic, ""
    if second not in content.skills.known:
        _refuse_stray_words(second, BASIC)
    return characteristic, skill_named(second)


def _refuse_stray_words(text: str, names: Iterable[str]) -> None:
    """Keep "athletics tricky" from passing for an advanced skill, which would always fail."""
    for name in names:
        if text.startswith(f"{name} "):
            stray = text.removeprefix(f"{name} ")
            hint = did_you_mean(stray, _DIFFICULTIES) or (
                ' A skill follows a "+", and a difficulty is a word like hard, or a signed number.'
            )
            raise Refusal(f'"{stray}" means nothing after "{name}".{hint}', "syntax")


def _read_specialisations(
    content: Content, form: CheckForm[Sheet], options: CheckOptions
) -> tuple[str, ...]:
    names = options.arguments("in")
    for name in names:
        form.words.add(content.specialisations, name, form.where)
    return tuple(names)
