"""Casting a spell: in a fight, as a remedy, or with `@cast` in the story."""

from functools import partial

from msgspec import Struct

from solo.model.events import note
from solo.model.odds import Grade, Outcome, Trial, foregone, trial
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.model.world import World
from solo.rulebook import health, values
from solo.rulebook.remedies import patient, remedy
from solo.rulebook.rules import CheckForm
from solo.systems.twelve_phases import rolls, totals
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import shown
from solo.systems.twelve_phases.spells import Spell
from solo.text.english import counted


def takes_hold(save: Roll) -> Play[Outcome]:
    """A saving throw as the caster sees it."""
    saved = yield from rolls.save(save)
    return Outcome(Grade.FAILURE if saved.grade.passed else Grade.SUCCESS, -1 - saved.margin)


def spell_trial(kit: Kit, who: Sheet, spell: Spell, target: Sheet | None, edge: int = 0) -> Trial:
    """Whether a spell has its full effect. `edge` adds to its DC."""
    if not (spell.save and target) or spell.healing:
        return foregone(Outcome(Grade.SUCCESS))
    name = spell.save.name
    added = totals.of_check(kit, target, name)
    why = f"{shown(name)} save"
    dc = spell.dc(who) + edge
    return trial(takes_hold, Roll(rolls.D20, why, target.roller, added, dc, naturals=True))


def cast(kit: Kit, who: Sheet, spell: Spell, target: Sheet) -> Play[None]:
    """Harm or heal."""
    yield from _spend(who, spell, target)
    if spell.damage:
        damage = yield from spell.damage.roll("damage", who.roller)
        if (yield from spell_trial(kit, who, spell, target).play()).grade.passed:
            yield from health.wound(target, damage)
        elif spell.save and spell.save.negates:
            yield note("{0} {0:are/is} unharmed.", target)
        else:
            yield from health.wound(target, damage // 2, f"half of {damage}")
    yield from _mend(who, spell, target)


def patients(world: World[Sheet], who: Sheet) -> list[Sheet]:
    """Those whom a caster could heal, which includes any who are out."""
    return [friend for friend in world.friends_of(who) if friend.hp < friend.max_hp]


def remedies(kit: Kit, world: World[Sheet]) -> list[Option]:
    hero = world.hero

    def treat(spell: Spell) -> Play[None]:
        yield from cast(kit, hero, spell, (yield from patient(hero, hurt)))

    hurt = patients(world, hero)
    ready = [spell for spell in kit.spells_of(hero) if hurt and spell.healing and spell.left(hero)]
    return [remedy(spell.name, partial(treat, spell)) for spell in ready]


def _spend(who: Sheet, spell: Spell, target: Sheet | None) -> Play[None]:
    spell.spend(who)
    on = f" on {target}" if target and target is not who else ""
    left = f": {counted(spell.left(who), 'use')} left" if who.is_hero else ""
    yield note("{0} {0:cast/casts} {1}{2}{3}.", who, spell.name, on, left)


def _mend(who: Sheet, spell: Spell, target: Sheet) -> Play[None]:
    if spell.healing and target.hp < target.max_hp:
        yield from health.heal(target, (yield from spell.healing.roll("healing", who.roller)))


class Casting(Struct):
    """A spell that the story calls for. Any harm that it does is the script's to deal."""

    kit: Kit
    spell: Spell
    modifiers: tuple[Term, ...]
    target: Sheet | None = None

    def label(self, world: World[Sheet]) -> str:
        return self.spell.name

    def possible(self, world: World[Sheet]) -> bool:
        return self.spell in self.kit.spells_of(world.hero) and self.spell.left(world.hero) > 0

    def trial(self, world: World[Sheet]) -> Trial:
        if not self.possible(world):
            return foregone(Outcome(Grade.FAILURE))
        edge = total(self.modifiers)
        return spell_trial(self.kit, world.hero, self.spell, self._met(world), edge)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero, attempt, target = world.hero, self.trial(world), self._met(world)
        if self.possible(world):
            yield from _spend(hero, self.spell, target)
            yield from _mend(hero, self.spell, target or hero)
        else:
            yield note("You cannot cast {} now.", self.spell.name, style="bad")
        return (yield from attempt.play())

    def _met(self, world: World[Sheet]) -> Sheet | None:
        """The target as they are now, if they are present, and otherwise as defined."""
        kind = self.target.kind if self.target else None
        return next((who for who in world.present if who.kind == kind), self.target)


def read_casting(kit: Kit, form: CheckForm[Sheet]) -> Casting:
    spell = kit.spells[values.spell(form.subject, kit.spells)]
    casting = Casting(kit, spell, form.modifiers)
    for option in form.options:
        casting.target = values.character(values.option(option, ("against", "on"))[1], form.cast)
    return casting
