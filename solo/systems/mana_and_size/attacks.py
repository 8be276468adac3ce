"""An attack, with a weapon or a spell: one roll, which each target's own defence judges."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.events import Headline, headline
from solo.model.grades import Grade
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.rulebook import health, sides
from solo.systems.mana_and_size import harm, magic, rolls
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.numbers import Means
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.targets import Target
from solo.text.english import listed


class Attack(Struct, frozen=True):
    """A weapon or a spell, and its targets. Nothing changes until it is played."""

    who: Sheet
    means: Means
    targets: Sequence[Target]

    @property
    def mana_needed(self) -> int:
        level = self.means.level
        return magic.needed(self.who, level) if level else 0

    def trial(self) -> Trial:
        """The roll to hit any target at all."""
        easiest = rolls.easiest([target.roll(self.who, self.means) for target in self.targets])
        return trial(rolls.attack, easiest, self.means.naturals)

    def play(self) -> Play[None]:
        who, means = self.who, self.means
        if who.is_hero and not means.grand:
            who.aim = self.targets[0].who.id
        if means.level:
            yield from magic.pay(who, means.level)
        each = [(target.who, target.roll(who, means)) for target in self.targets]
        grades = yield from rolls.against_each(rolls.attack, each, means.naturals)
        graded = zip(self.targets, grades, strict=True)
        hits = [(target, grade) for target, grade in graded if grade.passed]
        yield self._headline(grades, [target for target, _ in hits])
        for target, grade in hits:
            yield from self._hit(target, means.multiplier if grade is Grade.CRITICAL else 1)
        # A botch is in the dice alone, so it is one against every target.
        who.end_action(grades[0])

    def _hit(self, target: Target, multiplier: int) -> Play[None]:
        sides.landed(self.who, target.who)
        dealt = target.protection.damage(self.means, multiplier)
        is_knocked_down = target.is_knocked_down_by(dealt)
        working = harm.working(self.means.damage, multiplier, target.protection.armour)
        yield from health.wound(target.who, dealt, working, self.who)
        if is_knocked_down:
            yield from harm.knock_down(target.who)

    def _headline(self, grades: Sequence[Grade], hit: Sequence[Target]) -> Headline:
        means = self.means
        if Grade.FUMBLE in grades:
            return rolls.botch(self.who, means.name if means.level else "the attack")
        whom = listed([format(target.who) for target in hit or self.targets])
        if not means.level:
            words = "{0} {0:hit/hits} {1}" if hit else "{0} {0:miss/misses} {1}"
        else:
            words = "{0:'s} {2} hits {1}" if hit else "{0:'s} {2} misses {1}"
        if hit and len(hit) < len(self.targets):
            words += ", but nobody else"
        words += ". Critical!" if Grade.CRITICAL in grades else "."
        return headline(words, self.who, whom, means.name)


def line_up(fighter: Fighter, means: Means, foe: Sheet) -> Attack:
    return Attack(fighter.who, means, [fighter.target(foe)])


def each_attack(fighter: Fighter, means: Means, foes: Sequence[Sheet]) -> list[Attack]:
    """An attack on each of the foes, or one on them all with a grand spell."""
    if means.grand:
        return [Attack(fighter.who, means, [fighter.target(foe) for foe in foes])]
    return [line_up(fighter, means, foe) for foe in foes]
