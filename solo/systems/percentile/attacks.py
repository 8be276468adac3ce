"""An attack: its weapon, its stance, its roll and its damage. And aiming, which prepares one."""

from collections.abc import Mapping

from msgspec import Struct

from solo.model.events import headline
from solo.model.grades import Outcome
from solo.model.odds import Trial, foregone
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.rulebook import conditions, sides
from solo.systems.percentile import harm, hunger, rolls
from solo.systems.percentile.gear import Weapon
from solo.systems.percentile.numbers import Means, Numbers
from solo.systems.percentile.sheet import Sheet, Stance
from solo.systems.percentile.skills import STEP

STANCE_MODIFIERS: Mapping[str, int] = {Stance.PLAIN: 0, Stance.ALL_OUT: 20, Stance.GUARDED: -10}
"""What a stance adds to the attack, and to attacks on the attacker until their next turn."""
_NAMES = {
    Stance.PLAIN: "attack",
    Stance.ALL_OUT: "all-out attack",
    Stance.GUARDED: "guarded attack",
}
AIM = Term("aim", 30)

_OPENINGS = {
    Stance.PLAIN: "{0}",
    Stance.ALL_OUT: "{0} {0:go/goes} all out, and",
    Stance.GUARDED: "{0} {0:strike/strikes} warily, and",
}


class Attack(Struct, frozen=True):
    """An attack as things stand now. Nothing changes until it is played."""

    who: Sheet
    means: Means
    victim: Sheet
    modifiers: tuple[Term, ...]
    """What the victim's state and the attacker's aim add."""
    target: int
    """That of the means with the modifiers, before the attacker's stance."""
    soak: int

    @property
    def weapon(self) -> Weapon:
        return self.means.weapon

    def trial(self, stance: Stance = Stance.PLAIN) -> Trial:
        if settled := self._settled(stance):
            return foregone(settled)
        return rolls.trial(rolls.to_hit, self._roll(stance))

    def wounds_range(self, stance: Stance = Stance.PLAIN) -> tuple[int, int]:
        """The least and the most that a hit could do."""
        best, worst = rolls.best_and_worst(self.target + STANCE_MODIFIERS[stance])
        least = harm.wounds_from_hit(self.means.power, max(0, worst.margin), self.soak)
        most = harm.wounds_from_hit(self.means.power, max(0, best.margin), self.soak)
        return least, most

    def play(self, stance: Stance) -> Play[None]:
        who, victim, opening = self.who, self.victim, _OPENINGS[stance]
        who.in_fight.stance = stance.value
        who.in_fight.aiming = False
        who.in_fight.opponent = victim.id
        outcome = yield from self.trial(stance).play()
        if not outcome.grade.passed:
            why = ", as any throw would" if self._settled(stance) else ""
            yield headline(opening + " {0:miss/misses} {1}{2}.", who, victim, why)
            return
        yield headline(opening + " {0:hit/hits} {1}.", who, victim)
        sides.landed(who, victim)
        yield from harm.take_hit(victim, self.means.damage, outcome.margin, self.soak, by=who)
        if not victim.hp and hunger.raging(who):
            yield from hunger.devour(who, victim)

    def _settled(self, stance: Stance) -> Outcome | None:
        """How the attack ends, if every throw would leave the victim the same."""
        best, worst = rolls.best_and_worst(self.target + STANCE_MODIFIERS[stance])
        if not best.grade.passed:
            return best
        if not worst.grade.passed:
            return None
        least, most = self.wounds_range(stance)
        return worst if least >= min(most, self.victim.hp) else None

    def _roll(self, stance: Stance) -> Roll:
        target = self.means.terms + self.modifiers
        if modifier := STANCE_MODIFIERS[stance]:
            target += (Term(stance.value, modifier),)
        return rolls.roll_under(self.who, target, f"{_NAMES[stance]} on {self.victim}")


def line_up(who: Sheet, numbers: Numbers, victim: Sheet, soak: int) -> list[Attack]:
    """An attack with each of the weapons."""
    modifiers = _modifiers(who, victim)
    bonus = total(modifiers)
    return [
        Attack(who, means, victim, modifiers, means.target + bonus, soak)
        for means in numbers.weapons
    ]


def _modifiers(who: Sheet, victim: Sheet) -> tuple[Term, ...]:
    modifiers = conditions.target_terms(victim, STEP)
    if opening := STANCE_MODIFIERS[victim.in_fight.stance]:
        modifiers = (Term(f"target {victim.in_fight.stance}", opening), *modifiers)
    return (*modifiers, AIM) if who.in_fight.aiming else modifiers


def take_aim(who: Sheet) -> Play[None]:
    who.in_fight.aiming = True
    yield headline("{0} {0:take aim/looks for an opening}.", who)
