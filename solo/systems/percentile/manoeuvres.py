"""Tests that the hero makes in place of an attack, to put a foe in a condition."""

from msgspec import Struct

from solo.model.events import headline
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.model.situation import Condition
from solo.model.world import World
from solo.rulebook import conditions
from solo.systems.percentile import rolls
from solo.systems.percentile.content import Content
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import STEP, Characteristic, Skill
from solo.text.english import capitalised

_ORDINARY_BONUS = 3
"""A foe with this bonus in the resisting characteristic makes the test an average one."""


class Manoeuvre(Struct, frozen=True, kw_only=True):
    name: str
    verb: str
    """As it stands before a foe's name."""
    test: Test
    resisted_by: Characteristic
    condition: Condition
    rounds: int
    lengthens: bool = False
    """Whether each degree of success adds a round."""
    on_critical: Condition | None = None
    """A further condition, for one round."""

    def rounds_with(self, degrees: int) -> int:
        return self.rounds + degrees if self.lengthens else self.rounds


KNOCK_DOWN = Manoeuvre(
    name="knock down",
    verb="knock down",
    test=Test(Characteristic.STRENGTH, Skill.ATHLETICS),
    resisted_by=Characteristic.STRENGTH,
    condition="stunned",
    rounds=1,
    on_critical="exposed",
)
FEINT = Manoeuvre(
    name="feint",
    verb="feint at",
    test=Test(Characteristic.AGILITY, Skill.GUILE),
    resisted_by=Characteristic.INTELLIGENCE,
    condition="exposed",
    rounds=2,
    lengthens=True,
)
DAUNT = Manoeuvre(
    name="daunt",
    verb="daunt",
    test=Test(Characteristic.WILLPOWER, Skill.INTIMIDATE),
    resisted_by=Characteristic.WILLPOWER,
    condition="hindered",
    rounds=2,
    lengthens=True,
)
MANOEUVRES = (KNOCK_DOWN, FEINT, DAUNT)


class Attempt(Struct, frozen=True, kw_only=True):
    """A manoeuvre against one foe, as things stand now. Nothing changes until it is played."""

    manoeuvre: Manoeuvre
    who: Sheet
    victim: Sheet
    terms: tuple[Term, ...]

    @property
    def victim_is_immune(self) -> bool:
        return self.manoeuvre.condition in self.victim.immune

    @property
    def is_hopeless(self) -> bool:
        return self.victim_is_immune or total(self.terms) < 1

    def trial(self) -> Trial:
        if self.is_hopeless:
            return foregone(Outcome(Grade.FAILURE, -1))
        return rolls.trial(rolls.unopposed, self._roll())

    def play(self, world: World[Sheet]) -> Play[None]:
        who, victim, manoeuvre = self.who, self.victim, self.manoeuvre
        who.in_fight.opponent = victim.id
        outcome = yield from self.trial().play()
        if not outcome.grade.passed:
            yield headline("{0} {0:try/tries} to {1} {2}, in vain.", who, manoeuvre.verb, victim)
            return
        yield headline("{0} {1} {2}.", who, manoeuvre.verb, victim)
        rounds = manoeuvre.rounds_with(outcome.margin)
        yield from conditions.inflict(world, victim, manoeuvre.condition, rounds)
        if manoeuvre.on_critical and outcome.grade is Grade.CRITICAL:
            yield from conditions.inflict(world, victim, manoeuvre.on_critical)

    def _roll(self) -> Roll:
        why = f"{self.manoeuvre.test} to {self.manoeuvre.verb} {self.victim}"
        return rolls.roll_under(self.who, self.terms, why)


def attempt(content: Content, who: Sheet, manoeuvre: Manoeuvre, victim: Sheet) -> Attempt:
    resisting = manoeuvre.resisted_by
    ease = STEP * (_ORDINARY_BONUS - victim.bonus(resisting))
    resistance = Term(f"target's {capitalised(resisting)}", ease)
    terms = rolls.target(content, who, manoeuvre.test.as_hindered(who), [resistance])
    return Attempt(manoeuvre=manoeuvre, who=who, victim=victim, terms=terms)


def make(
    content: Content, world: World[Sheet], who: Sheet, manoeuvre: Manoeuvre, victim: Sheet
) -> Play[None]:
    return attempt(content, who, manoeuvre, victim).play(world)
