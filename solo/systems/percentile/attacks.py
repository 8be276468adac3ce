"""One attack: its roll, its damage, and how good a move it is."""

from functools import lru_cache

from msgspec import Struct

from solo.model import narration
from solo.model.events import Lesson, verdict
from solo.model.odds import Outcome
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.rulebook import health
from solo.rulebook.verdicts import MISS
from solo.systems.percentile.gear import Gear, Weapon
from solo.systems.percentile.rolls import D100, Task, judge
from solo.systems.percentile.sheet import Sheet
from solo.text.english import counted


class Stance(Struct, frozen=True):
    noun: str
    shift: int
    """Added to the attack, and to attacks on the attacker until their next turn."""


PLAIN = "attack"
STANCES = {
    PLAIN: Stance("attack", 0),
    "all out": Stance("all-out attack", 20),
    "guarded": Stance("guarded attack", -10),
}
AIM = Term("aim", 30)

_SOAK_LESSON = Lesson("Soak is Toughness bonus and armour. A hit always does at least 1.")


def strike(roll: Roll) -> Play[Outcome]:
    outcome = judge((yield roll), roll.bonus)
    yield verdict("Hit, {}.", counted(outcome.margin, "degree")) if outcome.grade.passed else MISS
    return outcome


def damage(before_degrees: int, degrees: int) -> int:
    return max(1, before_degrees + degrees)


@lru_cache(maxsize=4096)
def mean_damage(target: int, before_degrees: int) -> float:
    outcomes = [judge(thrown, target) for thrown in D100.totals]
    hits = [damage(before_degrees, one.margin) for one in outcomes if one.grade.passed]
    return sum(hits) / D100.sides


class Attack(Struct, frozen=True):
    """A fighter, a weapon and a victim, as they stand now. The stance is still to be chosen."""

    who: Sheet
    weapon: Weapon
    victim: Sheet
    terms: tuple[Term, ...]
    """The target of a plain attack."""
    force: tuple[Term, ...]
    """The damage before degrees and soak."""
    soak: int

    def roll(self, stance: str) -> Roll:
        kind = STANCES[stance]
        terms = (*self.terms, Term(stance, kind.shift)) if kind.shift else self.terms
        why = f"{kind.noun} on {self.victim}"
        return Roll(D100, why, self.who.roller, terms, under=True, better="low")

    def mean_damage(self, shift: int = 0) -> float:
        return mean_damage(total(self.terms) + shift, total(self.force) - self.soak)

    def make(self, stance: str) -> Play[None]:
        bearing = self.who.bearing
        bearing.stance, bearing.aiming, bearing.quarry = stance, False, self.victim.id
        outcome = yield from strike(self.roll(stance))
        if not outcome.grade.passed:
            return
        parts = (*self.force, Term("degrees", outcome.margin), Term("soak", -self.soak))
        working = narration.added([part for part in parts if part.value] or parts[:1])
        working = working.removeprefix(" +").strip() + (", at least 1" if total(parts) < 1 else "")
        dealt = damage(total(self.force) - self.soak, outcome.margin)
        yield from health.wound(self.victim, dealt, working)
        yield _SOAK_LESSON


def force(who: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    own = Term(weapon.name, weapon.damage)
    return (own,) if weapon.ranged else (own, Term("Strength bonus", who.bonus("strength")))


def task(weapon: Weapon, modifiers: tuple[Term, ...] = ()) -> Task:
    own = Term(weapon.name, weapon.attack)
    return Task(*weapon.tested, (own, *modifiers), (weapon.kind, weapon.name.lower()))


def line_up(
    who: Sheet, weapon: Weapon, victim: Sheet, gear: Gear, modifiers: tuple[Term, ...]
) -> Attack:
    stance = victim.bearing.stance
    extra = [Term(f"target {stance}", STANCES[stance].shift), *[AIM] * who.bearing.aiming]
    terms = task(weapon, modifiers).roll(who, gear, *extra, why=PLAIN).terms
    return Attack(who, weapon, victim, terms, force(who, weapon), gear.soak(victim))
