"""What the hero can do in place of a plain attack: trip, disarm, feint or guard."""

from abc import abstractmethod
from typing import ClassVar

from msgspec import Struct

from solo.model.events import headline
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Offer, Roll, terms, total
from solo.model.situation import Lasting
from solo.model.world import World
from solo.rulebook import conditions
from solo.rulebook.combat import Actor
from solo.systems.twelve_phases import attacks, blows, equipment, harm, phases, rolls
from solo.systems.twelve_phases.attacks import Attack
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.creatures import HUMANOID
from solo.systems.twelve_phases.numbers import numbers_of
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import Ability
from solo.systems.twelve_phases.wielding import Wielded

_MANY_LEGS = 4
"""What more than two legs add against being tripped."""
_IMPROVED = 4
"""What the feat for a trip or a disarm adds to it."""


class Manoeuvre(Struct, frozen=True):
    """A roll against a foe's own, which does no damage. Nothing changes until it is played."""

    name: ClassVar[str]

    content: Content
    world: World[Sheet]
    who: Sheet
    target: Sheet

    @property
    def taking(self) -> int | None:
        """The number that is taken in place of the roll."""
        return None

    @abstractmethod
    def _roll(self) -> Roll: ...

    @abstractmethod
    def _resistance(self) -> Roll: ...

    @abstractmethod
    def _succeed(self) -> Play[None]: ...

    def trial(self) -> Trial:
        return trial(rolls.opposed, self._roll(), self._resistance(), self.taking)

    def play(self) -> Play[None]:
        who, target = self.who, self.target
        who.engage(target)
        result = yield from self.trial().play()
        assert isinstance(result, rolls.Result)
        if result.grade.passed:
            yield from self._succeed()
        elif result.mishap:
            yield headline("{0} {0:fumble/fumbles}.", who)
            held = equipment.in_hand(self.content, who)
            yield from harm.suffer_fumble(self.content, self.world, who, result.mishap, weapon=held)
        else:
            yield headline("{0} {0:fail/fails} to {1} {2}.", who, self.name, target)


class Trip(Manoeuvre, frozen=True):
    """Strength against the better of Strength and Dexterity."""

    name = "trip"

    def _roll(self) -> Roll:
        who = self.who
        added = numbers_of(self.content, who).check_terms("str")
        added += terms(("feat", _IMPROVED if who.has("improved trip") else 0))
        added += conditions.attack_terms(who, self.target, rolls.STEP)
        return Roll(rolls.D20, f"Strength to trip {self.target}", who.roller, added)

    def _resistance(self) -> Roll:
        foe = self.target
        ability: Ability = "dex" if foe.modifier("dex") > foe.modifier("str") else "str"
        added = numbers_of(self.content, foe).check_terms(ability)
        added += terms(("legs", _MANY_LEGS if foe.legs > 2 else 0))
        added += conditions.own_terms(foe, rolls.STEP)
        return Roll(rolls.D20, "footing", foe.roller, added)

    def _succeed(self) -> Play[None]:
        who, foe = self.who, self.target
        # Off balance, getting up is all that the next action can do.
        foe.in_fight.prone = foe.in_fight.off_balance = True
        yield headline("{0} {0:trip/trips} {1}.", who, foe)
        yield from conditions.lose_move(foe)
        if who.has("improved trip"):
            wielded = _in_melee(self.content, who, numbers_of(self.content, who).in_hand)
            attack = attacks.line_up(self.content, self.world, who, wielded, foe)
            yield from blows.play(attack.surely())


class Disarm(Manoeuvre, frozen=True):
    """An attack roll against the foe's own."""

    name = "disarm"

    wielded: Wielded
    held: Wielded
    """The foe's weapon."""

    @property
    def taking(self) -> int | None:
        # Against another roll, a 10 is no surer than the die, but a focus feat's number is.
        number = self.wielded.number_to_take
        return number if number and number > 10 else None

    def _roll(self) -> Roll:
        who, wielded = self.who, self.wielded
        added = wielded.to_hit + attacks.circumstances(self.world, who, self.target)
        added += terms(("feat", _IMPROVED if who.has("improved disarm") else 0))
        number = wielded.number_to_take
        offers = (Offer(number, str(number + total(added))),) if number else ()
        why = f"{wielded.weapon.name} to disarm {self.target}"
        return Roll(rolls.D20, why, who.roller, added, offers=offers)

    def _resistance(self) -> Roll:
        added = self.held.to_hit + conditions.own_terms(self.target, rolls.STEP)
        return Roll(rolls.D20, "grip", self.target.roller, added)

    def _succeed(self) -> Play[None]:
        yield headline("{0} {0:disarm/disarms} {1}.", self.who, self.target)
        yield from harm.drop(self.target, self.held.weapon)
        yield from conditions.lose_move(self.target)


class Feint(Manoeuvre, frozen=True):
    """Bluff against Sense motive. It takes the move, and leaves the attack."""

    name = "feint"

    @property
    def taking(self) -> int | None:
        # One who takes 10 cannot fumble, which matters in what is tried before every blow.
        return 10 if self.who.ranks.get("bluff") else None

    def _roll(self) -> Roll:
        who, foe = self.who, self.target
        added = numbers_of(self.content, who).check_terms("bluff")
        # Levels bring no ranks here, so Bluff alone would soon fall behind any foe's base attack.
        added += terms(("base", who.base_attack)) + conditions.own_terms(who, rolls.STEP)
        if foe.scores["int"] <= 2:
            added += terms(("a beast", -8))
        elif foe.creature_type not in ("", HUMANOID):
            added += terms(("no humanoid", -4))
        return Roll(rolls.D20, f"Bluff to fool {foe}", who.roller, added)

    def _resistance(self) -> Roll:
        foe = self.target
        added = numbers_of(self.content, foe).check_terms("sense motive")
        added += terms(("base", foe.base_attack)) + conditions.own_terms(foe, rolls.STEP)
        return Roll(rolls.D20, "Sense motive", foe.roller, added)

    def play(self) -> Play[None]:
        self.who.in_fight.moved = True
        return super().play()

    def _succeed(self) -> Play[None]:
        self.who.in_fight.feinted = self.target.id
        yield headline("{0} {0:fool/fools} {1}.", self.who, self.target)


def in_place_of(attack: Attack) -> list[Trip | Disarm]:
    """A trip if the target has feet to lose, and a disarm if it holds a weapon."""
    content, world, who, foe = attack.content, attack.world, attack.attacker, attack.target
    found: list[Trip | Disarm] = []
    if foe.legs and not foe.in_fight.prone:
        found.append(Trip(content, world, who, foe))
    held = numbers_of(content, foe).in_hand
    if not held.weapon.unarmed:
        wielded = _in_melee(content, who, attack.wielded)
        found.append(Disarm(content, world, who, foe, wielded, held))
    return found


def feint_before(attack: Attack) -> Feint | None:
    who = attack.attacker
    if not who.has("improved feint") or attack.weapon.ranged:
        return None
    if who.in_fight.moved or who.rage_bonus:
        return None
    return Feint(attack.content, attack.world, who, attack.target)


def _in_melee(content: Content, who: Sheet, wielded: Wielded) -> Wielded:
    """An archer uses a bare hand."""
    return numbers_of(content, who).fists if wielded.weapon.ranged else wielded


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
