"""A foe as an attacker finds them: how hard to hit, and what a hit would do."""

from msgspec import Struct

from solo.model.grades import Odds
from solo.model.rolls import Roll, Term, total
from solo.model.world import Fight
from solo.rulebook import conditions, values
from solo.rulebook.combat import FightField
from solo.systems.mana_and_size import harm, rolls
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import STEP
from solo.systems.mana_and_size.numbers import Means, numbers_of
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import META_SIGNS, MetaUse
from solo.text.names import key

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


class Protection(Struct, frozen=True):
    """All that settles how likely an attack is to hit, and what it then deals."""

    defence: int
    bonus: int
    """What the circumstances add to the attack."""
    armour: Term

    def difficulty(self, means: Means) -> int:
        """A spell must reach both the foe's defence and its own difficulty."""
        return max(self.defence, means.level.difficulty) if means.level else self.defence

    def odds(self, means: Means) -> Odds:
        return rolls.odds(self.difficulty(means) - means.bonus - self.bonus, means.naturals)

    def damage(self, means: Means, multiplier: int = 1) -> int:
        return harm.damage(means.power, multiplier, self.armour)


class Target(Struct, frozen=True):
    """A foe as one attacker finds them, whatever the weapon or the spell."""

    who: Sheet
    protection: Protection
    modifiers: tuple[Term, ...]
    """What the fight and the conditions of both add to an attack."""
    knockdown: int

    def roll(self, attacker: Sheet, means: Means) -> Roll:
        terms = means.terms + self.modifiers
        return rolls.against(self.protection.difficulty(means), attacker, means.why, terms)

    def is_knocked_down_by(self, dealt: int) -> bool:
        """One whom the hit puts out is past that."""
        return self.knockdown < dealt < self.who.hp and not self.who.down


def defence(who: Sheet, standing: int) -> int:
    return standing - _PENALTY_WHEN_DOWN if who.down else standing


def as_target(content: Content, fight: Fight, attacker: Sheet, foe: Sheet) -> Target:
    numbers = numbers_of(content, foe)
    modifiers = conditions.attack_terms(attacker, foe, STEP)
    if attacker.is_hero:
        modifiers = _from_the_script(fight, attacker) + modifiers
    protection = Protection(defence(foe, numbers.defence), total(modifiers), numbers.armour)
    return Target(foe, protection, modifiers, numbers.knockdown)


def _from_the_script(fight: Fight, hero: Sheet) -> tuple[Term, ...]:
    """The meta-skills and modifiers that the script gives a fight."""
    uses = WITH.of(fight) + AGAINST.of(fight)
    return hero.meta_terms(uses) + fight.modifiers
