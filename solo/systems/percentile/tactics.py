"""Whom a fighter attacks and with what, and what each way of spending a turn is worth.

A turn is worth the wounds that it deals for each wound that it risks.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from msgspec import Struct

from solo.model.rolls import total
from solo.model.world import World
from solo.rulebook import conditions
from solo.systems.percentile import harm, rolls
from solo.systems.percentile.attacks import AIM, STANCE_MODIFIERS, Attack, line_up
from solo.systems.percentile.content import Content
from solo.systems.percentile.manoeuvres import Attempt
from solo.systems.percentile.numbers import numbers_of
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import STEP

_CLEAR_GAIN = 1.2
"""How much better than a plain attack another turn must look before a fighter prefers it."""
_BACKGROUND_RISK = 1.0
"""Damage a turn that is reckoned on in any stance, so that nobody cowers from a feeble foe."""
_TURNS_TO_AIM_AND_ATTACK = 2
_AIM_USED = 0.75
"""How often an aim is followed by its attack, before somebody falls or a move comes between."""
_TWO_STEPS = conditions.STEPS * STEP


class Exchange(Struct, frozen=True):
    """An attack, and those that its maker can expect before their next turn."""

    attack: Attack
    replies: list[Attack]


def opponent(who: Sheet, foes: Sequence[Sheet]) -> Sheet:
    """The foe whom a fighter is already fighting, or else the one who is nearest to out."""
    for foe in foes:
        if foe.id == who.in_fight.opponent:
            return foe
    return min(foes, key=lambda foe: foe.hp)


def attacks_on(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> list[Attack]:
    """An attack with each weapon, the most damaging first."""
    attacks = _each_attack(content, world, who, victim)
    return sorted(attacks, key=mean_wounds, reverse=True)


def usual_attack(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> Attack:
    return _usual(_each_attack(content, world, who, victim))


def _each_attack(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> list[Attack]:
    soak = numbers_of(content, victim, world).soak
    return line_up(who, numbers_of(content, who, world), victim, soak)


def _usual(attacks: Sequence[Attack]) -> Attack:
    """The one with the weapon that the player picked, or else the most damaging."""
    if len(attacks) == 1:
        return attacks[0]
    picked = [one for one in attacks if one.weapon.name == one.who.in_fight.weapon]
    return max(picked or attacks, key=mean_wounds)


def exchange_with(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> Exchange:
    ours, theirs = numbers_of(content, who, world), numbers_of(content, victim, world)
    replies = []
    for enemy in world.foes_of(who):
        if _will_attack(enemy, who, victim):
            numbers = theirs if enemy is victim else numbers_of(content, enemy, world)
            replies.append(_usual(line_up(enemy, numbers, who, ours.soak)))
    return Exchange(_usual(line_up(who, ours, victim, theirs.soak)), replies)


def _will_attack(enemy: Sheet, who: Sheet, victim: Sheet) -> bool:
    """No stance bears on a move. One who is not yet set on anybody is taken to strike back."""
    state = enemy.situation
    if enemy.out or state.warned or state.has("stunned"):
        return False
    return state.opponent == who.id if state.opponent else enemy is victim


def harm_a_round(content: Content, world: World[Sheet], who: Sheet, victim: Sheet) -> float:
    """Aim and the victim's stance are left out, since neither lasts."""
    passing = STANCE_MODIFIERS[victim.in_fight.stance]
    if who.in_fight.aiming:
        passing += AIM.value
    attacks = _each_attack(content, world, who, victim)
    return max([mean_wounds(attack, -passing) for attack in attacks])


def attack_worth(exchange: Exchange, stance: Stance) -> float:
    modifier = STANCE_MODIFIERS[stance]
    worth = mean_wounds(exchange.attack, modifier) / _risk(exchange, modifier)
    return worth if stance is Stance.PLAIN else worth / _CLEAR_GAIN


def aim_worth(exchange: Exchange) -> float:
    if exchange.attack.who.in_fight.aiming:
        return -1
    wounds = _AIM_USED * mean_wounds(exchange.attack, AIM.value) / _TURNS_TO_AIM_AND_ATTACK
    return wounds / _risk(exchange) / _CLEAR_GAIN


def manoeuvre_worth(exchange: Exchange, attempt: Attempt) -> float:
    """Over this turn, which deals nothing, and the plain attacks that the condition outlasts."""
    attack, victim, condition = exchange.attack, attempt.victim, attempt.manoeuvre.condition
    if attempt.is_hopeless or victim.situation.has(condition):
        return 0
    chance = attempt.trial().odds().chance
    dealt, gained, spared = mean_wounds(attack), 0.0, 0.0
    replies = [reply for reply in exchange.replies if reply.who is victim]
    if condition == "exposed":
        gained = mean_wounds(attack, _TWO_STEPS) - dealt
    elif condition == "hindered":
        spared = sum(mean_wounds(reply) - mean_wounds(reply, -_TWO_STEPS) for reply in replies)
    else:
        spared = sum(map(mean_wounds, replies))
    rounds = likely_rounds(attempt)
    if dealt + gained:
        rounds = min(rounds, ceil(victim.hp / (dealt + gained)))
    wounds = rounds * (dealt + chance * gained)
    risk = (rounds + 1) * _risk(exchange) - rounds * chance * spared
    return wounds / risk / _CLEAR_GAIN


def likely_rounds(attempt: Attempt) -> int:
    """How long a manoeuvre's condition lasts, on average, if it succeeds."""
    return attempt.manoeuvre.rounds_with(_mean_degrees(total(attempt.terms)))


def mean_wounds(attack: Attack, modifier: int = 0) -> float:
    """The wounds to expect of a plain attack, misses included, with a modifier to its target."""
    return _mean_over_throws(attack.target + modifier, attack.means.power, attack.soak)


def _risk(exchange: Exchange, modifier: int = 0) -> float:
    wounds = 0.0
    for reply in exchange.replies:
        wounds += mean_wounds(reply, modifier)
    return _BACKGROUND_RISK + wounds


@lru_cache(maxsize=256)
def _throws_by_degrees(target: int) -> Counter[int]:
    """How many of the throws succeed with each number of degrees."""
    outcomes = [rolls.judge(thrown, target) for thrown in rolls.D100.totals]
    return Counter([outcome.margin for outcome in outcomes if outcome.grade.passed])


@lru_cache(maxsize=256)
def _mean_degrees(target: int) -> int:
    throws = _throws_by_degrees(target)
    return round(sum(throws.elements()) / throws.total()) if throws else 0


@lru_cache(maxsize=4096)
def _mean_over_throws(target: int, damage: int, soak: int) -> float:
    wounds = 0
    for degrees, throws in _throws_by_degrees(target).items():
        wounds += throws * harm.wounds_from_hit(damage, degrees, soak)
    return wounds / rolls.D100.sides
