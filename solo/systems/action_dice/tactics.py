"""Which uses of a turn's dice are worth considering, and what each is worth, in damage dealt."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from solo.dice import distribution
from solo.dice.notation import Dice
from solo.model.grades import Grade
from solo.model.world import Fight, World
from solo.rulebook import sides
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.action_dice import aid, equipment, ground, magic, spending
from solo.systems.action_dice.aid import Aid, Cure
from solo.systems.action_dice.attacks import Attack, at_close_quarters, line_up
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.feints import Feint
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.monsters import new_monster, with_monster
from solo.systems.action_dice.sheet import ACTION_DICE, NO_ATTACKS, Sheet

HARM_BY_DICE = (0, 0.05, 0.45, 1)
"""About what an attack on so many dice does, as a share of one on all three."""
TWO_STEPS = 0.3
"""About what share of an attack's harm comes or goes with 2 on its roll."""

GUARDING = 0
_HOPELESS = 0.001
"""Even an attack that cannot hit is worth more than a guard, so that no fight stands still."""
GIVING_UP = 0.01
ADVANCING = 1

_A_DIE_ON_GUARD = 1
"""About the damage that a spare die would save, and so what a feint must beat."""
_KINDS_WEIGHED = 3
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


def attack_worth(attack: Attack) -> float:
    hp = attack.target.hp
    damage = _expected_damage(attack, min(hp + _OVERKILL, _MOST_DAMAGE))
    # Damage counts for more on a foe who is nearly out.
    urgency = 1 + 3 / (hp + 2)
    cost = spending.drain_cost(attack.attacker, attack.bearer)
    return damage * urgency * len(attack.targets) - cost + _HOPELESS


def _expected_damage(attack: Attack, most: int) -> float:
    odds = attack.odds()
    ordinary, extraordinary = _mean_damages(attack.weapon, most)
    return odds.chance * ordinary + odds.critical * (extraordinary - ordinary)


@cache
def _mean_damages(weapon: Weapon, most: int) -> tuple[float, float]:
    """The damage to expect of an ordinary hit and of an extraordinary one, up to `most`."""
    ordinary = weapon.damage_dice[Grade.SUCCESS]
    extraordinary = weapon.damage_dice[Grade.CRITICAL]
    return _capped_mean(ordinary, most), _capped_mean(extraordinary, most)


def _capped_mean(dice: Dice, most: int) -> float:
    ways = distribution.ways(dice)
    counted = [min(damage, most) * count for damage, count in zip(dice.totals, ways, strict=True)]
    return sum(counted) / sum(ways)


def split_worth(who: Sheet, attack: Attack, guard_dice: int) -> float:
    """The worth of an attack, with any dice that guard beside it."""
    worth = attack_worth(attack)
    if worth == _HOPELESS and (attack.dice < ACTION_DICE or attack.running):
        # A die left over, or a charge, that cannot hit is better spent on anything else.
        return -_HOPELESS
    if not guard_dice:
        return worth
    in_danger = who.hp * 3 <= who.max_hp
    return worth * (1.5 if in_danger else 1.25)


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


def worth_of_several(attack: Attack) -> float:
    """The worth of splitting an attack's dice among several, or 0 unless that is clearly more."""
    several = _best_use(attack, attack.dice)
    return several if several > attack_worth(attack) + _CLEAR_GAIN else 0


def feint_worth(feint: Feint, attack: Attack) -> float:
    """What is left of this attack, and the gain on it, on the next and on those of allies."""
    if feint.target.situation.has("exposed"):
        return -_HOPELESS
    rest = _best_use(attack, attack.dice - feint.dice)
    friends = feint.world.friends_of(feint.feinter)
    strikers = sum(1 for friend in friends if friend.hp and not friend.summoner)
    whole = attack_worth(replace(attack, dice=ACTION_DICE)) / len(attack.targets)
    # No more can be gained than the foe has left to lose.
    gain = TWO_STEPS * min(rest / len(attack.targets) + whole * strikers, feint.target.hp)
    return rest + feint.trial().odds().chance * gain - _A_DIE_ON_GUARD


