"""An attack, from the step that brings it in reach to the damage that it does."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from solo.model.events import Verdict, verdict
from solo.model.grades import Grade
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook import health
from solo.systems.action_dice import defence, ground, harm, magic, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.sheet import HELPLESS, Injury, Sheet
from solo.text.english import counted, listed
from solo.text.names import key

_RUNNING = Term("running", -5)
_PRONE = Term("prone", -4)
_LONG_RANGE = Term("long range", -2)
_HELPLESS_TARGET = Term("stiff target", 4)

_BRIEFLY = {Grade.CRITICAL: "Extraordinary hit!", Grade.SUCCESS: "Hit.", Grade.FAILURE: "Miss."}
_IN_FULL = {
    Grade.CRITICAL: "Extraordinary hit on {0}{1}!",
    Grade.SUCCESS: "Hits {0}{1}.",
    Grade.FAILURE: "Misses {0}{1}.",
}


class Attack(Struct, frozen=True):
    """An attack that could be made now. Nothing changes until it is played.

    Tactics weigh it with every split of the dice, so `line_up` does its sums beforehand.
    """

    content: Content
    world: World[Sheet]
    attacker: Sheet
    weapon: Weapon
    targets: Sequence[Sheet]
    steps: int
    """The move towards the first target that comes before it."""
    dice: int
    terms: tuple[Term, ...]
    defences: tuple[int, ...]
    """What the roll must come to against each target."""
    bearer: Sheet | None = None
    """Whoever takes a spell's drain."""

    @property
    def target(self) -> Sheet:
        """The first target, at whom the attack is aimed."""
        return self.targets[0]

    @property
    def running(self) -> bool:
        return _running(self.attacker, self.steps)

    def trial(self) -> Trial:
        """The attack as its first target meets it."""
        guard = defence.guard_of(self.world, self.target, self.weapon, self.defences[0])
        return trial(defence.attack_on, self._roll(), (guard,))

    def also_at(self, others: Sequence[Sheet]) -> "Attack":
        """The same attack, on its first target and on these."""
        return _summed(
            self.content,
            self.world,
            self.attacker,
            self.weapon,
            targets=[self.target, *others],
            steps=self.steps,
            dice=self.dice,
        )

    def play(self) -> Play[None]:
        attacker = self.attacker
        roll = self._roll()
        yield from ground.move(attacker, self.target, self.steps)
        attacker.in_fight.attacked = True
        attacker.shake_off(Injury.PRONE)
        if self.weapon.magical:
            spell = key(self.weapon.name)
            yield from magic.cast(self.content, self.world, attacker, spell, self.bearer)
        result = yield from staked(roll, self._trials(roll)).result()
        hits = []
        for target, needed in zip(self.targets, self.defences, strict=True):
            guard = defence.guard_of(self.world, target, self.weapon, needed)
            spent = yield from defence.dodge(self.content, self.world, target, guard, result)
            grade = rolls.graded(result - needed - spent).grade
            its_defence = f" (defence {needed})" if roll.against is None else ""
            yield self._verdict(target, its_defence, grade, spent)
            if grade.passed:
                hits.append((target, grade))
        if hits:
            yield from self._damage(hits)

    @property
    def _roller(self) -> str:
        """Whose dice these are: a summoned monster attacks with its caster's."""
        attacker = self.attacker
        if attacker.summoner and (caster := self.world.by_id(attacker.summoner)):
            return caster.roller
        return attacker.roller

    def _roll(self) -> Roll:
        dice = magic.dice_with_drain(self.dice, self.bearer, self.weapon.attack)
        against = self.defences[0] if len(set(self.defences)) == 1 else None
        return Roll(dice, self.weapon.title, self._roller, self.terms, against=against)

    def _trials(self, roll: Roll) -> dict[str, Trial]:
        """The attack as each target meets it, by name."""
        guards: tuple[defence.Guard, ...] = ()
        trials = {}
        for target, needed in zip(self.targets, self.defences, strict=True):
            guards += (defence.guard_of(self.world, target, self.weapon, needed),)
            trials[target.name] = trial(defence.attack_on, roll, guards)
        return trials

    def _verdict(self, target: Sheet, its_defence: str, grade: Grade, spent: int) -> Verdict:
        style = health.tone(target) if grade.passed else ""
        if spent:
            points = counted(spent, "point" if self.weapon.magical else "dodge point")
            result = "an ordinary hit" if grade.passed else "a miss"
            words = "{0}{1} {0:spend/spends} {2}: {3}."
            return verdict(words, target, its_defence, points, result, style=style)
        needs_naming = target.side == self.attacker.side or len(self.world.friends_of(target)) > 1
        words = _IN_FULL[grade] if needs_naming else _BRIEFLY[grade]
        return verdict(words, target, its_defence, style=style)

    def _damage(self, hits: Sequence[tuple[Sheet, Grade]]) -> Play[None]:
        """One roll serves the ordinary hits, and another the extraordinary."""
        weapon = self.weapon
        grades = dict.fromkeys(grade for _, grade in hits)
        for grade in grades:
            victims = [target for target, its_grade in hits if its_grade is grade]
            dice = weapon.damage_dice(extraordinary=grade is Grade.CRITICAL)
            whom = listed(f"{victim}" for victim in victims)
            why = f"damage to {whom}" if len(grades) > 1 else "damage"
            damage = yield from Roll(dice, why, self._roller).throw()
            for victim in victims:
                yield from harm.suffer(
                    self.content,
                    self.world,
                    victim,
                    damage,
                    injury=weapon.injury,
                    knockout=weapon.knockout,
                    attacker=self.attacker,
                )


