"""What each purchase at a stage of growth is worth to a hero.

A fight comes first, then karma in hand, and then the checks that a story asks for.
"""

from solo.systems.action_dice import equipment
from solo.systems.action_dice.common import APPROACHES
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import KARMA, Sheet
from solo.systems.action_dice.skills import Attribute, Skill, attribute_of, family

MENDING_A_SCAR = 9
_A_FIRST_ATTACK_SPELL = 8
_ATTACK_SKILL = 7
_ATTACK_ATTRIBUTE = 6
_KARMA_IN_RESERVE = 5
_DODGE = 4
_BODY = 3
_MAGIC_DEFENCE = 2
_A_USEFUL_SKILL = 1
_ANOTHER_ATTRIBUTE = 1.25
_A_RANK_HELD = 0.1
"""What each rank in a skill adds to the worth of the next, so that a hero keeps their bent."""
_ANOTHER_SPELL = 0.75
_SPARE_KARMA = 0.5

_STAGES_FOR_A_POINT_IN_RESERVE = 2
_ASKED_FOR = {Skill.MAGIC, *(family(skill) for skills in APPROACHES.values() for skill in skills)}


def _attack_skill(content: Content, hero: Sheet) -> str:
    """That of the best weapon. A caster with no training in it would do better with a spell."""
    skill = equipment.ready_weapons(content, hero)[0].training
    return Skill.MAGIC if hero.ranks(Skill.MAGIC) and not hero.ranks(skill) else skill


def rank_worth(content: Content, hero: Sheet, skill: str) -> float:
    # Of a hero's schools or topics, it is the best that gets rolled.
    if hero.ranks(skill) < hero.ranks(family(skill)):
        return 0
    if family(skill) == _attack_skill(content, hero):
        return _ATTACK_SKILL
    if skill == Skill.DODGE:
        return 0 if equipment.protection(content, hero).soak else _DODGE
    if skill == Skill.WILLPOWER and hero.ranks(skill) >= hero.ranks(Skill.MAGIC):
        return _MAGIC_DEFENCE
    if family(skill) in _ASKED_FOR and (hero.ranks(skill) or _is_first_choice(skill)):
        return _A_USEFUL_SKILL + _A_RANK_HELD * hero.ranks(skill)
    return _A_RANK_HELD * hero.ranks(skill)


def _is_first_choice(skill: str) -> bool:
    return any(skill == skills[0] for skills in APPROACHES.values())


def attribute_worth(content: Content, hero: Sheet, attribute: str) -> float:
    if attribute == attribute_of(_attack_skill(content, hero)):
        return _ATTACK_ATTRIBUTE
    return _BODY if attribute == Attribute.BODY else _ANOTHER_ATTRIBUTE


def spell_worth(content: Content, hero: Sheet) -> float:
    can_attack = any(weapon.magical for weapon in equipment.weapons(content, hero))
    return _ANOTHER_SPELL if can_attack else _A_FIRST_ATTACK_SPELL


def keeping_worth(hero: Sheet) -> float:
    """Hit points never grow, so it is karma in hand that sees a veteran through worse fights."""
    reserve = KARMA + hero.rank // _STAGES_FOR_A_POINT_IN_RESERVE
    return _KARMA_IN_RESERVE if hero.karma <= reserve else _SPARE_KARMA
