"""Casting a spell, in a fight or as a remedy."""

from functools import partial

from msgspec import Struct

from solo.model.events import Headline, headline, note
from solo.model.grades import Outcome
from solo.model.odds import Trial, trial
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel, followed_by, total
from solo.model.world import World
from solo.rulebook import conditions, health, sides, uses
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
        of_class = [spell for spell in content.spells.values() if class_name in spell.classes]
        return [spell for spell in of_class if who.is_hero or not spell.is_carried]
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


def usable_spells(content: Content, world: World[Sheet], who: Sheet) -> list[Spell]:
    """The ready spells that harm, and those that heal if anyone is hurt."""
    return [
        spell
        for spell in ready_spells(content, who)
        if spell.damage or (spell.healing and patients(world, who))
    ]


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
        spell, target = self.spell, self.target
        if spell.save is None or spell.healing or not self.resisted:
            return None
        dc = save_dc(self.caster, spell) + self.added_to_dc
        dc += total(conditions.target_terms(target, rolls.STEP))
        hindrance = conditions.own_terms(target, rolls.STEP)
        return rolls.check_roll(self.content, target, spell.save.name, dc, hindrance)

    def trial(self) -> Trial:
        """Both of the spell's trials as one. In play, the damage may be rolled between them."""
        return trial(rolls.spell, self.armour_roll(), self.save_roll())

    def armour_trial(self) -> Trial:
        return trial(rolls.casting, self.armour_roll())

    def play(self) -> Play[None]:
        """Cast a spell that harms or heals, as an action."""
        caster, spell, target = self.caster, self.spell, self.target
        uses.spend(caster.spells_cast, spell.key)
        if spell.damage:
            caster.engage(target)
        cast = yield from followed_by(self.armour_trial().play(), self._sequel())
        if not cast.grade.passed:
            yield headline("Armour spoils {0:'s} {1}.", caster, spell.name)
        elif spell.damage:
            yield from self._harm(spell.damage)
        elif spell.healing:
            healed = yield from self._healing(spell.healing)
            yield self._headline()
            yield from health.heal(target, healed)

    def play_for_script(self) -> Play[Outcome]:
        """Cast the spell, leaving any damage for the script to deal."""
        caster, spell, target = self.caster, self.spell, self.target
        uses.spend(caster.spells_cast, spell.key)
        left = counted(uses_left(caster, spell), "use")
        yield note("You cast {}{}: {} left.", spell.name, self._on_whom(), left)
        cast = yield from self.armour_trial().play()
        if not cast.grade.passed:
            return cast
        if spell.healing and target.hp < target.max_hp:
            yield from health.heal(target, (yield from self._healing(spell.healing)))
        return (yield from self._save_trial().play())

    def _save_trial(self) -> Trial:
        return trial(rolls.spell_against, self.save_roll())

    def _sequel(self) -> Sequel | None:
        """The dice to throw with the roll that gets the spell past armour."""
        amount = self.spell.damage or self.spell.healing
        if amount is None or amount.dice is None or amount.lowest >= self._enough():
            return None
        return Sequel(amount.dice, "damage" if self.spell.damage else "healing")

    def _enough(self) -> int:
        """The amount past which the spell can do no more, even if a save halves it."""
        if self.spell.healing:
            return health.missing(self.target)
        is_halved = self.spell.save and not self.spell.save.negates
        return self.target.hp * (2 if is_halved else 1)

    def _healing(self, amount: Amount) -> Play[int]:
        return amount.roll("healing", self.caster.roller, enough=self._enough(), is_sequel=True)

    def _damage(self, amount: Amount) -> Play[int]:
        return amount.roll("damage", self.caster.roller, enough=self._enough(), is_sequel=True)

    def _harm(self, amount: Amount) -> Play[None]:
        caster, target, save = self.caster, self.target, self.spell.save
        if save and save.negates:
            # The save comes first, since it may leave no damage to roll.
            if not (yield from self._save_trial().play()).grade.passed:
                yield self._headline(", who {1:save/saves} and {1:are/is} unharmed")
                return
            damage = yield from self._damage(amount)
        else:
            damage = yield from self._damage(amount)
            if damage < self._enough() and not (yield from self._save_trial().play()).grade.passed:
                yield self._headline(", who {1:save/saves}")
                yield from health.wound(target, damage // 2, f"half of {damage}", by=caster)
                return
        yield self._headline()
        yield from health.wound(target, damage)
        sides.landed(caster, target)

    def _headline(self, ending: str = "") -> Headline:
        words = "{0} {0:cast/casts} {2}{3}" + ending + "."
        return headline(words, self.caster, self.target, self.spell.name, self._on_whom())

    def _on_whom(self) -> str:
        return "" if self.target is self.caster else f" on {self.target}"


def aim(content: Content, caster: Sheet, spell: Spell, target: Sheet) -> Casting:
    """A spell as an action. One who is hindered casts it at a lower DC."""
    hindrance = total(conditions.own_terms(caster, rolls.STEP))
    return Casting(content, caster, spell, target, added_to_dc=hindrance)


def treat(content: Content, world: World[Sheet], spell: Spell) -> Play[None]:
    """The hero casts a cure, on whichever of the hurt they choose."""
    target = yield from patient(world.hero, patients(world, world.hero), display.gauge)
    yield from aim(content, world.hero, spell, target).play()


def remedies(content: Content, world: World[Sheet]) -> list[Action]:
    if not patients(world, world.hero):
        return []
    healing = [spell for spell in ready_spells(content, world.hero) if spell.healing]
    return [remedy(spell.name, partial(_remedy, content, world, spell)) for spell in healing]


def _remedy(content: Content, world: World[Sheet], spell: Spell) -> Play[None]:
    yield from treat(content, world, spell)
    # A fight's menu keeps the count in view, and the story's does not.
    yield note("{} has {} left.", spell.name, counted(uses_left(world.hero, spell), "use"))