def line_up(
    content: Content,
    world: World[Sheet],
    attacker: Sheet,
    weapon: Weapon,
    target: Sheet,
    *,
    dice: int,
    others: Sequence[Sheet] = (),
) -> Attack | None:
    """An attack on a target, or None if that is out of reach.

    It takes in as many of the others as the weapon can at no further penalty.
    """
    if weapon.ranged:
        steps: int | None = ground.steps_to_shoot(attacker, target)
    else:
        steps = ground.steps_to_reach(attacker, target)
    if steps is None:
        return None
    targets = [target]
    if weapon.targets > 1:
        square = ground.square_after(attacker, target, steps)
        farthest = max(ground.LONG_RANGE, ground.distance_from(square, target))
        in_range = [who for who in others if ground.distance_from(square, who) <= farthest]
        targets += [who for who in in_range if who is not target]
        del targets[weapon.targets :]
    return _summed(content, world, attacker, weapon, targets=targets, steps=steps, dice=dice)


def _summed(
    content: Content,
    world: World[Sheet],
    attacker: Sheet,
    weapon: Weapon,
    *,
    targets: Sequence[Sheet],
    steps: int,
    dice: int,
) -> Attack:
    """An attack on just these targets, with its terms and their defences worked out."""
    modifiers = [*world.attack_modifiers(attacker), *_penalties(attacker, targets, steps)]
    helpless = [target.has(*HELPLESS) for target in targets]
    all_helpless = all(helpless)
    if all_helpless:
        modifiers.append(_HELPLESS_TARGET)
    defences = []
    for target, is_helpless in zip(targets, helpless, strict=True):
        needed = defence.against(content, target, weapon)
        # A bonus against only some of the targets cannot go on the one roll that serves them all.
        if is_helpless and not all_helpless:
            needed -= _HELPLESS_TARGET.value
        defences.append(needed)
    return Attack(
        content,
        world,
        attacker,
        weapon,
        targets,
        steps=steps,
        dice=dice,
        terms=rolls.terms(content, attacker, weapon.training, modifiers),
        defences=tuple(defences),
    )


def _penalties(attacker: Sheet, targets: Sequence[Sheet], steps: int) -> Iterator[Term]:
    if _running(attacker, steps):
        yield _RUNNING
    yield from [_PRONE] * attacker.injuries.count(Injury.PRONE)
    square = ground.square_after(attacker, targets[0], steps)
    if any(ground.distance_from(square, target) > ground.LONG_RANGE for target in targets):
        yield _LONG_RANGE


def _running(who: Sheet, steps: int) -> bool:
    return who.in_fight.ran or steps > who.walk
