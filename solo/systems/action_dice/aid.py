"""Help given in a fight: stopping bleeding or burning, and the spells that heal."""

from typing import TypeAlias

from msgspec import Struct

from solo.model.events import headline
from solo.model.odds import Trial
from solo.model.play import Play
from solo.model.rolls import followed_by, total
from solo.model.world import World
from solo.rulebook.tactics import wounded_friends
from solo.systems.action_dice import ground, karma, magic, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.systems.action_dice.skills import Skill
from solo.systems.action_dice.spells import Spell
from solo.text.english import capitalised
from solo.text.names import key

_CURES = {Injury.BLEEDING: "Stop {} bleeding", Injury.BURNING: "Put out {} flames"}


class Cure(Struct, frozen=True):
    """The check that ends bleeding or burning: one's own endurance, or anybody's medicine."""

    content: Content
    giver: Sheet
    patient: Sheet
    injury: Injury
    steps: int
    """The move towards the patient that comes before it."""

    @property
    def own(self) -> bool:
        return self.patient is self.giver

    @property
    def running(self) -> bool:
        return ground.is_a_run(self.giver, self.steps)

    @property
    def key(self) -> str:
        return self.injury.value if self.own else f"{self.injury}, {self.patient.id}"

    @property
    def name(self) -> str:
        return self.injury.value

    @property
    def label(self) -> str:
        whose = "the" if self.own else f"{self.patient:'s}"
        return _CURES[self.injury].format(whose)

    def trial(self, dice: int) -> Trial:
        skills = (Skill.ENDURANCE, Skill.MEDICINE) if self.own else (Skill.MEDICINE,)
        terms = {skill: rolls.own_terms(self.content, self.giver, skill) for skill in skills}
        best = max(skills, key=lambda skill: total(terms[skill]))
        return rolls.check(self.giver, capitalised(best), rolls.d6s(dice), terms[best])

    def play(self, dice: int) -> Play[None]:
        yield from ground.move(self.giver, self.patient, self.steps)
        if (yield from karma.passes(self.giver, self.trial(dice))):
            self.patient.shake_off(self.injury)
            yield headline("{0} {0:are/is} no longer {1}.", self.patient, self.injury)
        else:
            yield headline("{0} {0:are/is} still {1}.", self.patient, self.injury)


class Healing(Struct, frozen=True):
    """A spell that heals, which takes a magic check."""

    content: Content
    world: World[Sheet]
    giver: Sheet
    patient: Sheet
    spell: Spell
    bearer: Sheet | None = None
    """Whoever takes the drain."""

    @property
    def key(self) -> str:
        return f"{key(self.spell.name)} on {self.patient.id}"

    @property
    def name(self) -> str:
        return self.spell.name

    @property
    def label(self) -> str:
        whom = "yourself" if self.patient.is_hero else self.patient.name
        return f"{capitalised(self.spell.name)} on {whom}"

    def trial(self, dice: int) -> Trial:
        thrown = rolls.d6s(dice, magic.drain_dice(self.bearer))
        terms = rolls.own_terms(self.content, self.giver, Skill.MAGIC)
        return rolls.check(self.giver, self.spell.name, thrown, terms)

    def play(self, dice: int) -> Play[None]:
        giver = self.giver
        # The roll is settled first, since casting changes whether the giver is drained.
        check = self.trial(dice)
        yield from magic.cast(self.content, self.world, giver, key(self.spell.name), self.bearer)
        sequel = magic.healing_sequel(self.spell, self.patient)
        if (yield from followed_by(karma.passes(giver, check), sequel)):
            yield from magic.heal(self.world, giver, self.spell, self.patient)
        else:
            yield headline("{0:'s} {1} fails.", giver, self.spell.name)


Aid: TypeAlias = Cure | Healing


def cures(content: Content, world: World[Sheet], giver: Sheet) -> list[Cure]:
    found = []
    for patient in world.friends_of(giver):
        for injury in _CURES:
            if injury not in patient.injuries:
                continue
            steps = ground.steps_to_reach(giver, patient)
            if steps is not None:
                found.append(Cure(content, giver, patient, injury, steps))
    return found


def healings(content: Content, world: World[Sheet], giver: Sheet) -> list[Healing]:
    found = []
    for name in giver.spells:
        spell = content.spells.get(name)
        if spell and spell.heal and content.can_cast(giver, name):
            for patient in wounded_friends(world, giver):
                found.append(Healing(content, world, giver, patient, spell))
    return found
