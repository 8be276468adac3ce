"""An attack, from the step that brings it in reach to the damage that it does."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from solo.model.events import note, verdict
from solo.model.odds import Grade, Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook import health
from solo.systems.action_dice import defence, ground, harm, magic, rolls
from solo.systems.action_dice.arms import Weapon
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.text.english import counted, listed
from solo.text.names import key

_AGAINST_STONE = 4
_BRIEFLY = {Grade.CRITICAL: "Extraordinary hit!", Grade.SUCCESS: "Hit.", Grade.FAILURE: "Miss."}
_IN_FULL = {
    Grade.CRITICAL: "Extraordinary hit on {0}{1}!",
    Grade.SUCCESS: "Hits {0}{1}.",
    Grade.FAILURE: "Misses {0}{1}.",
}


class Attack(Struct, frozen=True):
    """An attack that could be made now. Nothing changes until it is played.

    A menu weighs it with every split of the dice, so `line_up` does its sums beforehand.
    """

    setting: Setting
    world: World[Sheet]
    attacker: Sheet
    weapon: Weapon
    targets: Sequence[Sheet]
    steps: int
    """The move towards the first target that comes before it."""
    dice: int
    terms: tuple[Term, ...]
    to_reach: tuple[int, ...]
    """What the roll must come to against each target."""
    bearer: Sheet | None = None
    """Whoever takes a spell's drain."""

    @property
    def running(self) -> bool:
        return _running(self.attacker, self.steps)

    def trial(self) -> Trial:
        """The attack as its first target meets it."""
        held = defence.points(self.world, self.targets[0], self.weapon.magical)
        return trial(defence.attack_on, self._roll(), self.to_reach[0], held)

    def at(self, targets: Sequence[Sheet]) -> "Attack":
        """The same attack on more targets, of whom the first is the same."""
        return line_up(
            self.setting, self.world, self.attacker, self.weapon, targets, self.steps, self.dice
        )

    def play(self) -> Play[None]:
        attacker, weapon, roll = self.attacker, self.weapon, self._roll()
        yield from ground.move(attacker, self.targets[0], self.steps)
        attacker.stance.attacked = True
        attacker.shake_off(Injury.PRONE)
        if weapon.magical:
            yield from magic.cast(self.setting, self.world, attacker, key(weapon.name), self.bearer)
        result = (yield roll) + roll.bonus
        hits = []
        for target, number in zip(self.targets, self.to_reach, strict=True):
            shown = f" (defence {number})" if roll.against is None else ""
            grade = yield from self._meet(target, result - number, shown)
            if grade.passed:
                hits.append((target, grade))
        if hits:
            yield from self._damage(hits)

    @property
    def _roller(self) -> str:
        """A summoned monster attacks with its caster's dice."""
        return (self.world.by_id(self.attacker.summoner) or self.attacker).roller

    def _roll(self) -> Roll:
        weapon, terms, numbers = self.weapon, self.terms, self.to_reach
        dice = magic.thrown(self.dice, self.bearer, weapon.attack)
        if len(set(numbers)) == 1:
            return Roll(dice, weapon.title, self._roller, terms, numbers[0])
        aim = f"The defences are {listed(numbers)}"
        return Roll(dice, weapon.title, self._roller, terms, aim=aim)

    def _meet(self, target: Sheet, margin: int, its_defence: str) -> Play[Grade]:
        magical = self.weapon.magical
        spent = yield from defence.dodge(self.setting, self.world, target, margin, magical)
        grade = rolls.graded(margin - spent).grade
        style = health.tone(target) if grade.passed else ""
        if spent:
            points = counted(spent, "point" if magical else "dodge point")
            result = "an ordinary hit" if grade.passed else "a miss"
            words = "{0}{1} {0:spend/spends} {2}: {3}."
            yield verdict(words, target, its_defence, points, result, style=style)
        else:
            alone = target.side != self.attacker.side and not self.world.friends_of(target)[1:]
            yield verdict(
                (_BRIEFLY if alone else _IN_FULL)[grade], target, its_defence, style=style
            )
        return grade

    def _damage(self, hits: Sequence[tuple[Sheet, Grade]]) -> Play[None]:
        """One roll serves all. If it is an extraordinary hit's, the ordinary hits take half."""
        weapon = self.weapon
        extraordinary = any(grade is Grade.CRITICAL for _, grade in hits)
        rolled = yield Roll(weapon.damage_dice(extraordinary), "damage", self._roller)
        for target, grade in hits:
            damage = rolled
            if extraordinary and grade is Grade.SUCCESS:
                damage //= 2
                yield note("Half of that for the ordinary hit on {}.", target)
            if weapon.injury is Injury.DOMINATED:
                target.stance.master = self.attacker.id
            yield from harm.suffer(
                self.setting, self.world, target, damage, weapon.injury, weapon.knockout
            )


def line_up(
    setting: Setting,
    world: World[Sheet],
    attacker: Sheet,
    weapon: Weapon,
    targets: Sequence[Sheet],
    steps: int,
    dice: int,
) -> Attack:
    modifiers = [*world.attack_modifiers(attacker), *_hindrances(attacker, targets, steps)]
    to_reach = [defence.defence(setting, target, weapon.magical) for target in targets]
    if all(map(_stony, targets)):
        modifiers.append(Term("stiff target", _AGAINST_STONE))
    else:
        # A bonus against only some of the targets cannot go on the one roll that serves them all.
        to_reach = [
            n - _AGAINST_STONE * _stony(who) for n, who in zip(to_reach, targets, strict=True)
        ]
    terms = rolls.terms(setting, attacker, weapon.skill, modifiers)
    return Attack(setting, world, attacker, weapon, targets, steps, dice, terms, tuple(to_reach))


def _hindrances(attacker: Sheet, targets: Sequence[Sheet], steps: int) -> Iterator[Term]:
    if _running(attacker, steps):
        yield Term("running", -5)
    if Injury.PRONE in attacker.injuries:
        yield Term("prone", -4)
    square = ground.square_after(attacker, targets[0], steps)
    if any(abs(who.stance.square - square) > ground.LONG_RANGE for who in targets):
        yield Term("long range", -2)


def _running(who: Sheet, steps: int) -> bool:
    return who.stance.ran or steps > who.walk


def _stony(who: Sheet) -> bool:
    return Injury.PETRIFIED in who.injuries or Injury.STIFF in who.injuries


def aimed(
    setting: Setting,
    world: World[Sheet],
    attacker: Sheet,
    weapon: Weapon,
    target: Sheet,
    dice: int,
    others: Sequence[Sheet] = (),
) -> Attack | None:
    """An attack on a target in reach, which takes in as many others as it can at no penalty."""
    steps = (ground.steps_to_shoot if weapon.ranged else ground.steps_to_reach)(attacker, target)
    if steps is None:
        return None
    targets = [target]
    if weapon.targets > 1:
        square = ground.square_after(attacker, target, steps)
        limit = max(ground.LONG_RANGE, abs(target.stance.square - square))
        targets += [o for o in others if o is not target and abs(o.stance.square - square) <= limit]
    return line_up(setting, world, attacker, weapon, targets[: weapon.targets], steps, dice)
