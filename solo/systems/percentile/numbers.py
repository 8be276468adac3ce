"""A character's numbers for a fight, which are the same against any foe."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct, msgpack

from solo.model.rolls import Term, total
from solo.model.world import Stack, World
from solo.rulebook import conditions
from solo.systems.percentile import harm, rolls
from solo.systems.percentile.content import Content
from solo.systems.percentile.gear import Weapon, weapons_of
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import FightState, Sheet
from solo.systems.percentile.skills import STEP, Characteristic, Skill


class Means(Struct, frozen=True, kw_only=True):
    """A weapon, in one character's hands."""

    weapon: Weapon
    terms: tuple[Term, ...]
    target: int
    """The total of the terms."""
    damage: tuple[Term, ...]
    """Before degrees and soak."""
    power: int
    """The total of the damage."""


class Numbers(Struct, frozen=True):
    weapons: Sequence[Means]
    soak: int


def numbers_of(content: Content, who: Sheet, world: World[Sheet] | None = None) -> Numbers:
    """They are asked for several times a turn, and seldom change, so they are remembered.

    With a world, they include what the script adds to the hero's attacks in its fight.
    """
    modifiers = world.attack_modifiers(who) if world else ()
    if who.situation.conditions:
        modifiers += conditions.own_terms(who, STEP)
    # Stress is left out, since it bears only on tests of the mind.
    basis = {
        "race": who.race,
        "scores": who.scores,
        "skills": who.skills,
        "specialisations": who.specialisations,
        "missed_meals": who.meals_behind,
        "natural_armour": who.natural_armour,
        "natural_damage": who.natural_damage,
        "stated_soak": who.stated_soak,
    }
    equipment = [item for item in who.pack if item in content.equipment]
    return _numbers_from(content, msgpack.encode((basis, equipment)), modifiers)


@lru_cache(maxsize=1024)
def _numbers_from(content: Content, encoded: bytes, modifiers: tuple[Term, ...]) -> Numbers:
    # The sheet is made anew from the key, so that the numbers can depend on nothing else.
    basis, equipment = msgpack.decode(encoded)
    # An item counts by being in the pack. Any meat has already been set against the missed meals.
    pack = {item: Stack(item, count=0) for item in equipment}
    who = Sheet(
        name="", pack=pack, hp=0, max_hp=0, corruption_threshold=0, in_fight=FightState(), **basis
    )
    weapons = weapons_of(content.armoury, who)
    return Numbers(
        [_means(content, who, one, modifiers) for one in weapons], harm.soak(content, who)
    )


def _means(content: Content, who: Sheet, weapon: Weapon, modifiers: tuple[Term, ...]) -> Means:
    # A weapon's name is kept from the `modifiers`, whose labels are read as reasons.
    own = Term(weapon.name, weapon.attack)
    terms = rolls.target(content, who, _test_with(weapon, modifiers), [own])
    damage = _damage_with(who, weapon)
    return Means(
        weapon=weapon, terms=terms, target=total(terms), damage=damage, power=total(damage)
    )


def _test_with(weapon: Weapon, modifiers: tuple[Term, ...]) -> Test:
    specialisations = (weapon.kind, weapon.name.lower())
    if weapon.ranged:
        return Test(Characteristic.AGILITY, Skill.BALLISTIC_SKILL, modifiers, specialisations)
    return Test(Characteristic.STRENGTH, Skill.WEAPON_SKILL, modifiers, specialisations)


def _damage_with(who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    own = Term(weapon.name, weapon.damage)
    if weapon.ranged:
        return (own,)
    return (own, Term("Strength bonus", who.bonus(Characteristic.STRENGTH)))
