"""What each use of a turn's dice is worth, in damage dealt."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from solo.dice import distribution
from solo.dice.notation import Dice
from solo.model.grades import Grade, Odds
from solo.model.world import Fight, World
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import aid, defence, equipment, magic, rolls, spending, targets
from solo.systems.action_dice.aid import Aid, Cure
from solo.systems.action_dice.attacks import Attack, at_close_quarters, line_up
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.defence import Guard
from solo.systems.action_dice.feints import Feint
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.monsters import new_monster
from solo.systems.action_dice.sheet import ACTION_DICE, Sheet

HARM_BY_DICE = (0, 0.05, 0.45, 1)
"""About what an attack on so many dice does, as a share of one on all three."""
TWO_STEPS = 0.3
"""About what share of an attack's harm comes or goes with 2 on its roll."""

GUARDING = 0.0
_HOPELESS = 0.001
"""Even an attack that cannot hit is worth more than a guard, so that no fight stands still."""
GIVING_UP = 0.01
ADVANCING = 1

_A_DIE_ON_GUARD = 1
"""About the damage that a spare die would save, and so what a feint must beat."""
_GUARDED = 1.25
"""How much more an attack is worth with a guard beside it."""
_GUARDED_IN_DANGER = 1.5
_COUNTERED = 1.8
"""How much more an attack is worth behind a counterspell."""
_CURING_THE_NEARLY_OUT = 8
_CURING_ONESELF = 2.5
_CURING_A_FRIEND = 1
_OVERKILL = 3
"""The damage past a foe's hit points that still counts, since a felled foe strikes no more."""
_MOST_DAMAGE = 12
_CLEAR_GAIN = 0.1
"""How much a less obvious course must add to the worth, or to the chance, of the plain one."""
_LIKELY = 0.7
_STALEMATE_ROUND = 20


class WeighedAid(Struct, frozen=True):
    aid: Aid
    dice: int
    worth: float


class WeighedAttack(Struct, frozen=True):
    attack: Attack
    guard_dice: int
    worth: float | None
    """None where nobody would look at it."""


class _Worths(Struct, frozen=True):
    """What an attack is worth on no dice, on one, on two and on three."""

    at_once: Sequence[float]
    at_best: Sequence[float]
    """With the dice split among several such attacks, where that does more."""


def attack_worth(attack: Attack) -> float:
    return _worths(attack).at_once[attack.dice]


def _worths(attack: Attack) -> _Worths:
    bonus_dice, cost = attack.weapon.attack, 0.0
    if attack.bearer:
        bonus_dice += magic.drain_dice(attack.bearer)
        cost = spending.drain_cost(attack.attacker, attack.bearer)
    struck = len(attack.targets)
    return _worths_of(attack.weapon, bonus_dice, attack.needs, attack.target.hp, struck, cost)


@lru_cache(maxsize=16_384)
def _worths_of(
    weapon: Weapon, bonus_dice: int, needs: Guard, hp: int, struck: int, cost: float
) -> _Worths:
    """`hp` is that of the first of those who are `struck`, and `cost` that of any drain."""
    most = min(hp + _OVERKILL, _MOST_DAMAGE)
    # Damage counts for more on a foe who is nearly out.
    urgency = 1 + 3 / (hp + 2)
    at_once, at_best = [0.0], [0.0]
    for dice in range(1, ACTION_DICE + 1):
        odds = defence.odds_against(rolls.d6s(dice, bonus_dice), needs)
        damage = _expected_damage(weapon, odds, most)
        at_once.append(damage * urgency * struck - cost + _HOPELESS)
        firsts = range(1, dice + 1)
        at_best.append(max(at_once[first] + at_best[dice - first] for first in firsts))
    return _Worths(at_once, at_best)


def _expected_damage(weapon: Weapon, odds: Odds, most: int) -> float:
    ordinary, extraordinary = _mean_damages(weapon, most)
    return odds.chance * ordinary + odds.critical * (extraordinary - ordinary)


@lru_cache(maxsize=1024)
def _mean_damages(weapon: Weapon, most: int) -> tuple[float, float]:
    """The damage to expect of an ordinary hit and of an extraordinary one, up to `most`."""
    ordinary = weapon.damage_dice[Grade.SUCCESS]
    extraordinary = weapon.damage_dice[Grade.CRITICAL]
    return _capped_mean(ordinary, most), _capped_mean(extraordinary, most)


