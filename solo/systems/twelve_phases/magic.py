"""Casting a spell, in a fight or as a remedy."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.events import Headline, headline, note
from solo.model.grades import Outcome
from solo.model.odds import Trial, trial
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel, followed_by, terms, total
from solo.model.world import World
from solo.rulebook import conditions, health, sides
from solo.rulebook.amounts import Amount
from solo.rulebook.remedies import patient, remedy
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import creatures, display, rolls, spellbook
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.spells import Affliction, Spell
from solo.text.english import counted

_UNHARMED = ", who {1:save/saves} and {1:are/is} unharmed"


def patients(world: World[Sheet], caster: Sheet) -> list[Sheet]:
    """Those whom a caster could heal, which includes any who are out."""
    return [friend for friend in world.friends_of(caster) if friend.hp < friend.max_hp]


def targets_of(world: World[Sheet], caster: Sheet, spell: Spell) -> list[Sheet]:
    """Those on whom a spell would do anything in a fight."""
    if spell.healing:
        return patients(world, caster)
    if spell.boon:
        return [] if spell.key in caster.in_fight.boons else [caster]
    if spell.affliction:
        return [foe for foe in standing_foes(world, caster) if _can_suffer(foe, spell.affliction)]
    return standing_foes(world, caster) if spell.damage else []


def _can_suffer(who: Sheet, affliction: Affliction) -> bool:
    if affliction.condition in who.immune:
        return False
    if affliction.only == "humanoid":
        return who.creature_type == creatures.HUMANOID
    return not (affliction.only == "living" and who.creature_type in creatures.LIFELESS)


def usable_spells(content: Content, world: World[Sheet], who: Sheet) -> list[Spell]:
    ready = spellbook.ready_spells(content, who)
    return [spell for spell in ready if targets_of(world, who, spell)]


class Casting(Struct, frozen=True):
    """A spell with its target. Nothing changes until it is played."""

    content: Content
    world: World[Sheet]
    caster: Sheet
    spell: Spell
    target: Sheet
    added_to_dc: int = 0
    resisted: bool = True
    """False where a script names no target, so that there is nobody to save."""

    def on_each(self) -> list["Casting"]:
        """The spell as each of those whom it falls on meets it."""
        if not (self.spell.area and self.spell.is_hostile):
            return [self]
        targets = targets_of(self.world, self.caster, self.spell)
        return [replace(self, target=target) for target in targets]

    def armour_roll(self) -> Roll | None:
        return rolls.armour_roll(self.content, self.caster)

    @property
    def has_save(self) -> bool:
        return self.resisted and self.spell.save is not None and not self.spell.healing

    def save_roll(self) -> Roll | None:
        spell, target = self.spell, self.target
        if not (spell.save and self.has_save):
            return None
        dc = spellbook.save_dc(self.caster, spell) + self.added_to_dc
        dc += total(conditions.target_terms(target, rolls.STEP))
        added = conditions.own_terms(target, rolls.STEP)
        if spell.save.name == "will" and target.has_feature("still mind"):
            added += terms(("still mind", 2))
        return rolls.check_roll(self.content, target, spell.save.name, dc, added)

    def trial(self) -> Trial:
        """Both of the spell's trials as one. In play, the damage may be rolled between them."""
        return trial(rolls.spell, self.armour_roll(), self.save_roll())

    def armour_trial(self) -> Trial:
        return trial(rolls.casting, self.armour_roll())

    def play(self) -> Play[None]:
        """Cast a spell as an action."""
        caster, spell, target = self.caster, self.spell, self.target
        spellbook.spend(caster, spell)
        if spell.is_hostile:
            caster.engage(target)
        cast = yield from followed_by(self.armour_trial().play(), self._sequel())
        if not cast.grade.passed:
            yield headline("Armour spoils {0:'s} {1}.", caster, spell.name)
        elif spell.damage:
            yield from self._harm(spell.damage)
        elif spell.affliction:
            for one in self.on_each():
                yield from one._afflict(spell.affliction)
        elif spell.boon:
            yield headline("{0} {0:cast/casts} {1}: {2}.", caster, spell.name, spell.effect)
            for friend in self.world.friends_of(caster) if spell.area else [caster]:
                friend.gain(spell.key)
        elif spell.healing:
            healed = yield from self._healing(spell.healing)
            yield self._headline()
            yield from health.heal(target, healed)

    def play_for_script(self) -> Play[Outcome]:
        """Cast the spell, leaving any damage for the script to deal."""
        caster, spell, target = self.caster, self.spell, self.target
        spellbook.spend(caster, spell)
        left = counted(spellbook.uses_left(caster, spell), "use")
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
        return max(one.target.hp for one in self.on_each()) * (2 if is_halved else 1)

    def _healing(self, amount: Amount) -> Play[int]:
        return amount.roll("healing", self.caster.roller, enough=self._enough(), is_sequel=True)

    def _damage(self, amount: Amount) -> Play[int]:
        return amount.roll("damage", self.caster.roller, enough=self._enough(), is_sequel=True)

    def _harm(self, amount: Amount) -> Play[None]:
        save = self.spell.save
        if save and save.negates:
            # The save comes first, since it may leave no damage to roll.
            if (yield from self._is_saved()):
                yield self._headline(_UNHARMED)
            else:
                yield from self._strike((yield from self._damage(amount)))
            return
        damage = yield from self._damage(amount)
        for one in self.on_each():
            yield from one._strike_unless_halved(damage)

    def _is_saved(self) -> Play[bool]:
        return not (yield from self._save_trial().play()).grade.passed

    def _strike_unless_halved(self, damage: int) -> Play[None]:
        target, save = self.target, self.spell.save
        evades = save is not None and save.name == "reflex" and target.has_feature("evasion")
        could_matter = evades or damage < 2 * target.hp
        if could_matter and (yield from self._is_saved()):
            if evades:
                yield self._headline(_UNHARMED)
            else:
                yield self._headline(", who {1:save/saves}")
                yield from health.wound(target, damage // 2, f"half of {damage}", by=self.caster)
        elif evades and target.has_feature("improved evasion"):
            yield from self._strike(damage // 2, f"half of {damage}")
        else:
            yield from self._strike(damage)

    def _strike(self, damage: int, working: str = "") -> Play[None]:
        yield self._headline()
        yield from health.wound(self.target, damage, working, by=self.caster)
        sides.landed(self.caster, self.target)

    def _afflict(self, affliction: Affliction) -> Play[None]:
        if (yield from self._is_saved()):
            yield self._headline(", who {1:save/saves}")
            return
        yield self._headline()
        yield from conditions.inflict(
            self.world, self.target, affliction.condition, affliction.rounds, affliction.label
        )

    def _headline(self, ending: str = "") -> Headline:
        words = "{0} {0:cast/casts} {2}{3}" + ending + "."
        return headline(words, self.caster, self.target, self.spell.name, self._on_whom())

    def _on_whom(self) -> str:
        return "" if self.target is self.caster else f" on {self.target}"


def aim(
    content: Content, world: World[Sheet], caster: Sheet, spell: Spell, target: Sheet
) -> Casting:
    """A spell as an action. One who is hindered casts it at a lower DC."""
    hindrance = total(conditions.own_terms(caster, rolls.STEP))
    return Casting(content, world, caster, spell, target, added_to_dc=hindrance)


def treat(content: Content, world: World[Sheet], spell: Spell) -> Play[None]:
    """The hero casts a cure, on whichever of the hurt they choose."""
    target = yield from patient(world.hero, patients(world, world.hero), display.gauge)
    yield from aim(content, world, world.hero, spell, target).play()


def remedies(content: Content, world: World[Sheet]) -> list[Action]:
    if not patients(world, world.hero):
        return []
    healing = [spell for spell in spellbook.ready_spells(content, world.hero) if spell.healing]
    return [remedy(spell.name, partial(_remedy, content, world, spell)) for spell in healing]


def _remedy(content: Content, world: World[Sheet], spell: Spell) -> Play[None]:
    yield from treat(content, world, spell)
    # A fight's menu keeps the count in view, and the story's does not.
    left = counted(spellbook.uses_left(world.hero, spell), "use")
    yield note("{} has {} left.", spell.name, left)
