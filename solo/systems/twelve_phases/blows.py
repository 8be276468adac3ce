"""Making an attack, and what comes of it: damage, wounds and fumbles."""

from solo.model.events import Lesson, note, verdict
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.menus import decide
from solo.systems.twelve_phases import phases, strikes
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.rolls import D20, Result
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.strikes import Strike
from solo.systems.twelve_phases.tables import (
    LOCATIONS,
    WOUNDS,
    Critical,
    Fumble,
    Hindrance,
    row,
)
from solo.text.english import capitalised

_WOUND_LESSON = Lesson("A wound hinders until the next rest, however many hit points are healed.")
_WORTH = {Hindrance.ACTION: 3, Hindrance.SPEED: 4, Hindrance.ATTACK: 2, Hindrance.ARMOUR_CLASS: 1}


def attack(kit: Kit, world: World[Sheet], strike: Strike) -> Play[None]:
    who, target = strike.who, strike.target
    attempt = strikes.attack_trial(world, strike)
    who.bout.wielding, who.bout.dodging = strike.weapon.name, target.id
    if strikes.dodges(world, target, who):
        target.bout.dodging = who.id
    if strike.smite:
        who.use("smite")
    result = yield from attempt.play()
    assert isinstance(result, Result)
    if result.fumble:
        yield from fumble(kit, world, who, strike.weapon, result.fumble)
    elif result.grade.passed:
        yield from _hit(kit, world, strike, result.critical)


def _hit(kit: Kit, world: World[Sheet], strike: Strike, critical: Critical | None) -> Play[None]:
    who, target = strike.who, strike.target
    damage = yield from strikes.damage(kit, strike).roll("damage", who.roller)
    working = str(damage)
    if critical and critical.halves > 2:
        damage = damage * critical.halves // 2
        working += f" x {critical.halves / 2:g}"
    if dice := strikes.sneak_attack(world, strike):
        extra = yield Roll(dice, "sneak attack", who.roller)
        damage += extra
        working += f" + sneak attack {extra}"
    yield from health.wound(target, damage, "" if working.isdigit() else working)
    if critical and critical.wounds and target.hp:
        yield from _wound(target, (yield from _location(who)))


def _location(attacker: Sheet) -> Play[str]:
    face = yield Roll(D20, "wound location", attacker.roller, better="unknown")
    if face < 20:
        return row(WOUNDS, face)
    yield verdict("Roll again, and move it by one.")
    face = yield Roll(D20, "second wound location", attacker.roller, better="unknown")
    options = []
    for name in dict.fromkeys(row(WOUNDS, n) for n in (face - 1, face + 1) if 1 <= n <= 19):
        hindrance = LOCATIONS[name].hindrance
        options.append(
            Option(name, capitalised(name), detail=hindrance.value, worth=_WORTH[hindrance])
        )
    return (yield from decide(attacker, "Where does it land?", options)).key


def _wound(who: Sheet, location: str) -> Play[None]:
    hindrance = LOCATIONS[location].hindrance
    if location not in who.wounds:
        who.wounds.append(location)
    who.bout.dazed |= hindrance is Hindrance.ACTION
    words = "{0} {0:are/is} wounded in the {1}: {2}."
    yield note(words, who, location, hindrance.value, style=health.tone(who))
    if hindrance is not Hindrance.ACTION:
        yield _WOUND_LESSON


def fumble(kit: Kit, world: World[Sheet], who: Sheet, weapon: Weapon, kind: Fumble) -> Play[None]:
    """What a row of the fumble table does in a fight."""
    assert world.fight
    bout, style = who.bout, health.tone(who)
    if kind is Fumble.WORST or (kind is Fumble.CRITICAL and weapon.unarmed):
        bout.prone = True
        yield note("{0} {0:fall/falls} prone.", who, style=style)
    if kind in (Fumble.WORST, Fumble.CRITICAL) and not weapon.unarmed:
        bout.dropped.append(weapon.name)
        yield note("{0} {0:drop/drops} the {1}.", who, weapon.name, style=style)
    if kind is Fumble.WORST:
        harm = yield from strikes.weapon_damage(kit, who, weapon).roll("stray blow", who.roller)
        yield from health.wound(who, harm)
    elif kind is Fumble.MINOR:
        phases.delay(world, world.fight, who)
        yield note("{0:'s} next action comes a phase late.", who, style=style)
    elif kind is Fumble.ROUND_LOST:
        bout.recovering_until = phases.now(world.fight) + phases.ROUND
        yield note("{0} can only move for twelve phases.", who, style=style)
    elif kind is Fumble.OFF_BALANCE:
        bout.off_balance = True
        yield note("{0} can move or act next time, but not both.", who, style=style)