def _capped_mean(dice: Dice, most: int) -> float:
    ways = distribution.ways(dice)
    counted = [min(damage, most) * count for damage, count in zip(dice.totals, ways, strict=True)]
    return sum(counted) / sum(ways)


def weighed(actor: Actor[Sheet], attack: Attack, guard_dice: int = 0) -> WeighedAttack:
    """An attack, with any dice that guard beside it."""
    worth = None if actor.blind else _split_worth(actor.who, attack, guard_dice)
    return WeighedAttack(attack, guard_dice, worth)


def _split_worth(who: Sheet, attack: Attack, guard_dice: int) -> float:
    worth = attack_worth(attack)
    if worth == _HOPELESS and (attack.dice < ACTION_DICE or attack.running):
        # A die left over, or a charge, that cannot hit is better spent on anything else.
        return -_HOPELESS
    if not guard_dice:
        return worth
    in_danger = who.hp * 3 <= who.max_hp
    return worth * (_GUARDED_IN_DANGER if in_danger else _GUARDED)


def _best_use(attack: Attack | None, dice: int) -> float:
    """The most that some dice are worth, split among attacks like this one."""
    return _worths(attack).at_best[dice] if attack else 0


def guarded(actor: Actor[Sheet], attack: Attack) -> WeighedAttack | None:
    """The same attack with one of its dice on guard, if it can spare one."""
    if attack.dice == 1:
        return None
    return weighed(actor, replace(attack, dice=attack.dice - 1), guard_dice=1)


def one_at_a_time(attack: Attack) -> WeighedAttack | None:
    """The first of several attacks, on a foe so easy to hit that they would do more than one."""
    worths = _worths(attack)
    several = worths.at_best[attack.dice]
    if several <= worths.at_once[attack.dice] + _CLEAR_GAIN:
        return None
    return WeighedAttack(replace(attack, dice=1), 0, several)


def best_split(actor: Actor[Sheet], attack: Attack) -> WeighedAttack | None:
    """The best way to use an attack's dice on it, unless a guard is as good."""
    best, most = None, GUARDING
    for split in (weighed(actor, attack), guarded(actor, attack), one_at_a_time(attack)):
        if split and split.worth is not None and split.worth > most:
            best, most = split, split.worth
    return best


def feint_worth(feint: Feint, attack: Attack) -> float:
    """What is left of this attack, and the gain on it, on the next and on those of allies."""
    if feint.target.situation.has("exposed"):
        return -_HOPELESS
    rest = _best_use(attack, attack.dice - feint.dice)
    friends = feint.world.friends_of(feint.feinter)
    strikers = sum(1 for friend in friends if friend.hp and not friend.summoner)
    whole = _worths(attack).at_once[ACTION_DICE] / len(attack.targets)
    # No more can be gained than the foe has left to lose.
    gain = TWO_STEPS * min(rest / len(attack.targets) + whole * strikers, feint.target.hp)
    return rest + feint.trial().odds().chance * gain - _A_DIE_ON_GUARD