def harm_a_round(content: Content, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
    """A fighter's best attack once in reach. The party's counts for each foe that it takes in."""
    if attacker.summoner:
        return 0
    foes = len(standing_foes(world, attacker)) if attacker.side == "party" else 1
    most = 0.0
    for weapon in equipment.ready_weapons(content, attacker):
        attack = at_close_quarters(content, world, attacker, weapon, target)
        damage = _expected_damage(attack, _MOST_DAMAGE)
        if equipment.protection(content, target).soak:
            damage -= attack.odds().chance
        most = max(most, damage * min(weapon.targets, foes))
    return most


def can_attack(who: Sheet, attacker: Sheet) -> bool:
    """Whether a fighter, or a monster of theirs, can attack with that fighter's dice."""
    if attacker.summoner and attacker.situation.order in ("cover", "back"):
        return False
    return not (who.has(*NO_ATTACKS) or attacker.has(*NO_ATTACKS))


def attackers(world: World[Sheet], who: Sheet) -> list[Sheet]:
    return [attacker for attacker in with_monster(world, who) if can_attack(who, attacker)]


def _open_to_attack(world: World[Sheet], who: Sheet) -> list[Sheet]:
    standing = standing_foes(world, who)
    return sides.within_reach(standing) if who.side == "foes" else standing


def quarry(world: World[Sheet], who: Sheet) -> list[Sheet]:
    """Those whom a fighter chooses among. A foe far from its opponent makes do with anybody."""
    open_to_attack = _open_to_attack(world, who)
    chosen = sides.targets(who, open_to_attack)
    if who.side == "foes" and not _at_hand(who, chosen):
        return _at_hand(who, open_to_attack) or chosen
    return chosen


def _at_hand(who: Sheet, foes: Sequence[Sheet]) -> list[Sheet]:
    reach = ground.longest_walk(who) + ground.REACH
    return [foe for foe in foes if ground.gap(who, foe) <= reach]


def best_attack(
    content: Content, actor: Actor[Sheet], *, only_spells: bool = False
) -> Attack | None:
    """The best attack on all the dice that are left, if anybody is in reach."""
    world, who = actor.world, actor.who
    if only_spells and not who.spells:
        return None
    found = [
        attack
        for attacker in attackers(world, who)
        for attack in _candidates(content, world, attacker, quarry(world, who), actor.turn.actions)
        if attack.weapon.magical or not only_spells
    ]
    return best_of(found)


def best_of(attacks: Sequence[Attack]) -> Attack | None:
    """A lone attack is not weighed."""
    return attacks[0] if len(attacks) == 1 else max(attacks, key=attack_worth, default=None)


def _candidates(
    content: Content, world: World[Sheet], attacker: Sheet, foes: Sequence[Sheet], dice: int
) -> Iterator[Attack]:
    """Each weapon against the weakest of a few kinds of foe. Nobody runs who need not."""
    others = sorted(_open_to_attack(world, attacker), key=lambda foe: foe.hp)
    near = _at_hand(attacker, foes) or [ground.nearest(attacker, foes)]
    for weapon in equipment.weapons(content, attacker):
        for foe in distinct(foes if weapon.ranged else near)[:_KINDS_WEIGHED]:
            if attack := line_up(content, world, attacker, weapon, foe, dice=dice, others=others):
                yield attack


def best_attack_on(
    content: Content, world: World[Sheet], attacker: Sheet, target: Sheet
) -> Attack | None:
    """The best attack on one target with a whole turn's dice, if any weapon reaches."""
    attacks = [
        line_up(content, world, attacker, weapon, target, dice=ACTION_DICE)
        for weapon in equipment.weapons(content, attacker)
    ]
    return best_of([attack for attack in attacks if attack])


def _can_hit(attack: Attack | None) -> bool:
    return attack is not None and attack_worth(attack) > _HOPELESS


def should_close(best: Attack | None) -> bool:
    """Whether closing in is worth considering, beside a fighter's best attack."""
    return best is None or best.running or not _can_hit(best)


def _in_stalemate(fight: Fight) -> bool:
    return fight.round >= _STALEMATE_ROUND


def should_give_up(content: Content, actor: Actor[Sheet]) -> bool:
    if not _in_stalemate(actor.fight) or actor.turn.actions < ACTION_DICE:
        return False
    best = best_attack(content, actor)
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
    cures = list(aid.cures(content, actor.world, actor.who))
    # Heavy armour already stops all that a cure would.
    cures = [cure for cure in cures if not equipment.protection(content, cure.patient).soak]
    pressing: list[Aid] = [cure for cure in cures if cure.own]
    others: list[Aid] = [cure for cure in cures if not cure.own]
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
            return 8
        # A friend can usually see to themselves.
        return 2.5 if given.own else 1
    assert given.spell.heal
    gain = min(given.spell.heal.mean, patient.max_hp - patient.hp)
    # A scratch can wait.
    return gain if patient.badly_hurt else gain / 4


def counterspell_worth(actor: Actor[Sheet], best: Attack | None) -> float:
    """In proportion to the attack that follows, or two casters would counter for ever."""
    if actor.who.in_fight.counterspell_points:
        return -_HOPELESS
    return 1.8 * (_best_use(best, actor.turn.actions - 1) - 2 * _HOPELESS)


def points_worth(who: Sheet, dice: int, bearer: Sheet | None = None) -> float:
    """The worth of one number of dice against another, for a guard or a counterspell."""
    return dice - spending.drain_cost(who, bearer)


def summoning_worth(content: Content, world: World[Sheet], who: Sheet) -> float:
    """The worth of the monster's best attack, and less to one whom its fall could knock out."""
    attacks = _candidates(content, world, new_monster(who), quarry(world, who), ACTION_DICE)
    worth = max(map(attack_worth, attacks), default=0)
    return worth if spending.can_spare_a_d6(who) else worth / 4
