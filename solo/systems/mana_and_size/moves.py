"""What a fighter can do to somebody: strike with a weapon, harm with a spell, or heal."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model import narration
from solo.model.events import Lesson, Note, note
from solo.model.odds import Grade, Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term, total
from solo.rulebook import health
from solo.systems.mana_and_size import magic, rolls
from solo.systems.mana_and_size.arts import Level
from solo.systems.mana_and_size.gear import UNARMED, Gear, Weapon
from solo.systems.mana_and_size.rolls import TWO_D10, Naturals
from solo.systems.mana_and_size.sheet import Sheet
from solo.text.names import key

_KNOCKDOWN = Lesson(
    "A hit of more than Strength + 5 knocks its target down: -2 to defence, and a turn to rise."
)


class Move(Struct, frozen=True):
    gear: Gear
    who: Sheet
    name: str
    terms: tuple[Term, ...]
    power: tuple[Term, ...]
    """The damage or the healing, as a sum."""
    naturals: Naturals
    multiplier: int = 2
    level: Level | None = None
    """None for a weapon."""
    heals: bool = False

    @property
    def key(self) -> str:
        verb = "heal" if self.heals else "cast" if self.level else "attack"
        return f"{verb} {key(self.name)}"

    @property
    def sweeps(self) -> bool:
        return self.level is not None and self.level.grand

    @property
    def affordable(self) -> bool:
        return self.level is None or magic.needed(self.who, self.level) <= self.who.mana

    def difficulty(self, target: Sheet) -> int:
        if self.level is None:
            return self.gear.defence(target)
        if self.heals:
            return self.level.difficulty
        return max(self.level.difficulty, self.gear.defence(target))

    def trial(self, difficulty: int) -> Trial:
        why = f"{self.name} {'spell' if self.level else 'attack'}"
        if self.name == UNARMED.name and "damage" in self.who.stated:
            why = "attack"  # It has teeth or claws, so it is hardly unarmed.
        roll = Roll(TWO_D10, why, self.who.roller, self.terms, difficulty, naturals=True)
        return trial(rolls.check if self.heals else rolls.attack, roll, self.naturals)

    def amount(self, target: Sheet, grade: Grade) -> int:
        """Double first, then take off armour, to no less than 1."""
        amount = total(self.power) * (self.multiplier if grade is Grade.CRITICAL else 1)
        return amount if self.heals else max(1, amount - self.gear.armour(target).value)

    def make(self, targets: Sequence[Sheet]) -> Play[Grade]:
        """One roll, which each target's own difficulty then judges."""
        who = self.who
        if not who.is_hero:
            yield self._announcement(targets[0])
        if self.level:
            yield from magic.pay(who, self.level)
        difficulties = [self.difficulty(target) for target in targets]
        easiest = min(difficulties)
        outcome = yield from self.trial(easiest).play()
        natural = easiest + outcome.margin - total(self.terms)
        for target, difficulty in zip(targets, difficulties, strict=True):
            grade = self.naturals.grade(natural, easiest + outcome.margin - difficulty)
            if grade.passed and self.heals:
                yield from health.heal(target, self.amount(target, grade))
            elif grade.passed:
                yield from self._hit(target, grade)
            elif outcome.grade.passed:
                yield note("It falls short of {0:'s} defence of {1}.", target, difficulty)
        return outcome.grade

    def _announcement(self, target: Sheet) -> Note:
        if self.heals:
            return note("{0} works a healing.", self.who)
        if self.sweeps:
            return note("{0} turns on every foe at once.", self.who)
        return note("{0} goes for {1}.", self.who, target)

    def _hit(self, target: Sheet, grade: Grade) -> Play[None]:
        damage = self.amount(target, grade)
        yield from health.wound(target, damage, self._working(target, grade))
        if target.hp and damage > target.knockdown and not target.down:
            target.down, target.prepared = True, False
            yield note("{0} {0:are/is} knocked down.", target, style=health.tone(target))
            yield _KNOCKDOWN

    def _working(self, target: Sheet, grade: Grade) -> str:
        """The sum behind a hit's damage, unless it is a single number."""
        first, *rest = self.power
        steps = [f"{first.label} {first.value}{narration.added(rest)}"]
        multiplier = self.multiplier if grade is Grade.CRITICAL else 1
        if multiplier > 1:
            steps.append("doubled" if multiplier == 2 else f"times {multiplier}")
        armour = self.gear.armour(target)
        if armour.value:
            steps.append(f"less {armour.label} {armour.value}")
        if total(self.power) * multiplier - armour.value < 1:
            steps.append("at least 1")
        return ", ".join(steps) if rest or steps[1:] else ""


def strike(gear: Gear, who: Sheet, weapon: Weapon, modifiers: tuple[Term, ...] = ()) -> Move:
    terms = gear.terms(who, "agility", weapon.skill)
    if weapon.attack:
        terms += (Term(weapon.name, weapon.attack),)
    if "attack" in who.stated:
        terms = (Term("attack", who.stated["attack"]),)
    power = who.stat_terms("strength")
    if weapon is not UNARMED:
        power = (Term(weapon.name, weapon.damage), *power)
    if "damage" in who.stated:
        power = (Term("damage", who.stated["damage"]),)
    return Move(
        gear, who, weapon.name, terms + modifiers, power, weapon.naturals, weapon.multiplier
    )


def spell(
    gear: Gear,
    who: Sheet,
    art: str,
    level: Level,
    modifiers: tuple[Term, ...] = (),
    heals: bool = False,
) -> Move:
    name = f"{level.name} {art}"
    terms, power = gear.terms(who, "drive", art) + modifiers, (Term(name, level.power),)
    return Move(gear, who, name, terms, power, magic.naturals(level), level=level, heals=heals)
