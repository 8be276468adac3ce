"""An attack, with a weapon or a spell: one roll, which each target's own defence judges."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.events import note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.model.world import Fight
from solo.rulebook import values
from solo.rulebook.combat import Actor, FightField
from solo.systems.mana_and_size import gear, harm, magic, rolls
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import DOUBLE, UNARMED, Weapon
from solo.systems.mana_and_size.rolls import Naturals
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import DODGE, META_SIGNS, MetaUse, Stat
from solo.systems.mana_and_size.spells import Level, Spell
from solo.text.english import capitalised
from solo.text.names import key

_BASE_DEFENCE = 11
_PENALTY_WHEN_DOWN = 2


def _meta_field(word: str) -> FightField[tuple[MetaUse, ...]]:
    def read(text: str) -> tuple[MetaUse, ...]:
        # One that is written twice counts once.
        names = dict.fromkeys(map(key, values.entries(text)))
        return tuple(MetaUse(name, META_SIGNS[word]) for name in names)

    return FightField(word, read, ())


WITH = _meta_field("with")
"""The meta-skills that are added to the hero's attacks."""
AGAINST = _meta_field("against")
"""The meta-skills that are taken off them."""


class Target(Struct, frozen=True):
    who: Sheet
    difficulty: int
    """Their defence, or the difficulty of the spell if that is higher."""
    armour: Term


class Attack(Struct, frozen=True, kw_only=True):
    """A weapon or a spell, and its targets. Nothing changes until it is played."""

    who: Sheet
    name: str
    """Of the weapon or the spell."""
    level: Level | None
    """None for a weapon."""
    terms: tuple[Term, ...]
    naturals: Naturals
    damage: tuple[Term, ...]
    multiplier: int
    targets: Sequence[Target]

    @property
    def grand(self) -> bool:
        return self.level is not None and self.level.grand

    @property
    def mana_needed(self) -> int:
        return magic.needed(self.who, self.level) if self.level else 0

    @property
    def easiest(self) -> Target:
        return min(self.targets, key=lambda target: target.difficulty)

    def damage_to(self, target: Target, grade: Grade) -> int:
        return harm.damage(self.damage, self._multiplier(grade), target.armour)

    def trial(self) -> Trial:
        """The roll to hit any target at all."""
        return self.trial_against(self.easiest)

    def trial_against(self, target: Target) -> Trial:
        return trial(rolls.attack, self._roll_against(target), self.naturals)

    def play(self) -> Play[None]:
        who = self.who
        if not who.is_hero:
            if self.grand:
                yield note("{0} turns on every foe at once.", who)
            else:
                yield note("{0} goes for {1}.", who, self.targets[0].who)
        if self.level:
            yield from magic.pay(who, self.level)
        trials = {capitalised(f"{one.who}"): self.trial_against(one) for one in self.targets}
        roll = staked(self._roll_against(self.easiest), trials)
        outcome = yield from rolls.attack(roll, self.naturals)
        if outcome.grade.passed:
            yield from self._land(outcome)
        who.end_action(outcome.grade)

    def _land(self, outcome: Outcome) -> Play[None]:
        """Judge a roll that hits the easiest target against each of them."""
        result = self.easiest.difficulty + outcome.margin
        natural = result - total(self.terms)
        for target in self.targets:
            grade = self.naturals.grade(natural, result - target.difficulty)
            if grade.passed:
                yield from harm.hit(target.who, self.damage, self._multiplier(grade), target.armour)
            else:
                yield note(
                    "It falls short of {0:'s} defence of {1}.", target.who, target.difficulty
                )

    def _roll_against(self, target: Target) -> Roll:
        return rolls.against(target.difficulty, self.who, self._why(), self.terms)

    def _multiplier(self, grade: Grade) -> int:
        return self.multiplier if grade is Grade.CRITICAL else 1

    def _why(self) -> str:
        if self.level:
            return f"{self.name} spell"
        if self.name == UNARMED.name and self.who.stated_value("damage") is not None:
            # It has teeth or claws, so it is hardly unarmed.
            return "attack"
        return f"{self.name} attack"


def defence(content: Content, who: Sheet) -> int:
    by_the_rules = _BASE_DEFENCE + total(rolls.terms(content, who, Stat.AGILITY, DODGE))
    standing = who.stated_or("defence", by_the_rules)
    return standing - _PENALTY_WHEN_DOWN if who.down else standing


def attack_terms(content: Content, who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    """Agility + the weapon's skill, and any bonus of its own."""
    if (stated := who.stated_value("attack")) is not None:
        return (Term("attack", stated),)
    terms = rolls.terms(content, who, Stat.AGILITY, weapon.skill)
    if weapon.attack:
        terms += (Term(weapon.name, weapon.attack),)
    return terms


def damage_terms(who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    """Weapon damage + Strength."""
    if (stated := who.stated_value("damage")) is not None:
        return (Term("damage", stated),)
    strength = who.stat_terms(Stat.STRENGTH)
    if weapon is UNARMED:
        return strength
    return (Term(weapon.name, weapon.damage), *strength)


def line_up(
    content: Content, actor: Actor[Sheet], means: Weapon | Spell, foes: Sequence[Sheet]
) -> Attack:
    """An attack on one foe, or on several with a grand spell."""
    who = actor.who
    modifiers = _modifiers(actor.fight, who)
    if isinstance(means, Weapon):
        return Attack(
            who=who,
            name=means.name,
            level=None,
            terms=attack_terms(content, who, means) + modifiers,
            naturals=Naturals(means.critical, means.botch),
            damage=damage_terms(who, means),
            multiplier=means.multiplier,
            targets=[_target(content, foe, None) for foe in foes],
        )
    return Attack(
        who=who,
        name=means.name,
        level=means.level,
        terms=magic.casting_terms(content, who, means.art) + modifiers,
        naturals=magic.naturals(means.level),
        damage=(Term(means.name, means.level.power),),
        multiplier=DOUBLE,
        targets=[_target(content, foe, means.level) for foe in foes],
    )


def each_attack(
    content: Content, actor: Actor[Sheet], means: Weapon | Spell, foes: Sequence[Sheet]
) -> list[Attack]:
    """An attack on each of the foes, or one on them all with a grand spell."""
    if isinstance(means, Spell) and means.level.grand:
        return [line_up(content, actor, means, foes)]
    return [line_up(content, actor, means, [foe]) for foe in foes]


def _target(content: Content, foe: Sheet, level: Level | None) -> Target:
    difficulty = defence(content, foe)
    if level:
        difficulty = max(difficulty, level.difficulty)
    return Target(foe, difficulty, gear.armour_of(content.arms, foe))


def _modifiers(fight: Fight, who: Sheet) -> tuple[Term, ...]:
    """The meta-skills and modifiers that the script gives a fight, which are the hero's alone."""
    if not who.is_hero:
        return ()
    return who.meta_terms(WITH.of(fight) + AGAINST.of(fight)) + fight.modifiers
