"""Which uses of a turn's dice are worth considering, and what each is worth, in damage dealt."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from solo.dice import distribution
from solo.dice.notation import Dice
from solo.model.world import Fight, World
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.action_dice import aid, ground, magic, spending
from solo.systems.action_dice.aid import Aid, Cure
from solo.systems.action_dice.attacks import Attack, line_up
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import UNARMED, Weapon
from solo.systems.action_dice.monsters import new_monster, with_monster
from solo.systems.action_dice.sheet import ACTION_DICE, NO_ATTACKS, Sheet
from solo.systems.action_dice.spells import SpellName

GUARDING = 0
_HOPELESS = 0.001
"""Even an attack that cannot hit is worth more than a guard, so that no fight stands still."""
GIVING_UP = 0.01
ADVANCING = 1

_KINDS_WEIGHED = 3
_MOST_ALTERNATIVES = 2
_OVERKILL = 3
"""The damage past a foe's hit points that still counts, since a felled foe strikes no more."""
_MOST_DAMAGE = 12
_CLEAR_GAIN = 0.1
"""How much a less obvious course must add to the worth, or to the chance, of the plain one."""
_LIKELY = 0.7
_STALEMATE_ROUND = 20


class WeighedAttack(Struct, frozen=True):
    attack: Attack
    worth: float
    guard_dice: int = 0
    """The dice that are set aside to guard with it."""


class WeighedAid(Struct, frozen=True):
    aid: Aid
    dice: int
    worth: float


def attack_worth(attack: Attack) -> float:
    odds = attack.trial().odds()
    hp = attack.target.hp
    ordinary, extraordinary = _mean_damages(attack.weapon, min(hp + _OVERKILL, _MOST_DAMAGE))
    damage = odds.chance * ordinary + odds.critical * (extraordinary - ordinary)
    # Damage counts for more on a foe who is nearly out.
    urgency = 1 + 3 / (hp + 2)
    cost = spending.drain_cost(attack.attacker, attack.bearer)
    return damage * urgency * len(attack.targets) - cost + _HOPELESS


@cache
def _mean_damages(weapon: Weapon, most: int) -> tuple[float, float]:
    """The damage to expect of an ordinary hit and of an extraordinary one, up to `most`."""
    ordinary = weapon.damage_dice(extraordinary=False)
    extraordinary = weapon.damage_dice(extraordinary=True)
    return _capped_mean(ordinary, most), _capped_mean(extraordinary, most)


def _capped_mean(dice: Dice, most: int) -> float:
    ways = distribution.ways(dice)
    counted = [min(damage, most) * count for damage, count in zip(dice.totals, ways, strict=True)]
    return sum(counted) / sum(ways)


def _weighed(attack: Attack) -> WeighedAttack:
    return WeighedAttack(attack, attack_worth(attack))


def _best_use(attack: Attack | None, dice: int) -> float:
    """The most that some dice are worth, split among attacks like this one."""
    if attack is None:
        return 0
    single: dict[int, float] = {}
    most = {0: 0.0}
    for total in range(1, dice + 1):
        single[total] = attack_worth(replace(attack, dice=total))
        most[total] = max(worth + most[total - first] for first, worth in single.items())
    return most[dice]


def attackers(world: World[Sheet], who: Sheet) -> list[Sheet]:
    """Those who can attack with a fighter's dice: the fighter, and any monster of theirs."""
    if who.has(*NO_ATTACKS):
        return []
    return [attacker for attacker in with_monster(world, who) if not attacker.has(*NO_ATTACKS)]


def ranked_attacks(content: Content, actor: Actor[Sheet]) -> list[WeighedAttack]:
    """The attacks to consider, each on all the dice that are left, the best first."""
    found = [
        _weighed(attack)
        for attacker in attackers(actor.world, actor.who)
        for attack in _candidates(content, actor.world, attacker, actor.turn.actions)
    ]
    return sorted(found, key=lambda weighed: weighed.worth, reverse=True)


def _candidates(
    content: Content, world: World[Sheet], attacker: Sheet, dice: int
) -> Iterator[Attack]:
    """Each weapon against the weakest of a few kinds of foe. Nobody runs who need not."""
    foes = sorted(standing_foes(world, attacker), key=lambda foe: foe.hp)
    reach = ground.longest_walk(attacker) + ground.REACH
    near = [foe for foe in foes if ground.gap(attacker, foe) <= reach]
    near = near or [ground.nearest_foe(world, attacker)]
    for weapon in content.weapons_of(attacker):
        for target in distinct(foes if weapon.ranged else near)[:_KINDS_WEIGHED]:
            if attack := line_up(content, world, attacker, weapon, target, dice=dice, others=foes):
                yield attack


def best_attack_on(
    content: Content, world: World[Sheet], attacker: Sheet, target: Sheet
) -> Attack | None:
    """The best attack on one target with a whole turn's dice, if any weapon reaches."""
    attacks = [
        line_up(content, world, attacker, weapon, target, dice=ACTION_DICE)
        for weapon in content.weapons_of(attacker)
    ]
    return max([attack for attack in attacks if attack], key=attack_worth, default=None)


def can_hit(ranked: Sequence[WeighedAttack]) -> bool:
    return bool(ranked) and ranked[0].worth > _HOPELESS


def worth_attacking(ranked: Sequence[WeighedAttack]) -> bool:
    """A die left over, or a charge, that cannot hit is better spent on anything else."""
    if not ranked:
        return False
    best = ranked[0].attack
    return can_hit(ranked) or (best.dice == ACTION_DICE and not best.running)


