"""How much good each purchase would do a hero, for a player that needs no person.

The measure is a point on the target of one approach.
"""

from solo.systems.percentile import common, purchases
from solo.systems.percentile.content import Content
from solo.systems.percentile.gear import Weapon
from solo.systems.percentile.numbers import numbers_of
from solo.systems.percentile.purchases import Advance, Purchase, Rank, Specialisation
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import STEP, USUAL_CHARACTERISTIC, Characteristic, Skill

_ATTACK = 3.5
"""A point on the attack that the hero makes most turns."""
_DAMAGE = 15
_SOAK = 40
"""A point of soak, with the wound that comes with it."""
_SELDOM = 0.2
"""A point on something that neither a fight nor an approach tests."""


def merit(content: Content, hero: Sheet, purchase: Purchase) -> float:
    weapon = _main_weapon(content, hero)
    match purchase:
        case Advance(characteristic):
            return _of_advance(hero, weapon, characteristic)
        case Rank(skill):
            return STEP * _of_point_in(hero, weapon, skill)
        case Specialisation(subject) if subject == weapon.kind:
            # One that is named for this very weapon does not add to one for its kind.
            return 0 if weapon.name.lower() in hero.specialisations else STEP * _ATTACK
        case Specialisation(subject):
            is_common = any(one.specialisation == subject for one in common.APPROACHES.values())
            return STEP * (1 if is_common else _SELDOM)
    raise TypeError(f"{purchase!r} has no merit")


def _main_weapon(content: Content, hero: Sheet) -> Weapon:
    weapons = numbers_of(content, hero).weapons
    return max(weapons, key=lambda means: means.target * means.power).weapon


def _of_advance(hero: Sheet, weapon: Weapon, characteristic: Characteristic) -> float:
    skills = [skill for skill, usual in USUAL_CHARACTERISTIC.items() if usual is characteristic]
    found = purchases.ADVANCE * sum(_of_point_in(hero, weapon, skill) for skill in skills)
    share_of_bonus = purchases.ADVANCE / STEP
    if characteristic is Characteristic.TOUGHNESS:
        found += share_of_bonus * _SOAK
    if characteristic is Characteristic.STRENGTH and not weapon.ranged:
        found += share_of_bonus * _DAMAGE
    return found


def _of_point_in(hero: Sheet, weapon: Weapon, skill: str) -> float:
    if skill == (Skill.BALLISTIC_SKILL if weapon.ranged else Skill.WEAPON_SKILL):
        return _ATTACK
    if skill not in common.APPROACH_OF:
        return _SELDOM
    # Of two skills for one approach, only the better is ever tested.
    rivals = common.APPROACHES[common.APPROACH_OF[skill]].skills
    return 1 if skill == max(rivals, key=hero.rank_in) else _SELDOM
