"""Damage, wounds and fumbles, and the rest that mends them."""

from fractions import Fraction

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import Lesson, headline, note, upshot, verdict
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel, total
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.amounts import Amount
from solo.rulebook.combat import Actor
from solo.rulebook.menus import decide
from solo.rulebook.system import Arguments
from solo.systems.twelve_phases import phases, wielding
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.rolls import D20
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.tables import WOUNDS, Fumble, Hindrance, Location, row
from solo.text.english import capitalised

_WOUND_LESSON = Lesson("A wound hinders until the next rest, however many hit points are healed.")
_WOUND_WORTH = {
    Hindrance.SPEED: 4,
    Hindrance.ACTION: 3,
    Hindrance.ATTACK: 2,
    Hindrance.ARMOUR_CLASS: 1,
}
"""For an attacker who may choose."""


class Blow(Struct, frozen=True):
    """The damage that a hit is about to do."""

    amount: Amount
    sneak_attack: Dice | None
    multiplier: Fraction | int = 1
    """A critical's, which leaves a sneak attack as it is."""
    reduction: int = 0
    """What the target's damage reduction takes off the whole."""

    @property
    def lowest(self) -> int:
        sneak = self.sneak_attack.totals[0] if self.sneak_attack else 0
        return max(0, int(self.amount.lowest * self.multiplier) + sneak - self.reduction)

    @property
    def mean(self) -> float:
        sneak = self.sneak_attack.mean if self.sneak_attack else 0
        mean = self.amount.mean * float(self.multiplier) + sneak
        # A blow that is stopped on average still gets through now and then.
        return max(mean / 10, mean - self.reduction)

    def in_one_throw(self) -> "Blow":
        """The same blow, with the sneak attack among the weapon's dice if that is the same sum."""
        own, sneak = self.amount.dice, self.sneak_attack
        if not (own and sneak) or own != Dice(own.count, sneak.sides):
            return self
        if self.multiplier > 1 or total(self.amount.terms) < 0:
            return self
        amount = Amount(Dice(own.count + sneak.count, own.sides), self.amount.terms)
        return Blow(amount, None, reduction=self.reduction)

    def sequel(self, target: Sheet) -> Sequel | None:
        """The dice to throw with the attack, unless any hit will put the target out."""
        dice = self.in_one_throw().amount.dice or self.sneak_attack
        return Sequel(dice, "damage") if dice and self.lowest < target.hp else None

    def roll(self, attacker: Sheet, target: Sheet) -> Play[tuple[int, str]]:
        """The damage, and its sum where no one roll shows that."""
        if self.lowest >= target.hp:
            return self.lowest, ""
        blow = self.in_one_throw()
        why = "damage" if blow is self else "damage and sneak attack"
        rolled = yield from blow.amount.roll(why, attacker.roller, is_sequel=True)
        damage = int(rolled * blow.multiplier)
        working = f" x {float(blow.multiplier):g}" if blow.multiplier > 1 else ""
        if blow.sneak_attack:
            extra = yield from Amount(blow.sneak_attack).roll(
                "sneak attack",
                attacker.roller,
                enough=target.hp + self.reduction - damage,
                is_sequel=blow.amount.dice is None,
            )
            damage += extra
            working += f" + sneak attack {extra}"
        if self.reduction:
            damage = max(0, damage - self.reduction)
            working += f" - damage reduction {self.reduction}"
        return damage, f"{rolled}{working}" if working else ""


def wound_location(attacker: Sheet) -> Play[Location]:
    """Roll for a wound. On a 20 the attacker has a choice."""
    face = yield from Roll(D20, "wound location", attacker.roller, better="unknown").throw()
    if face < 20:
        return row(WOUNDS, face)
    yield verdict("Roll again, and move it by one.")
    face = yield from Roll(D20, "second wound location", attacker.roller, better="unknown").throw()
    within_reach = [row(WOUNDS, moved) for moved in (face - 1, face + 1) if 1 <= moved <= 19]
    options = [
        Pick(
            location.name,
            capitalised(location.name),
            location,
            detail=location.hindrance.value,
            worth=_WOUND_WORTH[location.hindrance],
        )
        for location in dict.fromkeys(within_reach)
    ]
    chosen = yield from decide(attacker, "Where does it land?", options)
    return chosen.value


def suffer_wound(who: Sheet, location: Location) -> Play[None]:
    if location.name not in who.wounds:
        who.wounds.append(location.name)
    loses_action = location.hindrance is Hindrance.ACTION
    if loses_action:
        who.in_fight.dazed = True
    words = "{0} {0:are/is} wounded in the {1}: {2}."
    yield upshot(words, who, location.name, location.hindrance.value, style=health.tone(who))
    if not loses_action:
        yield _WOUND_LESSON


def suffer_fumble(
    content: Content, world: World[Sheet], who: Sheet, fumble: Fumble, *, weapon: Weapon
) -> Play[None]:
    """What a row of the fumble table does, which is nothing outside a fight."""
    fight = world.fight
    if fight is None:
        return
    style = health.tone(who)
    match fumble:
        case Fumble.WORST:
            yield from _fall(who)
            if not weapon.unarmed:
                yield from drop(who, weapon)
            stray = wielding.weapon_damage(content, who, weapon)
            damage = yield from stray.roll("stray blow", who.roller, enough=who.hp)
            yield from health.wound(who, damage)
        case Fumble.CRITICAL if weapon.unarmed:
            yield from _fall(who)
        case Fumble.CRITICAL:
            yield from drop(who, weapon)
        case Fumble.MINOR:
            phases.delay(world, fight, who)
            yield upshot("{0:'s} next action comes a phase late.", who, style=style)
        case Fumble.ROUND_LOST:
            who.in_fight.recovering_until = phases.now(fight) + phases.ROUND
            yield upshot("{0} can only move for twelve phases.", who, style=style)
        case Fumble.OFF_BALANCE:
            who.in_fight.off_balance = True
            yield upshot("{0} can move or act next time, but not both.", who, style=style)


def _fall(who: Sheet) -> Play[None]:
    who.in_fight.prone = True
    yield upshot("{0} {0:fall/falls} prone.", who, style=health.tone(who))


def drop(who: Sheet, weapon: Weapon) -> Play[None]:
    who.in_fight.dropped.append(weapon.name)
    yield upshot("{0} {0:drop/drops} the {1}.", who, weapon.name, style=health.tone(who))


def is_recovering(actor: Actor[Sheet]) -> bool:
    """Whether a fumble has left a fighter able only to move."""
    until = actor.who.in_fight.recovering_until
    return until > 0 and phases.now(actor.fight) <= until


def recover(actor: Actor[Sheet]) -> Play[None]:
    if actor.who.is_hero:
        yield note("You spend phase {} recovering.", actor.turn.phase)


def pick_up(who: Sheet, weapon_name: str) -> Play[None]:
    who.in_fight.dropped.remove(weapon_name)
    who.in_fight.wielding = weapon_name
    yield headline("{0} {0:pick/picks} up the {1}.", who, weapon_name)


def refresh(who: Sheet) -> None:
    who.hp = who.max_hp
    who.wounds = []
    who.powers_used = {}
    who.spells_cast = {}


def rest(world: World[Sheet], _given: Arguments[Sheet]) -> Play[None]:
    for who in world.party:
        if who.hp < who.max_hp or who.wounds or who.powers_used or who.spells_cast:
            refresh(who)
            yield note("{0} {0:are/is} fully rested: {1}/{1}.", who, who.hp, style="good")