def harm_a_round(content: Content, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
    """A fighter's best attack once in reach. The party's counts for each foe that it takes in."""
    if attacker.summoner:
        return 0
    soaks = equipment.protection(content, target).soak is not None
    most = 0.0
    for weapon in equipment.ready_weapons(content, attacker):
        attack = at_close_quarters(content, world, attacker, weapon, target)
        damage = _damage_a_turn(weapon, attack.needs, soaks)
        if weapon.targets > 1 and attacker.side == "party":
            damage *= min(weapon.targets, len(standing_foes(world, attacker)))
        most = max(most, damage)
    return most


@lru_cache(maxsize=4096)
def _damage_a_turn(weapon: Weapon, needs: Guard, soaks: bool) -> float:
    odds = defence.odds_against(rolls.d6s(ACTION_DICE, weapon.attack), needs)
    damage = _expected_damage(weapon, odds, _MOST_DAMAGE)
    return damage - odds.chance if soaks else damage


def best_of(attacks: Sequence[Attack]) -> Attack | None:
    """A lone attack is not weighed."""
    return attacks[0] if len(attacks) == 1 else max(attacks, key=attack_worth, default=None)


def best_attack_on(
    content: Content, world: World[Sheet], attacker: Sheet, target: Sheet
) -> Attack | None:
    """The best attack on one target with a whole turn's dice, if any weapon reaches."""
    attacks = [
        line_up(content, world, attacker, weapon, target, dice=ACTION_DICE)
        for weapon in equipment.weapons(content, attacker)
    ]
    return best_of([attack for attack in attacks if attack])


def _can_hit(attack: Attack) -> bool:
    return attack_worth(attack) > _HOPELESS


def should_close(best: Attack | None) -> bool:
    """Whether closing in is worth considering, beside a fighter's best attack."""
    return best is None or best.running or not _can_hit(best)


def _in_stalemate(fight: Fight) -> bool:
    return fight.round >= _STALEMATE_ROUND


def should_give_up(content: Content, actor: Actor[Sheet]) -> bool:
    if not _in_stalemate(actor.fight) or actor.turn.actions < ACTION_DICE:
        return False
    best = best_of(targets.candidates(content, actor))
    return best is not None and not best.running and not _can_hit(best)


def drain_bearer(content: Content, actor: Actor[Sheet]) -> Sheet | None:
    """Nobody is volunteered for a friend's spell, but a helpless foe is."""
    who = actor.who
    if bearers := magic.bearers(content, actor.world, who):
        return next((bearer for bearer in bearers if bearer.side != who.side), who)
    return None


def dice_for(given: Aid, left: int) -> int:
    """The fewest dice that make aid likely, or else all that are left."""
    enough = (dice for dice in range(1, left) if given.trial(dice).odds().chance >= _LIKELY)
    return next(enough, left)


def aids(content: Content, actor: Actor[Sheet], best: Attack | None) -> Iterator[WeighedAid]:
    """The aid to consider, on the fewest dice that suffice. The rest go on the best attack."""
    left = actor.turn.actions
    for given in _pressing_aids(content, actor):
        dice = dice_for(given, left)
        if chance := given.trial(dice).odds().chance:
            yield WeighedAid(given, dice, chance * _relief(given) + _best_use(best, left - dice))


def _pressing_aids(content: Content, actor: Actor[Sheet]) -> list[Aid]:
    """Each cure of one's own, and the most pressing other help: the last of any that tie."""
    pressing: list[Aid] = []
    others: list[Aid] = []
    for cure in aid.cures(content, actor.world, actor.who):
        # Heavy armour already stops all that a cure would.
        if equipment.protection(content, cure.patient).soak:
            continue
        if cure.own:
            pressing.append(cure)
        else:
            others.append(cure)
    # A healer who could outlast every blow would otherwise keep the fight going for ever.
    if not _in_stalemate(actor.fight):
        others += aid.healings(content, actor.world, actor.who)
    if others:
        pressing.append(max(reversed(others), key=_relief))
    return pressing


def _relief(given: Aid) -> float:
    """What aid is worth if it succeeds."""
    patient = given.patient
    if isinstance(given, Cure):
        if patient.hp <= 2:
            return _CURING_THE_NEARLY_OUT
        # A friend can usually see to themselves.
        return _CURING_ONESELF if given.own else _CURING_A_FRIEND
    assert given.spell.heal
    gain = min(given.spell.heal.mean, patient.max_hp - patient.hp)
    # A scratch can wait.
    return gain if patient.badly_hurt else gain / 4


def counterspell_worth(actor: Actor[Sheet], best: Attack | None) -> float:
    """In proportion to the attack that follows, or two casters would counter for ever."""
    if actor.who.in_fight.counterspell_points:
        return -_HOPELESS
    return _COUNTERED * (_best_use(best, actor.turn.actions - 1) - 2 * _HOPELESS)


def points_worth(who: Sheet, dice: int, bearer: Sheet | None = None) -> float:
    """The worth of one number of dice against another, for a guard or a counterspell."""
    return dice - spending.drain_cost(who, bearer)


def summoning_worth(content: Content, world: World[Sheet], who: Sheet) -> float:
    """The worth of the monster's best attack, and less to one whom its fall could knock out."""
    attacks = targets.candidates_for(content, world, who, new_monster(who), ACTION_DICE)
    worth = max(map(attack_worth, attacks), default=0)
    return worth if spending.can_spare_a_d6(who) else worth / 4
