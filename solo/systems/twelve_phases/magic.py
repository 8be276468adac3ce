"""Casting a spell, in a fight or as a remedy."""

from functools import partial

from msgspec import Struct

from solo.model.events import note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone, trial
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import health, uses
from solo.rulebook.amounts import Amount
from solo.rulebook.remedies import patient, remedy
from solo.systems.twelve_phases import rolls
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Spell
from solo.text.english import counted


def known_spells(content: Content, who: Sheet) -> list[Spell]:
    if who.spells is None:
        class_name = who.class_name
        return [spell for spell in content.spells.values() if class_name in spell.classes]
    return [content.spells[key] for key in who.spells if key in content.spells]


def uses_left(who: Sheet, spell: Spell) -> int:
    return uses.left(who.spells_cast, spell.key, spell.uses)


def ready_spells(content: Content, who: Sheet) -> list[Spell]:
    """The spells that a character knows and has a use left of."""
    return [spell for spell in known_spells(content, who) if uses_left(who, spell)]


def patients(world: World[Sheet], caster: Sheet) -> list[Sheet]:
    """Those whom a caster could heal, which includes any who are out."""
    return [friend for friend in world.friends_of(caster) if friend.hp < friend.max_hp]


def save_dc(caster: Sheet, spell: Spell) -> int:
    if spell.save and spell.save.dc is not None:
        return spell.save.dc
    return 10 + spell.level + caster.modifier(caster.character_class.casts_with or "cha")


def save_trial(content: Content, spell: Spell, target: Sheet | None, dc: int) -> Trial:
    """Whether a spell has its full effect, which it does unless its target saves."""
    if spell.save is None or target is None or spell.healing:
        return foregone(Outcome(Grade.SUCCESS))
    return trial(rolls.spell_against, rolls.check_roll(content, target, spell.save.name, dc))


def spend(caster: Sheet, spell: Spell, target: Sheet | None) -> Play[None]:
    """Spend a use of a spell, and say that it is cast."""
    uses.spend(caster.spells_cast, spell.key)
    on_whom = f" on {target}" if target and target is not caster else ""
    left = f": {counted(uses_left(caster, spell), 'use')} left" if caster.is_hero else ""
    yield note("{0} {0:cast/casts} {1}{2}{3}.", caster, spell.name, on_whom, left)


def heal(caster: Sheet, spell: Spell, target: Sheet) -> Play[None]:
    """Do whatever healing a spell does."""
    if spell.healing and target.hp < target.max_hp:
        amount = yield from spell.healing.roll("healing", caster.roller)
        yield from health.heal(target, amount)


class Casting(Struct, frozen=True):
    """A spell that harms or heals, with its target. Nothing changes until it is played."""

    content: Content
    caster: Sheet
    spell: Spell
    target: Sheet

    def trial(self) -> Trial:
        return save_trial(self.content, self.spell, self.target, save_dc(self.caster, self.spell))

    def play(self) -> Play[None]:
        yield from spend(self.caster, self.spell, self.target)
        if self.spell.damage:
            yield from self._harm(self.spell.damage)
        else:
            yield from heal(self.caster, self.spell, self.target)

    def _harm(self, amount: Amount) -> Play[None]:
        damage = yield from amount.roll("damage", self.caster.roller)
        outcome = yield from self.trial().play()
        if outcome.grade.passed:
            yield from health.wound(self.target, damage)
        elif self.spell.save and self.spell.save.negates:
            yield note("{0} {0:are/is} unharmed.", self.target)
        else:
            yield from health.wound(self.target, damage // 2, f"half of {damage}")


def remedies(content: Content, world: World[Sheet]) -> list[Action]:
    hero = world.hero
    hurt = patients(world, hero)
    if not hurt:
        return []

    def treat(spell: Spell) -> Play[None]:
        target = yield from patient(hero, hurt)
        yield from Casting(content, hero, spell, target).play()

    healing = [spell for spell in ready_spells(content, hero) if spell.healing]
    return [remedy(spell.name, partial(treat, spell)) for spell in healing]
