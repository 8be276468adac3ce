"""Casting a spell, in a fight or as a remedy."""

from functools import partial

from msgspec import Struct

from solo.model.events import note
from solo.model.grades import Outcome
from solo.model.odds import Trial, trial
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook import health, uses
from solo.rulebook.amounts import Amount
from solo.rulebook.remedies import patient, remedy
from solo.systems.twelve_phases import display, equipment, rolls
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
    """The spells that a character knows and has a use left of. Nobody casts in a rage."""
    if who.rage_bonus:
        return []
    return [spell for spell in known_spells(content, who) if uses_left(who, spell)]


def patients(world: World[Sheet], caster: Sheet) -> list[Sheet]:
    """Those whom a caster could heal, which includes any who are out."""
    return [friend for friend in world.friends_of(caster) if friend.hp < friend.max_hp]


def save_dc(caster: Sheet, spell: Spell) -> int:
    if spell.save and spell.save.dc is not None:
        return spell.save.dc
    return 10 + spell.level + caster.modifier(caster.character_class.casts_with or "cha")


class Casting(Struct, frozen=True):
    """A spell with its target. Nothing changes until it is played."""

    content: Content
    caster: Sheet
    spell: Spell
    target: Sheet
    added_to_dc: int = 0
    resisted: bool = True
    """False where a script names no target, so that there is nobody to save."""

    def armour_roll(self) -> Roll | None:
        failure = equipment.spell_failure(self.content, self.caster)
        return rolls.armour_roll(self.caster, failure) if failure else None

    def save_roll(self) -> Roll | None:
        spell = self.spell
        if spell.save is None or spell.healing or not self.resisted:
            return None
        dc = save_dc(self.caster, spell) + self.added_to_dc
        return rolls.check_roll(self.content, self.target, spell.save.name, dc)

    def trial(self) -> Trial:
        """Both of the spell's trials as one. In play, the damage is rolled between them."""
        return trial(rolls.spell, self.armour_roll(), self.save_roll())

    def armour_trial(self) -> Trial:
        return trial(rolls.casting, self.armour_roll())

    def play(self, *, harms: bool = True) -> Play[Outcome]:
        """Cast the spell. Unless it `harms`, any damage is left for the script to deal."""
        caster, spell, target = self.caster, self.spell, self.target
        yield from self._spend()
        cast = yield from self.armour_trial().play()
        if not cast.grade.passed:
            return cast
        if spell.healing and target.hp < target.max_hp:
            amount = yield from spell.healing.roll("healing", caster.roller)
            yield from health.heal(target, amount)
        if spell.damage and harms:
            return (yield from self._harm(spell.damage))
        return (yield from self._save_trial().play())

    def _save_trial(self) -> Trial:
        return trial(rolls.spell_against, self.save_roll())

    def _spend(self) -> Play[None]:
        caster, spell = self.caster, self.spell
        uses.spend(caster.spells_cast, spell.key)
        on_whom = "" if self.target is caster else f" on {self.target}"
        left = f": {counted(uses_left(caster, spell), 'use')} left" if caster.is_hero else ""
        yield note("{0} {0:cast/casts} {1}{2}{3}.", caster, spell.name, on_whom, left)

    def _harm(self, amount: Amount) -> Play[Outcome]:
        damage = yield from amount.roll("damage", self.caster.roller)
        outcome = yield from self._save_trial().play()
        if outcome.grade.passed:
            yield from health.wound(self.target, damage)
        elif self.spell.save and self.spell.save.negates:
            yield note("{0} {0:are/is} unharmed.", self.target)
        else:
            yield from health.wound(self.target, damage // 2, f"half of {damage}")
        return outcome


def remedies(content: Content, world: World[Sheet]) -> list[Action]:
    hero = world.hero
    hurt = patients(world, hero)
    if not hurt:
        return []

    def treat(spell: Spell) -> Play[None]:
        target = yield from patient(hero, hurt, display.gauge)
        yield from Casting(content, hero, spell, target).play()

    healing = [spell for spell in ready_spells(content, hero) if spell.healing]
    return [remedy(spell.name, partial(treat, spell)) for spell in healing]
