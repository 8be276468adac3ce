"""Which attacks are worth considering, and what each is worth, in damage that it should do."""

from functools import cache

from msgspec.structs import replace

from solo.dice import distribution
from solo.dice.notation import Dice
from solo.model.world import World
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.action_dice import ground, harm, magic
from solo.systems.action_dice.arms import Weapon
from solo.systems.action_dice.attacks import Attack, aimed
from solo.systems.action_dice.defence import NO_ATTACKS
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Sheet

HOPELESS = 0.001
"""Even an attack that cannot hit is worth more than a guard, so that no fight stands still."""
_KINDS_WEIGHED = 3


@cache
def _means(weapon: Weapon, most: int) -> tuple[float, float]:
    """Of an ordinary hit and of an extraordinary one."""
    return _mean(weapon.damage_dice(False), most), _mean(weapon.damage_dice(True), most)


def _mean(dice: Dice, most: int) -> float:
    """The damage to expect of these dice, counting none beyond `most`."""
    ways = distribution.ways(dice)
    return sum(min(n, most) * w for n, w in zip(dice.totals, ways, strict=True)) / sum(ways)


def worth(attack: Attack) -> float:
    odds, weapon, target = attack.trial().odds(), attack.weapon, attack.targets[0]
    # Some overkill is allowed for, since a felled foe strikes no more.
    most = min(target.hp + 3, 12)
    ordinary, extraordinary = _means(weapon, most)
    damage = odds.chance * ordinary + odds.critical * (extraordinary - ordinary)
    urgency = 1 + 3 / (target.hp + 2)
    cost = magic.drain_cost(attack.attacker, attack.bearer)
    return damage * urgency * len(attack.targets) - cost + HOPELESS


def best_use(attack: Attack, dice: int) -> float:
    """The most that some dice are worth, split among attacks like this one."""
    single = [worth(replace(attack, dice=count, bearer=None)) for count in range(1, dice + 1)]
    most = [0.0]
    for total in range(1, dice + 1):
        most.append(max(single[n - 1] + most[total - n] for n in range(1, total + 1)))
    return most[-1]


def attackers(world: World[Sheet], who: Sheet) -> list[Sheet]:
    """Those who can attack with a fighter's dice: the fighter, and any monster of theirs."""
    if who.has(*NO_ATTACKS):
        return []
    monster = harm.monster_of(world, who)
    return [who, monster] if monster and not monster.has(*NO_ATTACKS) else [who]


def ranked(
    setting: Setting, world: World[Sheet], attacker: Sheet, dice: int
) -> list[tuple[float, Attack]]:
    """Each weapon against the weakest of a few kinds of foe, with its worth."""
    foes = sorted(standing_foes(world, attacker), key=lambda foe: foe.hp)
    walk = min(attacker.walk, ground.longest_move(attacker)) + ground.REACH
    near = [foe for foe in foes if ground.gap(attacker, foe) <= walk] or [nearest(world, attacker)]
    found = []
    for weapon in setting.weapons_of(attacker):
        for target in distinct(foes if weapon.ranged else near)[:_KINDS_WEIGHED]:
            if attack := aimed(setting, world, attacker, weapon, target, dice, foes):
                found.append((worth(attack), attack))
    return found


def nearest(world: World[Sheet], who: Sheet) -> Sheet:
    return min(standing_foes(world, who), key=lambda foe: ground.gap(who, foe))