def in_stalemate(fight: Fight) -> bool:
    return fight.round >= _STALEMATE_ROUND


def splits(who: Sheet, best: WeighedAttack) -> Iterator[WeighedAttack]:
    """The best attack on all the dice, on all but one that guards, and on one at a time."""
    yield best
    attack = best.attack
    if attack.dice == 1:
        return
    guarded = _weighed(replace(attack, dice=attack.dice - 1))
    if guarded.worth > _HOPELESS:
        in_danger = who.hp * 3 <= who.max_hp
        caution = 1.5 if in_danger else 1.25
        yield WeighedAttack(guarded.attack, guarded.worth * caution, guard_dice=1)
    several = _best_use(attack, attack.dice)
    if several > best.worth + _CLEAR_GAIN:
        yield WeighedAttack(replace(attack, dice=1), several)


def alternatives(ranked: Sequence[WeighedAttack]) -> list[WeighedAttack]:
    """After the best attack, the best on each other kind of foe or with each other weapon."""
    best, *rest = ranked
    found: list[WeighedAttack] = []
    for weighed in rest:
        if len(found) == _MOST_ALTERNATIVES:
            break
        if _differs(weighed.attack, [earlier.attack for earlier in (best, *found)]):
            found.append(weighed)
    return found


def _differs(attack: Attack, earlier: Sequence[Attack]) -> bool:
    """Whether an attack has a new target, or a new weapon that is worth carrying."""
    covered = [target for other in earlier for target in other.targets]
    if all(attack.target is not target for target in covered):
        return True
    if attack.weapon is UNARMED or any(attack.weapon == other.weapon for other in earlier):
        return False
    return attack.trial().odds().chance > 0


def drained_spell(
    content: Content, actor: Actor[Sheet], ranked: Sequence[WeighedAttack]
) -> WeighedAttack | None:
    """The best attack spell with drain, if that makes it clearly likelier to hit."""
    who = actor.who
    spell = next((weighed.attack for weighed in ranked if weighed.attack.weapon.magical), None)
    if spell is None or not (bearers := magic.bearers(content, actor.world, who)):
        return None
    # Nobody is volunteered for a friend's spell, but a helpless foe is.
    bearer = next((bearer for bearer in bearers if bearer.side != who.side), who)
    drained = replace(spell, bearer=bearer)
    if drained.trial().odds().chance < spell.trial().odds().chance + _CLEAR_GAIN:
        return None
    return _weighed(drained)


def aids(content: Content, actor: Actor[Sheet], best: Attack | None) -> Iterator[WeighedAid]:
    """The aid to consider, on the fewest dice that suffice. The rest go on the best attack."""
    left = actor.turn.actions
    for given in _pressing_aids(content, actor):
        enough = (dice for dice in range(1, left) if given.trial(dice).odds().chance >= _LIKELY)
        dice = next(enough, left)
        if chance := given.trial(dice).odds().chance:
            yield WeighedAid(given, dice, chance * _relief(given) + _best_use(best, left - dice))


def _pressing_aids(content: Content, actor: Actor[Sheet]) -> list[Aid]:
    """Each cure of one's own, and the most pressing other help: the last of any that tie."""
    cures = list(aid.cures(content, actor.world, actor.who))
    # Heavy armour already stops all that a cure would.
    cures = [cure for cure in cures if not content.soaks(cure.patient)]
    pressing: list[Aid] = [cure for cure in cures if cure.own]
    others: list[Aid] = [cure for cure in cures if not cure.own]
    # A healer who could outlast every blow would otherwise keep the fight going for ever.
    if not in_stalemate(actor.fight):
        others += aid.healings(content, actor.world, actor.who)
    if others:
        pressing.append(max(reversed(others), key=_relief))
    return pressing


def _relief(given: Aid) -> float:
    """What aid is worth if it succeeds."""
    patient = given.patient
    if isinstance(given, Cure):
        if patient.hp <= 2:
            return 8
        # A friend can usually see to themselves.
        return 2.5 if given.own else 1
    assert given.spell.heal
    gain = min(given.spell.heal.mean, patient.max_hp - patient.hp)
    # A scratch can wait.
    return gain if patient.badly_hurt else gain / 4


def needs_counterspell(content: Content, world: World[Sheet], who: Sheet) -> bool:
    if not content.can_cast(who, SpellName.COUNTERSPELL) or who.in_fight.counterspell_points:
        return False
    casters = [foe for foe in standing_foes(world, who) if foe.spells]
    return any(weapon.magical for foe in casters for weapon in content.weapons_of(foe))


def counterspell_worth(actor: Actor[Sheet], best: Attack | None) -> float:
    """In proportion to the attack that follows, or two casters would counter for ever."""
    return 1.8 * (_best_use(best, actor.turn.actions - 1) - 2 * _HOPELESS)


def points_worth(who: Sheet, dice: int, bearer: Sheet | None = None) -> float:
    """The worth of one number of dice against another, for a guard or a counterspell."""
    return dice - spending.drain_cost(who, bearer)


def summoning_worth(content: Content, world: World[Sheet], who: Sheet) -> float:
    """The worth of the monster's best attack, and less to one whom its fall could knock out."""
    attacks = _candidates(content, world, new_monster(who), ACTION_DICE)
    worth = max(map(attack_worth, attacks), default=0)
    return worth if spending.can_spare_a_d6(who) else worth / 4
