"""Checks against objects, which have a fixed difficulty, and events, which roll one."""

import re
from functools import partial

from msgspec import Struct, structs

from solo import limits
from solo.dice.notation import Dice
from solo.errors import Refusal
from solo.model.events import Lesson, note, verdict
from solo.model.odds import Grade, Outcome, Trial, foregone, likeliest, trial
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.gear import ItemModifiers
from solo.rulebook.menus import decide
from solo.rulebook.rules import CheckForm
from solo.rulebook.verdicts import VERDICTS
from solo.systems.sure.sheet import EVENT, Sheet, attribute_named, fail
from solo.text.english import listed, qualified

_SUBJECT = re.compile(r"(.+?)( vs\.?)? (-?[0-9]+)")
_OPTIONS = ("risky", "threshold", "helped by", "opposed by")
_THE_EVENT = "The event"
_LESSON = Lesson("An attribute of N rolls a number from 1 to N, and a gadget adds to the result.")


def attribute_roll(
    who: Sheet, attribute: str, items: ItemModifiers, modifiers: tuple[Term, ...] = ()
) -> Roll:
    score = who.own(attribute)
    why = "roll" if score == EVENT else score.title()
    terms = who.bonuses(score) + items.on(who, attribute) + modifiers
    return Roll(Dice(1, who.scores[score]), why, who.roller, terms)


def in_short(roll: Roll) -> str:
    """A roll of the other side's, as something to aim at: "Eel's d8+2"."""
    bonus = f"{roll.bonus:+}" if roll.bonus else ""
    return f"{'the event' if roll.who == _THE_EVENT else roll.who}'s {roll.dice}{bonus}"


def contest(ours: tuple[Roll, ...], theirs: tuple[Roll, ...], fixed: int | None) -> Play[Outcome]:
    """The best of our rolls must reach the highest of theirs, and any fixed difficulty."""
    results, bars = [], [] if fixed is None else [fixed]
    for roll in ours:
        results.append((yield roll) + roll.bonus)
    for roll in theirs:
        bars.append((yield roll) + roll.bonus)
    margin = max(results) - max(bars)
    grade = Grade.SUCCESS if margin >= 0 else Grade.FAILURE
    if len(ours) + len(theirs) > 1:
        yield verdict("So {} against {}.", max(results), max(bars))
    yield VERDICTS[grade]
    return Outcome(grade, margin)


def within_threshold(attribute: str, score: int, threshold: int) -> Trial:
    words = "{} {} meets the threshold of {}. Success, with no roll."
    told = note(words, attribute.title(), score, threshold, style="good")
    return foregone(Outcome(Grade.SUCCESS), told)


class Check(Struct):
    items: ItemModifiers
    attributes: list[str]
    difficulty: int
    event: bool
    modifiers: tuple[Term, ...]
    threshold: int | None = None
    risky: bool = False
    helpers: list[Sheet] = []
    opponents: list[Sheet] = []

    def label(self, world: World[Sheet]) -> str:
        first = self._likeliest(world)
        others = [name.title() for name in self.attributes if name != first]
        instead = f"or {listed(others, 'or')}" if others else ""
        return qualified(first.title(), instead, "risky" * self.risky)

    def possible(self, world: World[Sheet]) -> bool:
        return True

    def trial(self, world: World[Sheet]) -> Trial:
        return self._with(world, self._likeliest(world))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        attribute = self.attributes[0]
        if len(self.attributes) > 1:
            options = [self._option(world, name) for name in self.attributes]
            attribute = (yield from decide(world.hero, "With which attribute?", options)).key
        yield _LESSON
        outcome = yield from self._with(world, attribute).play()
        if not outcome.grade.passed and self._counts(world):
            yield from fail(world.hero, attribute)
        return outcome

    def _likeliest(self, world: World[Sheet]) -> str:
        return likeliest(self.attributes, partial(self._with, world))

    def _option(self, world: World[Sheet], attribute: str) -> Option:
        attempt = self._with(world, attribute)
        left = f"{world.hero.left(attribute)} from out," if self._counts(world) else ""
        return Option(
            attribute, attribute.title(), None, left, attempt, worth=attempt.odds().chance
        )

    def _counts(self, world: World[Sheet]) -> bool:
        """Whether a failed roll would count against its attribute."""
        return self.risky or world.fight is not None

    def _with(self, world: World[Sheet], attribute: str) -> Trial:
        hero = world.hero
        if self.threshold is not None and hero.scores[attribute] >= self.threshold:
            return within_threshold(attribute, hero.scores[attribute], self.threshold)
        fixed = None if self.event else self.difficulty
        # A helper who travels with the hero has their own pack and wounds, and may be out.
        helpers = [world.others.get(helper.kind, helper) for helper in self.helpers]
        ours = [attribute_roll(hero, attribute, self.items, self.modifiers)]
        ours += [attribute_roll(who, attribute, self.items) for who in helpers if not who.out]
        theirs = [Roll(Dice(1, self.difficulty), "roll", _THE_EVENT)] if self.event else []
        theirs += [attribute_roll(who, attribute, self.items) for who in self.opponents]
        bars = listed([*([] if self.event else [fixed]), *map(in_short, theirs)])
        against, aim = None if theirs else fixed, f"It must reach {bars}"
        ours = [structs.replace(roll, against=against, aim=aim) for roll in ours]
        return trial(contest, tuple(ours), tuple(theirs), fixed)


def read_check(form: CheckForm[Sheet], items: ItemModifiers) -> Check:
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Write a check like "brains 7" or "brains or cowardice vs 8".', "syntax")
    attributes = list(dict.fromkeys(map(attribute_named, parts[1].split(" or "))))
    event = bool(parts[2])
    difficulty = values.whole(parts[3], 1, limits.SIDES) if event else values.whole(parts[3])
    check = Check(items, attributes, difficulty, event, form.modifiers)
    for option in form.options:
        name, argument = values.option(option, _OPTIONS, bare=("risky",))
        if name == "risky":
            check.risky = True
        elif name == "threshold":
            if event:
                raise Refusal('An event ("vs") has no threshold. Only an object has one.')
            check.threshold = values.whole(argument, 1)
        else:
            side = check.helpers if name == "helped by" else check.opponents
            side.append(values.character(argument, form.cast))
    return check
