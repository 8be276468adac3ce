"""What the hero can do in place of a plain attack: trip, disarm, feint or guard."""

from typing import Literal

from msgspec import Struct

from solo.model.events import headline
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Offer, Roll, terms, total
from solo.model.situation import Lasting
from solo.rulebook import conditions
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import attacks, equipment, harm, phases, rolls, totals
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.creatures import HUMANOID
from solo.systems.twelve_phases.gear import Weapon
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.tables import WOUND_WORTH, Fumble

_MANY_LEGS = 4
"""What more than two legs add against being tripped."""
_IMPROVED = 4
"""What the feat for a trip or a disarm adds to it."""


class Manoeuvre(Struct, frozen=True, kw_only=True):
    """A roll against a foe's own, which does no damage. Nothing changes until it is played."""

    name: Literal["trip", "disarm", "feint"]
    content: Content
    actor: Actor[Sheet]
    target: Sheet
    roll: Roll
    resistance: Roll
    taking: int | None = None

    def trial(self) -> Trial:
        return trial(rolls.opposed, self.roll, self.resistance, self.taking)

    def play(self) -> Play[None]:
        who, target = self.actor.who, self.target
        who.engage(target)
        if self.name == "feint":
            who.in_fight.moved = True
        result = yield from self.trial().play()
        assert isinstance(result, rolls.Result)
        if result.grade.passed:
            yield from self._succeed()
        elif result.fumble and result.fumble is not Fumble.SAVED:
            yield headline("{0} {0:fumble/fumbles}.", who)
            weapon = equipment.in_hand(self.content, who)
            yield from harm.suffer_fumble(
                self.content, self.actor.world, who, result.fumble, weapon=weapon
            )
        else:
            yield headline("{0} {0:fail/fails} to {1} {2}.", who, self.name, target)

    def _succeed(self) -> Play[None]:
        who, target = self.actor.who, self.target
        if self.name == "feint":
            who.in_fight.feinted = target.id
            yield headline("{0} {0:fool/fools} {1}.", who, target)
            return
        if self.name == "trip":
            # Off balance, getting up is all that the next action can do.
            target.in_fight.prone = target.in_fight.off_balance = True
            yield headline("{0} {0:trip/trips} {1}.", who, target)
        else:
            yield headline("{0} {0:disarm/disarms} {1}.", who, target)
            yield from harm.drop(target, equipment.in_hand(self.content, target))
        yield from conditions.lose_move(target)
        if self.name == "trip" and who.has("improved trip"):
            yield from self._strike_the_fallen()

    def _strike_the_fallen(self) -> Play[None]:
        who = self.actor.who
        weapon = equipment.in_hand(self.content, who)
        weapon = equipment.fists(who) if weapon.ranged else weapon
        attack = attacks.line_up(self.content, self.actor.world, who, weapon, self.target)
        yield from (attack.sure() or attack).play(WOUND_WORTH)


def trip(content: Content, actor: Actor[Sheet], target: Sheet) -> Manoeuvre | None:
    """Strength against the better of Strength and Dexterity, if the foe has feet to lose."""
    if target.in_fight.prone or not target.legs:
        return None
    who = actor.who
    added = totals.check_terms(content, who, "str")
    added += terms(("feat", _IMPROVED if who.has("improved trip") else 0))
    added += conditions.attack_terms(who, target, rolls.STEP)
    ability: Ability = "dex" if target.modifier("dex") > target.modifier("str") else "str"
    footing = totals.check_terms(content, target, ability)
    footing += terms(("legs", _MANY_LEGS if target.legs > 2 else 0))
    footing += conditions.own_terms(target, rolls.STEP)
    return Manoeuvre(
        name="trip",
        content=content,
        actor=actor,
        target=target,
        roll=Roll(rolls.D20, f"Strength to trip {target}", who.roller, added),
        resistance=Roll(rolls.D20, "footing", target.roller, footing),
    )


def disarm(content: Content, actor: Actor[Sheet], weapon: Weapon, foe: Sheet) -> Manoeuvre | None:
    """An attack roll against the foe's own, if they hold a weapon. An archer uses a bare hand."""
    held = equipment.in_hand(content, foe)
    if held.unarmed:
        return None
    who = actor.who
    if weapon.ranged:
        weapon = equipment.fists(who)
    added = attacks.line_up(content, actor.world, who, weapon, foe).plain_roll.terms
    added += terms(("feat", _IMPROVED if who.has("improved disarm") else 0))
    number = attacks.number_to_take(who, weapon)
    offers = (Offer(number, str(number + total(added))),) if number else ()
    grip = attacks.attack_terms(content, foe, held) + conditions.own_terms(foe, rolls.STEP)
    return Manoeuvre(
        name="disarm",
        content=content,
        actor=actor,
        target=foe,
        roll=Roll(rolls.D20, f"{weapon.name} to disarm {foe}", who.roller, added, offers=offers),
        resistance=Roll(rolls.D20, "grip", foe.roller, grip),
        # Against another roll, a 10 is no surer than the die, but a focus feat's number is.
        taking=number if number and number > 10 else None,
    )


def feint(content: Content, actor: Actor[Sheet], weapon: Weapon, foe: Sheet) -> Manoeuvre | None:
    """Bluff against Sense motive. It takes the move, and leaves the attack."""
    who = actor.who
    if not who.has("improved feint") or weapon.ranged or who.in_fight.moved or who.rage_bonus:
        return None
    # Levels bring no ranks here, so Bluff alone would soon fall behind any foe's base attack.
    added = totals.check_terms(content, who, "bluff") + terms(("base", who.base_attack))
    added += conditions.own_terms(who, rolls.STEP)
    if foe.scores["int"] <= 2:
        added += terms(("a beast", -8))
    elif foe.creature_type not in ("", HUMANOID):
        added += terms(("no humanoid", -4))
    wariness = totals.check_terms(content, foe, "sense motive") + terms(("base", foe.base_attack))
    wariness += conditions.own_terms(foe, rolls.STEP)
    # One who takes 10 cannot fumble, which matters in what is tried before every blow.
    is_practised = bool(who.ranks.get("bluff"))
    return Manoeuvre(
        name="feint",
        content=content,
        actor=actor,
        target=foe,
        roll=Roll(rolls.D20, f"Bluff to fool {foe}", who.roller, added),
        resistance=Roll(rolls.D20, "Sense motive", foe.roller, wariness),
        taking=10 if is_practised else None,
    )


def guard(actor: Actor[Sheet]) -> Play[None]:
    """Give up an action to be shielded until the next, which may be in the same round."""
    who = actor.who
    until = phases.next_action(actor.world, actor.fight, who)
    # The shared rule weighs two spells of a condition by their rounds, and would cut one short.
    shielded = who.situation.lasting("shielded")
    if shielded is None or shielded.until.round < until.round:
        conditions.lay(who, Lasting("shielded", "shielded", until))
    if who.is_hero:
        yield headline("You guard.")
