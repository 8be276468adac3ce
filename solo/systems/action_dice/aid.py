"""Help given in a fight: stopping bleeding or burning, and the spells that heal."""

from collections.abc import Iterator

from msgspec import Struct

from solo.model.events import note
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, total
from solo.model.world import World
from solo.rulebook.tactics import wounded_friends
from solo.systems.action_dice import ground, karma, magic, rolls
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.systems.action_dice.spells import Spell
from solo.text.english import capitalised
from solo.text.names import key

_CURES = {Injury.BLEEDING: "Stop {} bleeding", Injury.BURNING: "Put out {} flames"}


class Cure(Struct, frozen=True):
    """The check that ends bleeding or burning: one's own endurance, or anybody's medicine."""

    setting: Setting
    giver: Sheet
    patient: Sheet
    injury: Injury
    steps: int

    @property
    def key(self) -> str:
        return self.injury if self.patient is self.giver else f"{self.injury}, {self.patient.id}"

    @property
    def label(self) -> str:
        whose = "the" if self.patient is self.giver else f"{self.patient:'s}"
        return _CURES[self.injury].format(whose)

    @property
    def relief(self) -> float:
        """What success is worth, in damage dealt. A friend can usually see to themselves."""
        if self.patient.hp <= 2:
            return 8
        return 2.5 if self.patient is self.giver else 1

    def trial(self, dice: int) -> Trial:
        skills = ("endurance", "medicine") if self.patient is self.giver else ("medicine",)
        terms = {name: rolls.terms(self.setting, self.giver, name) for name in skills}
        skill = max(terms, key=lambda name: total(terms[name]))
        why, who = capitalised(skill), self.giver.roller
        return trial(
            rolls.against_dc, Roll(rolls.d6s(dice), why, who, terms[skill], rolls.USUAL_DC)
        )

    def play(self, dice: int) -> Play[None]:
        yield from ground.move(self.giver, self.patient, self.steps)
        if (yield from karma.with_second_chances(self.giver, self.trial(dice))).grade.passed:
            self.patient.shake_off(self.injury)
            yield note("{0} {0:are/is} no longer {1}.", self.patient, self.injury)


class Healing(Struct, frozen=True):
    """A spell that heals, which takes a magic check."""

    setting: Setting
    world: World[Sheet]
    giver: Sheet
    patient: Sheet
    spell: Spell
    bearer: Sheet | None = None

    @property
    def key(self) -> str:
        return f"{key(self.spell.name)} on {self.patient.id}"

    @property
    def label(self) -> str:
        whom = "yourself" if self.patient.is_hero else self.patient.name
        return f"{capitalised(self.spell.name)} on {whom}"

    @property
    def relief(self) -> float:
        """What success is worth, in damage dealt. A scratch can wait."""
        assert self.spell.heal
        patient = self.patient
        gain = min(self.spell.heal.mean, patient.max_hp - patient.hp)
        return gain if patient.badly_hurt else gain / 4

    def trial(self, dice: int) -> Trial:
        thrown, terms = (
            magic.thrown(dice, self.bearer),
            rolls.terms(self.setting, self.giver, "magic"),
        )
        roll = Roll(thrown, self.spell.name, self.giver.roller, terms, rolls.USUAL_DC)
        return trial(rolls.against_dc, roll)

    def play(self, dice: int) -> Play[None]:
        check, giver = self.trial(dice), self.giver
        yield from magic.cast(self.setting, self.world, giver, key(self.spell.name), self.bearer)
        if (yield from karma.with_second_chances(giver, check)).grade.passed:
            yield from magic.heal(self.world, giver, self.spell, self.patient)


def cures(setting: Setting, world: World[Sheet], giver: Sheet) -> Iterator[Cure]:
    for patient in world.friends_of(giver):
        for injury in filter(patient.has, _CURES):
            if (steps := ground.steps_to_reach(giver, patient)) is not None:
                yield Cure(setting, giver, patient, injury, steps)


def healings(setting: Setting, world: World[Sheet], giver: Sheet) -> Iterator[Healing]:
    for name in giver.spells:
        if setting.can_cast(giver, name) and setting.spells[name].heal:
            for patient in wounded_friends(world, giver):
                yield Healing(setting, world, giver, patient, setting.spells[name])
