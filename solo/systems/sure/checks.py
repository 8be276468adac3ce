"""Checks against objects, which have a fixed difficulty, and events, which roll one."""

import re
from functools import lru_cache, partial

from msgspec.structs import replace

from solo import limits
from solo.errors import Refusal
from solo.model.events import Lesson, note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone, likeliest, trial
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook import conditions, values
from solo.rulebook.checks import Check, CheckForm
from solo.rulebook.menus import decide
from solo.systems.sure import harm, rolls
from solo.systems.sure.attacks import standing_foes
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet, attribute_named
from solo.text.english import listed, qualified

_SUBJECT = re.compile(r"(.+?)( vs\.?)? (-?[0-9]+)")
_LESSON = Lesson("An attribute of N rolls a number from 1 to N, and a gadget adds to the result.")


class AttributeCheck(Check[Sheet], frozen=True):
    content: Content
    attributes: tuple[str, ...]
    """Those that the hero may choose among."""
    difficulty: int
    event: bool
    modifiers: tuple[Term, ...]
    threshold: int | None
    risky: bool
    helpers: list[Sheet]
    opponents: list[Sheet]

    def label(self, world: World[Sheet]) -> str:
        return _label(self.attributes, self._likeliest(world), self.risky)

    def trial(self, world: World[Sheet]) -> Trial:
        return self._with(world, self._likeliest(world))

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        attribute = self.attributes[0]
        if len(self.attributes) > 1:
            options = [self._option(world, name) for name in self.attributes]
            chosen = yield from decide(world.hero, "With which attribute?", options)
            attribute = chosen.value
        yield _LESSON
        outcome = yield from self._with(world, attribute).play()
        if not outcome.grade.passed and self._counts(world):
            yield from harm.fail(world.hero, attribute)
        return outcome

    def _likeliest(self, world: World[Sheet]) -> str:
        return likeliest(self.attributes, partial(self._with, world))

    def _option(self, world: World[Sheet], attribute: str) -> Pick[str]:
        attempt = self._with(world, attribute)
        return Pick(
            attribute,
            attribute.title(),
            attribute,
            detail=f"{world.hero.left(attribute)} from out" if self._counts(world) else "",
            trial=attempt,
            worth=attempt.odds().chance,
        )

    def _counts(self, world: World[Sheet]) -> bool:
        """Whether a failed roll would count against its attribute."""
        return self.risky or world.fight is not None

    def _with(self, world: World[Sheet], attribute: str) -> Trial:
        helpers = self._able_helpers(world) if self.helpers else []
        if self.threshold is not None:
            for who in (world.hero, *helpers):
                if who.score(attribute) >= self.threshold:
                    return _within_threshold(who, attribute, self.threshold, own=who is world.hero)
        ours = [rolls.attribute_roll(self.content, world.hero, attribute, self.modifiers)]
        for helper in helpers:
            ours.append(self._roll_of(helper, attribute))
        theirs = [rolls.event_roll(self.difficulty)] if self.event else []
        for opponent in self.opponents:
            theirs.append(self._roll_of(_as_now(world, opponent), attribute))
        fixed = None if self.event else self.difficulty
        aimed = _aimed(tuple(ours), tuple(theirs), fixed)
        return trial(rolls.contest, aimed, tuple(theirs), fixed)

    def _able_helpers(self, world: World[Sheet]) -> list[Sheet]:
        # A helper who travels with the hero has their own pack and wounds, and may be out.
        helpers = [world.others.get(defined.kind, defined) for defined in self.helpers]
        return [helper for helper in helpers if not helper.out]

    def _roll_of(self, who: Sheet, attribute: str) -> Roll:
        """Anybody's but the hero's, whose conditions are among the check's modifiers."""
        hindrance = conditions.own_terms(who, rolls.STEP)
        return rolls.attribute_roll(self.content, who, attribute, hindrance)


@lru_cache(maxsize=256)
def _label(attributes: tuple[str, ...], first: str, risky: bool) -> str:
    others = [name.title() for name in attributes if name != first]
    instead = f"or {listed(others, 'or')}" if others else ""
    return qualified(first.title(), instead, "risky" if risky else "")


@lru_cache(maxsize=1024)
def _aimed(ours: tuple[Roll, ...], theirs: tuple[Roll, ...], fixed: int | None) -> tuple[Roll, ...]:
    """Our rolls, of which the hero's is the first, each saying what it must reach."""
    bars = [rolls.in_short(roll) for roll in theirs]
    if fixed is not None:
        bars.insert(0, str(fixed))
    helpers = [f"{roll.who}'s" for roll in ours[1:]]
    rollers = listed(["Your roll", *helpers], "or") if helpers else "It"
    aim = f"{rollers} must reach {listed(bars)}"
    against = None if theirs else fixed
    return tuple(replace(roll, against=against, aim=aim) for roll in ours)


def _as_now(world: World[Sheet], opponent: Sheet) -> Sheet:
    """An opponent who is in the fight brings their conditions to a check."""
    fighting = (foe for foe in standing_foes(world, world.hero) if foe.kind == opponent.kind)
    return next(fighting, opponent)


def _within_threshold(who: Sheet, attribute: str, threshold: int, *, own: bool) -> Trial:
    name = attribute.title() if own else f"{who.name}'s {attribute.title()}"
    words = "{} {} meets the threshold of {}. Success, with no roll."
    told = note(words, name, who.score(attribute), threshold, style="good")
    return foregone(Outcome(Grade.SUCCESS), told)


def read_check(content: Content, form: CheckForm[Sheet]) -> AttributeCheck:
    if not (parts := _SUBJECT.fullmatch(form.subject)):
        raise Refusal('Write a check like "brains 7" or "brains or cowardice vs 8".', "syntax")
    attributes = tuple(dict.fromkeys(map(attribute_named, parts[1].split(" or "))))
    event = bool(parts[2])
    difficulty = values.whole(parts[3], 1, limits.SIDES) if event else values.whole(parts[3])
    options = form.options("risky", "threshold", "helped by", "opposed by", bare=["risky"])
    if event and "threshold" in options:
        raise Refusal('An event ("vs") has no threshold. Only an object has one.')
    thresholds = [values.whole(text, 1) for text in options.arguments("threshold")]
    return AttributeCheck(
        content,
        attributes,
        difficulty,
        event,
        form.modifiers,
        threshold=thresholds[-1] if thresholds else None,
        risky="risky" in options,
        helpers=form.characters(options.arguments("helped by")),
        opponents=form.characters(options.arguments("opposed by")),
    )
