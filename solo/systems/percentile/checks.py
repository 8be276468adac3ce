"""A script's `@check`, `@fear` and `@terror`: reading them and making them."""

import re

from msgspec import Struct

from solo.errors import Refusal, Where
from solo.model.events import Lesson
from solo.model.odds import Outcome, Trial, trial
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.rules import CheckForm
from solo.systems.percentile import hunger, mind
from solo.systems.percentile.gear import Gear
from solo.systems.percentile.repertoire import Repertoire
from solo.systems.percentile.rolls import TWO_ROLLS, Task, opposed, test, untrained
from solo.systems.percentile.sheet import Dread, Sheet
from solo.systems.percentile.skills import BASIC, CHARACTERISTICS, characteristic_named, skill_named
from solo.text.english import qualified
from solo.text.names import did_you_mean

DIFFICULTIES = {"simple": 30, "easy": 20, "average": 0, "hard": -20, "daunting": -30}
WATCH = Task("intelligence", "observation")
GREAT_MAW = Term("ogre's gut", 20)
SNEAKY = Term("to notice a halfling", -20)

_NUMBERED = re.compile(r"(.*?)([-+−–]?) ?([0-9]+)%?")
_LESSON = Lesson(
    "Roll d100 at or under the target. Its tens less the roll's tens are your degrees of "
    "success, and three make a critical."
)


class Check(Struct, frozen=True):
    gear: Gear
    task: Task
    ingested: bool
    opponents: list[Sheet]

    def label(self, world: World[Sheet]) -> str:
        return qualified(str(self.task), "opposed" * bool(self.opponents))

    def possible(self, world: World[Sheet]) -> bool:
        return True

    def trial(self, world: World[Sheet]) -> Trial:
        hero, skill = world.hero, self.task.skill
        if not self.task.open_to(hero):
            return untrained(skill)
        extra = [GREAT_MAW] if self.ingested and hero.race == "ogre" else []
        if skill == WATCH.skill:
            extra += _to_notice(*self.opponents)
        ours = self.task.roll(hero, self.gear, *extra)
        if not self.opponents:
            return trial(test, ours)
        # One who travels with the hero has their own stress and hunger by now.
        opponents = [world.others.get(who.kind, who) for who in self.opponents]
        theirs = tuple([WATCH.roll(who, self.gear, *_to_notice(hero)) for who in opponents])
        return Trial(opposed, (ours, theirs), TWO_ROLLS)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        yield from hunger.eat_what_is_owed(world)
        if self.task.open_to(world.hero):
            yield _LESSON
        return (yield from self.trial(world).play())


def _to_notice(*others: Sheet) -> list[Term]:
    return [SNEAKY] if any(who.race == "halfling" for who in others) else []


class Fright(Struct, frozen=True):
    gear: Gear
    task: Task
    dread: Dread

    def label(self, world: World[Sheet]) -> str:
        return str(mind.as_felt(self.dread, world.hero))

    def possible(self, world: World[Sheet]) -> bool:
        return True

    def trial(self, world: World[Sheet]) -> Trial:
        return trial(test, mind.nerve_roll(world.hero, self.gear, self.dread, self.task))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        yield from hunger.eat_what_is_owed(world)
        return (yield from mind.face(world.hero, self.gear, self.dread, self.task))


def read_check(form: CheckForm[Sheet], gear: Gear, repertoire: Repertoire) -> Check:
    tested, difficulty = _difficulty(form.subject)
    first, plus, second = map(str.strip, tested.partition("+"))
    if not first or (plus and not second):
        raise Refusal('Write a check like "willpower" or "strength + athletics hard".', "syntax")
    _refuse_stray_words(first, CHARACTERISTICS)
    characteristic = characteristic_named(first)
    if second not in repertoire.skills:
        _refuse_stray_words(second, BASIC)
    skill = skill_named(second) if second else ""
    if skill and skill not in BASIC:
        repertoire.test_skill(skill, form.where)

    options = [
        values.option(o, ("in", "opposed by", "ingested"), ["ingested"]) for o in form.options
    ]
    fields = _specialisations(options, repertoire, form.where)
    task = Task(characteristic, skill, difficulty + form.modifiers, fields)
    opponents = [values.character(who, form.cast) for name, who in options if name == "opposed by"]
    return Check(gear, task, "ingested" in form.options, opponents)


def read_fright(form: CheckForm[Sheet], gear: Gear, repertoire: Repertoire, terror: bool) -> Fright:
    if not form.subject:
        raise Refusal('Give a rating, like "@fear 2" or "@terror 1, chaos".', "syntax")
    dread = Dread(values.whole(form.subject, 1), terror, "chaos" in form.options)
    options = [values.option(option, ("in", "chaos"), ["chaos"]) for option in form.options]
    fields = _specialisations(options, repertoire, form.where)
    task = Task(mind.NERVE.characteristic, mind.NERVE.skill, form.modifiers, fields)
    return Fright(gear, task, dread)


def _difficulty(subject: str) -> tuple[str, tuple[Term, ...]]:
    """Split off the word and the signed number that may end a check's subject."""
    if not (parts := _NUMBERED.fullmatch(subject)):
        return _worded(subject)
    tested, sign, digits = parts.groups()
    number = values.whole(sign + digits)
    if number and not sign:
        message = f"A difficulty needs its sign: +{number} is easier, and -{number} is harder."
        raise Refusal(message, "syntax")
    tested, worded = _worded(tested.strip())
    return tested, (*worded, Term("ease" if number > 0 else "difficulty", number))


def _worded(subject: str) -> tuple[str, tuple[Term, ...]]:
    tested, _, last = subject.rpartition(" ")
    return (tested, (Term(last, DIFFICULTIES[last]),)) if last in DIFFICULTIES else (subject, ())


def _refuse_stray_words(text: str, names: tuple[str, ...]) -> None:
    """Keep "athletics tricky" from passing for an advanced skill, which would always fail."""
    for name in names:
        if text.startswith(f"{name} "):
            stray = text.removeprefix(f"{name} ")
            hint = did_you_mean(stray, DIFFICULTIES) or (
                ' A skill follows a "+", and a difficulty is a word like hard, or a signed number.'
            )
            raise Refusal(f'"{stray}" means nothing after "{name}".{hint}', "syntax")


def _specialisations(
    options: list[tuple[str, str]], repertoire: Repertoire, where: Where
) -> tuple[str, ...]:
    """Those that the `in` options name."""
    named = tuple([argument for name, argument in options if name == "in"])
    for name in named:
        repertoire.test_specialisation(name, where)
    return named
