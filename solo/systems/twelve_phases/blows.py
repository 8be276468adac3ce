"""Making an attack that has been lined up: its rolls, what a hit does, and what follows it."""

from msgspec.structs import replace

from solo.model.events import headline, upshot
from solo.model.odds import staked, trial
from solo.model.play import Play
from solo.rulebook import conditions, health, sides
from solo.rulebook.tactics import standing_foes
from solo.systems.twelve_phases import harm, rolls, volleys
from solo.systems.twelve_phases.attacks import Attack, dodges
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.tables import Critical
from solo.systems.twelve_phases.volleys import Strike

_CRIPPLING = 2
"""The Strength that a crippling strike takes."""


def play(first: Attack) -> Play[None]:
    """Make an attack, and then the rest of its volley and any cleave."""
    attacker, weapon, volley = first.attacker, first.weapon, first.volley
    state = attacker.in_fight
    state.wielding = weapon.name
    state.defensive, state.expertise = first.defensive, first.expertise
    state.two_weapons = volley is not None and volley.name == volleys.TWO_WEAPONS
    further = list(volley.further) if volley else []
    may_cleave = attacker.has("cleave") and not weapon.ranged
    attack = first
    while (yield from _make(attack)):
        if may_cleave and attack.target.hp == 0:
            may_cleave = attacker.has("great cleave")
            further.insert(0, Strike(weapon, volley.penalty if volley else 0))
        if not further or (target := _next_target(attack)) is None:
            return
        attack = first.follow_up(further.pop(0), target)


def _next_target(last: Attack) -> Sheet | None:
    if last.target.hp:
        return last.target
    if last.target.is_hero:
        return None
    standing = standing_foes(last.world, last.attacker)
    return min(standing, key=lambda foe: foe.hp, default=None)


def _make(attack: Attack) -> Play[bool]:
    """One roll and what comes of it. False for a fumble, which ends the action."""
    world, attacker, target = attack.world, attack.attacker, attack.target
    attacker.engage(target)
    if dodges(world, target, attacker):
        target.in_fight.dodging = attacker.id
    if attack.smite:
        attacker.use("smite")
    if attack.stunning:
        attacker.use("stunning fist")
    result = yield from _roll_to_hit(attack)
    if result.mishap:
        yield headline("{0} {0:fumble/fumbles}.", attacker)
        yield from harm.suffer_fumble(
            attack.content, world, attacker, result.mishap, weapon=attack.weapon
        )
        return False
    if not result.grade.passed:
        yield headline("{0} {0:miss/misses} {1}.", attacker, target)
    elif world.fight and _is_deflected(attack, world.fight.round):
        target.in_fight.deflected_in = world.fight.round
        yield headline("{0} {0:knock/knocks} {1:'s} shot aside.", target, attacker)
    else:
        yield from _hit(attack, result.critical)
    attacker.in_fight.feinted = ""
    return True


def _roll_to_hit(attack: Attack) -> Play[rolls.Result]:
    """Only the first roll has a stake, since the tables that follow do not decide the hit."""
    roll, threat = attack.roll(), attack.threat()
    if attack.taking:
        return (yield from rolls.attack(roll, threat, attack.taking))
    asked = staked(roll, {attack.target.name: trial(rolls.attack, roll, threat, None)})
    if attack.attacker.is_hero:
        asked = replace(asked, then=attack.blow().sequel(attack.target))
    answer = yield from asked.throw_or_take()
    return (yield from rolls.graded_attack(roll, threat, answer))


def _is_deflected(attack: Attack, this_round: int) -> bool:
    """Whether the target knocks a shot aside, as a monk may once in a round."""
    target = attack.target
    if not (attack.weapon.ranged and target.has_feature("deflect arrows")):
        return False
    return target.in_fight.deflected_in != this_round and not target.situation.has("stunned")


def _hit(attack: Attack, critical: Critical | None) -> Play[None]:
    attacker, target = attack.attacker, attack.target
    blow = attack.blow()
    words = "{0} {0:hit/hits} {1}."
    if attack.taking and not attacker.is_hero:
        words = "{0} takes {2} and hits {1}."
    if critical and critical.multiplier > 1:
        blow = replace(blow, multiplier=critical.multiplier)
        words = "{0} {0:hit/hits} {1}: a critical!"
    damage, working = yield from blow.roll(attacker, target)
    location = None
    if critical and critical.wounds and damage < target.hp:
        location = yield from harm.wound_location(attacker)
    yield headline(words, attacker, target, attack.taking)
    yield from health.wound(target, damage, working, by=attacker)
    sides.landed(attacker, target)
    if location:
        yield from harm.suffer_wound(target, location)
    if target.hp == 0:
        return
    if blow.sneak_attack and attacker.has_feature("crippling strike"):
        target.in_fight.crippled += _CRIPPLING
        yield upshot("{0} {0:lose/loses} {1} Strength.", target, _CRIPPLING, style="good")
    if attack.stunning:
        saved = yield from rolls.save(attack.stun_save())
        if not saved.grade.passed:
            yield from conditions.inflict(attack.world, target, "stunned")
