"""When karma and hit points are worth spending.

The rules ask these questions in mid-play, so they stand apart from `tactics`, which is built on
those rules.
"""

from solo.systems.action_dice.sheet import INJURY_MARKS, Sheet
from solo.systems.action_dice.spells import Spell

# What karma buys, on a scale where keeping one's last point is worth 1.
CANCELLING_AN_INJURY = 0.4
CANCELLING_A_KNOCKOUT = 2
_PASSING_A_CHECK = 1.5
_RAISING_AN_ATTRIBUTE = 2

# What a drain costs, in damage dealt.
_DRAIN = 3
_DRAIN_THAT_MAY_KNOCK_OUT = 100

_CHECK_AS_DAMAGE = 10
"""The damage that passing a check is reckoned to be worth."""
_WORST_D6 = 6


def keeping_karma(who: Sheet) -> float:
    """The worth of the point that would be spent. The fewer there are, the dearer it is."""
    return 1 / who.karma


def reroll_worth(chance: float) -> float:
    return _PASSING_A_CHECK * chance


def attribute_worth(hero: Sheet, cost: int) -> float:
    """A better attribute is worth its karma to one who would still have a point for a knockout."""
    return _RAISING_AN_ATTRIBUTE if hero.karma > cost else 0


def spell_worth(spell: Spell) -> float:
    """One spell to learn against another: an attack first, and the surest and hardest of those."""
    if weapon := spell.weapon:
        return weapon.hit_dice + weapon.attack + weapon.damage / 2
    return 0


def can_spare_a_d6(who: Sheet) -> bool:
    """Whether a character would still stand after the worst roll of a d6 of damage."""
    return who.hp > _WORST_D6


def drain_cost(caster: Sheet, bearer: Sheet | None) -> float:
    """What a drain is reckoned to cost the caster's side, in damage dealt."""
    if bearer is None or bearer.side != caster.side:
        return 0
    return _DRAIN if can_spare_a_d6(bearer) else _DRAIN_THAT_MAY_KNOCK_OUT


def check_worth(caster: Sheet, bearer: Sheet | None, chance: float) -> float:
    """The worth of making a check with this chance, and with drain if somebody bears it."""
    return chance - drain_cost(caster, bearer) / _CHECK_AS_DAMAGE


def offering_worth(caster: Sheet, dice: int) -> float:
    """Life is worth giving a monster while the worst roll leaves the caster above the last mark."""
    at_worst = caster.hp - _WORST_D6 * dice
    return dice if at_worst > min(INJURY_MARKS) else -dice
