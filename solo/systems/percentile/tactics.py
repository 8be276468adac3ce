"""Whom a fighter attacks and with what, and what each way of spending a turn is worth."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle

from solo.model.rolls import total
from solo.model.world import World
from solo.systems.percentile import harm, rolls
from solo.systems.percentile.attacks import AIM, STANCE_MODIFIERS, Attack, line_up, weapons_of
from solo.systems.percentile.content import Content
from solo.systems.percentile.sheet import Sheet, Stance

_CLEAR_GAIN = 1.2
"""How much better than a plain attack another turn must look before a fighter prefers it."""
_BACKGROUND_RISK = 1.0
"""Damage a turn that is reckoned on in any stance, so that nobody cowers from a feeble foe."""
_TURNS_TO_AIM_AND_ATTACK = 2


def pair_off(foes: Sequence[Sheet], party: Sequence[Sheet]) -> None:
    """Share the foes among the party, starting with the hero, so that nobody is mobbed."""
    for foe, opponent in zip(foes, cycle(party)):
        if not foe.in_fight.opponent:
            foe.in_fight.opponent = opponent.id


def opponent(who: Sheet, foes: Sequence[Sheet]) -> Sheet:
    """The foe whom a fighter is already fighting, or else the one who is nearest to out."""
    for foe in foes:
        if foe.id == who.in_fight.opponent:
            return foe
    return min(foes, key=lambda foe: foe.hp)


def attacks_on(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> list[Attack]:
    """A plain attack with each weapon, the most damaging first."""
    attacks = [line_up(content, world, who, weapon, victim) for weapon in weapons_of(content, who)]
    return sorted(attacks, key=_mean_wounds, reverse=True)


def usual_attack(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> Attack:
    """A plain attack with the weapon that the player picked, or else with the best."""
    attacks = attacks_on(content, world, who, victim)
    for attack in attacks:
        if attack.weapon.name == who.in_fight.weapon:
            return attack
    return attacks[0]


def reply_to(content: Content, world: World[Sheet], attack: Attack) -> Attack:
    """The attack that the victim can be expected to make in return."""
    return usual_attack(content, world, who=attack.victim, victim=attack.who)


def attack_worth(attack: Attack, reply: Attack) -> float:
    """The wounds that an attack deals for each wound that its stance risks."""
    modifier = STANCE_MODIFIERS[attack.stance]
    worth = _mean_wounds(attack, modifier) / _risk(reply, modifier)
    return worth if attack.stance is Stance.PLAIN else worth / _CLEAR_GAIN


def aim_worth(attack: Attack, reply: Attack) -> float:
    """The wounds a turn that aiming and then attacking deal, for each wound risked."""
    wounds = _mean_wounds(attack, AIM.value) / _TURNS_TO_AIM_AND_ATTACK
    return wounds / _risk(reply) / _CLEAR_GAIN


def share_of_victim(attack: Attack) -> float:
    """What a target or a weapon is worth: how far a plain attack goes to put the victim out."""
    return _mean_wounds(attack) / attack.victim.hp


def _risk(reply: Attack, modifier: int = 0) -> float:
    return _BACKGROUND_RISK + _mean_wounds(reply, modifier)


def _mean_wounds(attack: Attack, modifier: int = 0) -> float:
    """The wounds to expect of a plain attack, misses included, with a modifier to its target."""
    return _mean_over_throws(total(attack.terms) + modifier, total(attack.damage), attack.soak)


@lru_cache(maxsize=4096)
def _mean_over_throws(target: int, damage: int, soak: int) -> float:
    wounds = 0
    for thrown in rolls.D100.totals:
        outcome = rolls.judge(thrown, target)
        if outcome.grade.passed:
            wounds += harm.wounds_from_hit(damage, outcome.margin, soak)
    return wounds / rolls.D100.sides
