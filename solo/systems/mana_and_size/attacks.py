"""An attack, with a weapon or a spell: one roll, which each target's own defence judges."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.events import Headline, headline
from solo.model.grades import Grade
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.model.world import Fight
from solo.rulebook import conditions, sides, values
from solo.rulebook.combat import FightField
from solo.systems.mana_and_size import gear, harm, magic, rolls
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import DOUBLE, STEP, UNARMED, Weapon
from solo.systems.mana_and_size.rolls import Naturals
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import DODGE, META_SIGNS, MetaUse, Stat
from solo.systems.mana_and_size.spells import Level, Spell
from solo.text.english import listed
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
    roll: Roll
    """The attack as it bears on them, with their own defence and conditions."""
    armour: Term


class Attack(Struct, frozen=True, kw_only=True):
    """A weapon or a spell, and its targets. Nothing changes until it is played."""

    who: Sheet
    name: str
    """Of the weapon or the spell."""
    level: Level | None
    """None for a weapon."""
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

    def damage_to(self, target: Target, grade: Grade) -> int:
        return harm.damage(self.damage, self._multiplier(grade), target.armour)

    def trial(self) -> Trial:
        """The roll to hit any target at all."""
        easiest = rolls.easiest([target.roll for target in self.targets])
        return trial(rolls.attack, easiest, self.naturals)

    def play(self) -> Play[None]:
        who = self.who
        if who.is_hero and not self.grand:
            who.aim = self.targets[0].who.id
        if self.level:
            yield from magic.pay(who, self.level)
        each = [(target.who, target.roll) for target in self.targets]
        grades = yield from rolls.against_each(rolls.attack, each, self.naturals)
        graded = list(zip(self.targets, grades, strict=True))
        hits = [(target, grade) for target, grade in graded if grade.passed]
        yield self._headline(grades, [target.who for target, _ in hits])
        for target, grade in hits:
            sides.landed(who, target.who)
            multiplier = self._multiplier(grade)
            yield from harm.hit(who, target.who, self.damage, multiplier, target.armour)
        # A botch is in the dice alone, so it is one against every target.
        who.end_action(grades[0])

    def _headline(self, grades: Sequence[Grade], hit: Sequence[Sheet]) -> Headline:
        if Grade.FUMBLE in grades:
            return rolls.botch(self.who, self.name if self.level else "the attack")
        whom = listed(f"{one}" for one in hit or [target.who for target in self.targets])
        if not self.level:
            words = "{0} {0:hit/hits} {1}" if hit else "{0} {0:miss/misses} {1}"
        else:
            words = "{0:'s} {2} hits {1}" if hit else "{0:'s} {2} misses {1}"
        if hit and len(hit) < len(self.targets):
            words += ", but nobody else"
        words += ". Critical!" if Grade.CRITICAL in grades else "."
        return headline(words, self.who, whom, self.name)

    def _multiplier(self, grade: Grade) -> int:
        return self.multiplier if grade is Grade.CRITICAL else 1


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


def usual_weapons(content: Content, who: Sheet) -> list[Weapon]:
    """The handiest first, by the sheet alone. Bare hands count only for one who has no other."""

    def handiness(weapon: Weapon) -> int:
        return total(attack_terms(content, who, weapon)) + weapon.damage

    return sorted(content.arms.weapons_of(who), key=handiness, reverse=True) or [UNARMED]


def line_up(
    content: Content, fight: Fight, who: Sheet, means: Weapon | Spell, foes: Sequence[Sheet]
) -> Attack:
    """An attack on one foe, or on several with a grand spell."""
    targets = [
        Target(foe, roll_to_hit(content, fight, who, means, foe), gear.armour_of(content.arms, foe))
        for foe in foes
    ]
    if isinstance(means, Weapon):
        return Attack(
            who=who,
            name=means.name,
            level=None,
            naturals=Naturals(means.critical, means.botch),
            damage=damage_terms(who, means),
            multiplier=means.multiplier,
            targets=targets,
        )
    return Attack(
        who=who,
        name=means.name,
        level=means.level,
        naturals=magic.naturals(means.level),
        damage=(Term(means.name, means.level.power),),
        multiplier=DOUBLE,
        targets=targets,
    )


def each_attack(
    content: Content, fight: Fight, who: Sheet, means: Weapon | Spell, foes: Sequence[Sheet]
) -> list[Attack]:
    """An attack on each of the foes, or one on them all with a grand spell."""
    if isinstance(means, Spell) and means.level.grand:
        return [line_up(content, fight, who, means, foes)]
    return [line_up(content, fight, who, means, [foe]) for foe in foes]


def roll_to_hit(
    content: Content, fight: Fight, who: Sheet, means: Weapon | Spell, foe: Sheet
) -> Roll:
    """A spell must reach both the foe's defence and its own difficulty."""
    difficulty = defence(content, foe)
    if isinstance(means, Weapon):
        why, terms = _called(who, means), attack_terms(content, who, means)
    else:
        why, terms = f"{means.name} spell", magic.casting_terms(content, who, means.art)
        difficulty = max(difficulty, means.level.difficulty)
    terms += _modifiers(fight, who) + conditions.attack_terms(who, foe, STEP)
    return rolls.against(difficulty, who, why, terms)


def _called(who: Sheet, weapon: Weapon) -> str:
    if weapon.name == UNARMED.name and who.stated_value("damage") is not None:
        # It has teeth or claws, so it is hardly unarmed.
        return "attack"
    return f"{weapon.name} attack"


def _modifiers(fight: Fight, who: Sheet) -> tuple[Term, ...]:
    """The meta-skills and modifiers that the script gives a fight, which are the hero's alone."""
    if not who.is_hero:
        return ()
    return who.meta_terms(WITH.of(fight) + AGAINST.of(fight)) + fight.modifiers
