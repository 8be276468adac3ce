"""Who can attack in a turn, and the few attacks that are worth weighing."""

from collections.abc import Sequence

from solo.model.world import World
from solo.rulebook import sides
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import distinct, standing_foes
from solo.systems.action_dice import equipment, ground
from solo.systems.action_dice.attacks import Attack, line_up
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.monsters import with_monster
from solo.systems.action_dice.sheet import NO_ATTACKS, Sheet

_KINDS_WEIGHED = 3


def can_attack(who: Sheet, attacker: Sheet) -> bool:
    """Whether a fighter, or a monster of theirs, can attack with that fighter's dice."""
    if attacker.summoner and attacker.situation.order in ("cover", "back"):
        return False
    return not (who.has(NO_ATTACKS) or attacker.has(NO_ATTACKS))


def attackers(world: World[Sheet], who: Sheet) -> list[Sheet]:
    return [attacker for attacker in with_monster(world, who) if can_attack(who, attacker)]


def _open_to_attack(world: World[Sheet], who: Sheet) -> list[Sheet]:
    standing = standing_foes(world, who)
    return sides.within_reach(standing) if who.side == "foes" else standing


def quarry(world: World[Sheet], who: Sheet) -> list[Sheet]:
    return _quarry(who, _open_to_attack(world, who))


def _quarry(who: Sheet, open_to_attack: Sequence[Sheet]) -> list[Sheet]:
    """Those whom a fighter chooses among. A foe far from its opponent makes do with anybody."""
    chosen = sides.targets(who, open_to_attack)
    if who.side == "foes" and len(chosen) < len(open_to_attack) and not _at_hand(who, chosen):
        return _at_hand(who, open_to_attack) or chosen
    return chosen


def _at_hand(who: Sheet, foes: Sequence[Sheet]) -> list[Sheet]:
    reach = ground.longest_walk(who) + ground.REACH
    return [foe for foe in foes if ground.gap(who, foe) <= reach]


def candidates(content: Content, actor: Actor[Sheet]) -> list[Attack]:
    """The attacks on all the dice that are left, of which one will be the best."""
    world, who = actor.world, actor.who
    found = []
    for attacker in attackers(world, who):
        found += candidates_for(content, world, who, attacker, actor.turn.actions)
    return found


def candidates_for(
    content: Content, world: World[Sheet], who: Sheet, attacker: Sheet, dice: int
) -> list[Attack]:
    """Each weapon of a fighter, or of their monster, against the weakest of a few kinds of foe."""
    open_to_attack = _open_to_attack(world, who)
    foes = _quarry(who, open_to_attack)
    to_shoot = to_strike = foes
    if len(foes) > 1:
        # Nobody runs who need not.
        near = _at_hand(attacker, foes) or [ground.nearest(attacker, foes)]
        to_shoot = distinct(foes)[:_KINDS_WEIGHED]
        to_strike = distinct(near)[:_KINDS_WEIGHED]
    others = sorted(open_to_attack, key=lambda foe: foe.hp)
    found = []
    for weapon in equipment.weapons(content, attacker):
        for foe in to_shoot if weapon.ranged else to_strike:
            if attack := line_up(content, world, attacker, weapon, foe, dice=dice, others=others):
                found.append(attack)
    return found
