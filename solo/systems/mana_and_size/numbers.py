"""A character's numbers for a fight, which follow from the sheet and the pack alone."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct, msgpack

from solo.model.rolls import Term, total
from solo.model.world import Stack
from solo.systems.mana_and_size import gear, magic, rolls
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import DOUBLE, UNARMED, Weapon
from solo.systems.mana_and_size.rolls import Naturals
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.skills import DODGE, Stat
from solo.systems.mana_and_size.spells import Level, Spell

_BASE_DEFENCE = 11


class Means(Struct, frozen=True, eq=False, kw_only=True):
    """A weapon or a spell, in one character's hands."""

    name: str
    level: Level | None
    """None for a weapon."""
    why: str
    """What its roll is called."""
    terms: tuple[Term, ...]
    bonus: int
    """The total of the terms."""
    naturals: Naturals
    damage: tuple[Term, ...]
    power: int
    """The total of the damage."""
    multiplier: int

    @property
    def grand(self) -> bool:
        return self.level is not None and self.level.grand


class Numbers(Struct, frozen=True, eq=False, kw_only=True):
    defence: int
    """While on their feet."""
    armour: Term
    knockdown: int
    weapons: Sequence[Means]
    """Those that are carried, and then bare hands."""
    usual_weapons: Sequence[Means]
    spells: Mapping[Spell, Means]
    """Every level of each Art that can harm, whether or not there is now the mana for it."""

    @property
    def means(self) -> list[Means]:
        return [*self.weapons, *self.spells.values()]


def numbers_of(content: Content, who: Sheet) -> Numbers:
    """They are asked for several times a turn, and seldom change, so they are remembered."""
    equipment = [item for item in who.pack if item in content.equipment]
    basis = (who.stats, who.size, who.skills, who.arts, who.stated, equipment)
    return _numbers_from(content, msgpack.encode(basis))


@lru_cache(maxsize=1024)
def _numbers_from(content: Content, basis: bytes) -> Numbers:
    # The sheet is made anew from the key, so that the numbers can depend on nothing else.
    stats, size, skills, arts, stated, equipment = msgpack.decode(basis)
    who = Sheet(
        name="",
        hp=0,
        max_hp=0,
        pack={item: Stack(item, 1) for item in equipment},
        stats=stats,
        size=size,
        skills=skills,
        arts=arts,
        stated=stated,
    )
    return Numbers(
        defence=standing_defence(content, who),
        armour=gear.armour_of(content.arms, who),
        knockdown=who.knockdown,
        weapons=[_weapon(content, who, one) for one in gear.weapons_of(content.arms, who)],
        usual_weapons=[_weapon(content, who, one) for one in usual_weapons(content, who)],
        spells={spell: _spell(content, who, spell) for spell in magic.attack_spells(who)},
    )


def standing_defence(content: Content, who: Sheet) -> int:
    by_the_rules = _BASE_DEFENCE + total(rolls.terms(content, who, Stat.AGILITY, DODGE))
    return who.stated_or("defence", by_the_rules)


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
    strength = rolls.own_terms(who, Stat.STRENGTH)
    if weapon is UNARMED:
        return strength
    return (Term(weapon.name, weapon.damage), *strength)


def usual_weapons(content: Content, who: Sheet) -> list[Weapon]:
    """The handiest first, by the sheet alone. Bare hands count only for one who has no other."""

    def handiness(weapon: Weapon) -> int:
        return total(attack_terms(content, who, weapon)) + weapon.damage

    return sorted(content.arms.weapons_of(who), key=handiness, reverse=True) or [UNARMED]


def _weapon(content: Content, who: Sheet, weapon: Weapon) -> Means:
    terms, damage = attack_terms(content, who, weapon), damage_terms(who, weapon)
    # One with teeth or claws is hardly unarmed.
    is_natural = weapon.name == UNARMED.name and who.stated_value("damage") is not None
    return Means(
        name=weapon.name,
        level=None,
        why="attack" if is_natural else f"{weapon.name} attack",
        terms=terms,
        bonus=total(terms),
        naturals=Naturals(weapon.critical, weapon.botch),
        damage=damage,
        power=total(damage),
        multiplier=weapon.multiplier,
    )


def _spell(content: Content, who: Sheet, spell: Spell) -> Means:
    terms, level = magic.casting_terms(content, who, spell.art), spell.level
    return Means(
        name=spell.name,
        level=level,
        why=f"{spell.name} spell",
        terms=terms,
        bonus=total(terms),
        naturals=magic.naturals(level),
        damage=(Term(spell.name, level.power),),
        power=level.power,
        multiplier=DOUBLE,
    )
