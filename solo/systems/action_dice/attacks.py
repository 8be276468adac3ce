"""An attack, from the step that brings it in reach to the damage that it does."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model.events import Verdict, verdict
from solo.model.grades import Grade, Odds
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel, Term, total
from solo.model.world import World
from solo.rulebook import conditions, health, sides
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import defence, ground, harm, headlines, magic, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.headlines import Blow
from solo.systems.action_dice.sheet import ACTION_DICE, HELPLESS, Injury, Sheet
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

    def odds(self) -> Odds:
        """Those of `trial`, for tactics, which weigh a great many with the same numbers."""
        guard = defence.guard_of(self.world, self.target, self.weapon, self.defences[0])
        return _odds(self._dice(), total(self.terms), guard)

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

    def play(self, guarding: Sheet | None = None) -> Play[None]:
        """`guarding` is a fighter whose guard is thrown with the attack, ahead of its damage."""
        attacker = self.attacker
        roll = self._roll()
        ground.shift(attacker, self.target, self.steps)
        attacker.in_fight.attacked = True
        attacker.shake_off(Injury.PRONE)
        if self.weapon.magical:
            spell = key(self.weapon.name)
            yield from magic.cast(self.content, self.world, attacker, spell, self.bearer)
        blows = yield from self._blows(roll, self._sequel(roll, guarding))
        hits = [blow for blow in blows if blow.grade.passed]
        if self._fells_everyone(hits):
            guarding = None
        if guarding:
            damage = self._damage_due(self._grades_to_roll(hits))
            yield from defence.throw_guard(guarding, damage, is_sequel=True)
        damages = yield from self._damages(hits)
        yield headlines.of_attack(attacker, blows, self.steps)
        yield from self._land(hits, damages)
        if guarding and standing_foes(self.world, guarding):
            yield defence.points_held(guarding)

    def _land(self, hits: Sequence[Blow], damages: Mapping[Grade, int]) -> Play[None]:
        """Everyone's damage is told before anyone's injury, so that it reads as one blow."""
        # Drain may have put a target out since the attack was lined up.
        standing = [(hit, hit.target.hp) for hit in hits if hit.target.hp]
        for hit, _ in standing:
            sides.landed(self.attacker, hit.target)
            yield from harm.wound(self.content, hit.target, damages[hit.grade], self.attacker)
        for hit, hp_before in standing:
            yield from harm.follow_up(
                self.content,
                self.world,
                hit.target,
                hp_before,
                injury=self.weapon.injury,
                knockout=self.weapon.knockout,
                attacker=self.attacker,
            )

    def _blows(self, roll: Roll, sequel: Sequel | None) -> Play[list[Blow]]:
        """Roll the attack, unless no throw could reach anybody, and see how each target fares."""
        if roll.dice.totals[-1] + roll.bonus < min(self.defences):
            return [Blow(target, Grade.FAILURE, dodged=False) for target in self.targets]
        for target in self.targets:
            # A guard that seemed needless when its turn ended has not been rolled.
            if target.in_fight.guard_dice:
                yield from defence.roll_guard(target)
        roll = replace(staked(roll, self._trials(roll)), then=sequel)
        result = yield from roll.result()
        blows = []
        for target, needed in zip(self.targets, self.defences, strict=True):
            guard = defence.guard_of(self.world, target, self.weapon, needed)
            spent = yield from defence.dodge(self.content, self.world, target, guard, result)
            grade = rolls.graded(result - needed - spent).grade
            its_defence = f" (defence {needed})" if roll.against is None else ""
            yield self._verdict(target, its_defence, grade, spent)
            blows.append(Blow(target, grade, dodged=spent > 0))
        return blows

    def _sequel(self, roll: Roll, guarding: Sheet | None) -> Sequel | None:
        """The dice that the player may throw with the attack's own: all that it could call for."""
        if self._roller:
            return None
        guard = guarding.in_fight.guard_dice if guarding else 0
        damage = self._most_damage_dice(roll)
        if guard and damage:
            return Sequel(rolls.d6s(guard + damage), "guard and then damage")
        if guard or damage:
            return Sequel(rolls.d6s(guard + damage), "guard" if guard else "damage")
        return None

    def _most_damage_dice(self, roll: Roll) -> int:
        grades = [Grade.SUCCESS]
        if roll.dice.totals[-1] + roll.bonus - min(self.defences) >= rolls.EXTRAORDINARY:
            grades.append(Grade.CRITICAL)
        hits = [Blow(who, grade, dodged=False) for grade in grades for who in self.targets]
        counts = [self._damage_dice(grade).count for grade in self._grades_to_roll(hits)]
        # Targets who fare differently need a roll for each grade.
        numbers = {
            (needed, who.in_fight.dodge_points)
            for who, needed in zip(self.targets, self.defences, strict=True)
        }
        return sum(counts) if len(numbers) > 1 else max(counts, default=0)

    def _grades_to_roll(self, hits: Sequence[Blow]) -> list[Grade]:
        """The grades of hit whose damage could change anything."""
        return list(dict.fromkeys(hit.grade for hit in hits if self._damage_matters(hit)))

    def _damage_due(self, grades: Sequence[Grade]) -> Sequel | None:
        """The player's dice for the damage of these grades."""
        count = sum(self._damage_dice(grade).count for grade in grades)
        return Sequel(rolls.d6s(count), "damage") if count and not self._roller else None

    def _damage_dice(self, grade: Grade) -> Dice:
        return self.weapon.damage_dice[grade]

    def _damage_matters(self, hit: Blow) -> bool:
        least = self._damage_dice(hit.grade).totals[0]
        return least < harm.enough_to_fell(self.content, hit.target)

    def _fells_everyone(self, hits: Sequence[Blow]) -> bool:
        felled = [hit for hit in hits if not (self._damage_matters(hit) or hit.target.karma)]
        return len(felled) == len(standing_foes(self.world, self.attacker))

    @property
    def _roller(self) -> str:
        """Whose dice these are: a summoned monster attacks with its caster's."""
        attacker = self.attacker
        if attacker.summoner and (caster := self.world.by_id(attacker.summoner)):
            return caster.roller
        return attacker.roller

    def _dice(self) -> Dice:
        return magic.dice_with_drain(self.dice, self.bearer, self.weapon.attack)

    def _roll(self) -> Roll:
        against = self.defences[0] if len(set(self.defences)) == 1 else None
        return Roll(self._dice(), self.weapon.title, self._roller, self.terms, against=against)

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

    def _damages(self, hits: Sequence[Blow]) -> Play[dict[Grade, int]]:
        """One roll serves the ordinary hits, and another the extraordinary."""
        damages = {hit.grade: self._damage_dice(hit.grade).totals[0] for hit in hits}
        grades = self._grades_to_roll(hits)
        for done, grade in enumerate(grades, 1):
            whom = listed(f"{hit.target}" for hit in hits if hit.grade is grade)
            roll = Roll(
                self._damage_dice(grade),
                f"damage to {whom}" if len(damages) > 1 else "damage",
                self._roller,
                then=self._damage_due(grades[done:]),
                is_sequel=not self._roller,
            )
            damages[grade] = yield from roll.throw()
        return damages


@lru_cache(maxsize=4096)
def _odds(dice: Dice, bonus: int, guard: defence.Guard) -> Odds:
    return trial(defence.attack_on, Roll(dice, "", terms=(Term("", bonus),)), (guard,)).odds()


def others_after(target: Sheet, foes: Sequence[Sheet]) -> list[Sheet]:
    """Those whom the hero's attack on several takes in: the next in line, and round again."""
    for place, foe in enumerate(foes):
        if foe is target:
            return [*foes[place + 1 :], *foes[:place]]
    return list(foes)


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


def at_close_quarters(
    content: Content, world: World[Sheet], attacker: Sheet, weapon: Weapon, target: Sheet
) -> Attack:
    """A whole turn's attack as it would be with no ground to cover, for weighing."""
    return _summed(content, world, attacker, weapon, targets=[target], steps=0, dice=ACTION_DICE)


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
    on_each = [_modifiers_on(attacker, target) for target in targets]
    on_all = [term for term in on_each[0] if all(term in others for others in on_each)]
    terms = rolls.terms(content, attacker, weapon.training, (*modifiers, *on_all))
    defences = []
    for target, its_own in zip(targets, on_each, strict=True):
        needed = defence.against(content, target, weapon)
        # What holds for only some of the targets cannot go on the one roll that serves them all.
        if len(its_own) > len(on_all):
            alone = rolls.terms(content, attacker, weapon.training, (*modifiers, *its_own))
            needed -= total(alone) - total(terms)
        defences.append(needed)
    return Attack(
        content,
        world,
        attacker,
        weapon,
        targets,
        steps=steps,
        dice=dice,
        terms=terms,
        defences=tuple(defences),
    )


def _modifiers_on(attacker: Sheet, target: Sheet) -> tuple[Term, ...]:
    modifiers = conditions.attack_terms(attacker, target, rolls.STEP)
    return (*modifiers, _HELPLESS_TARGET) if target.has(*HELPLESS) else modifiers


def _penalties(attacker: Sheet, targets: Sequence[Sheet], steps: int) -> Iterator[Term]:
    if _running(attacker, steps):
        yield _RUNNING
    yield from [_PRONE] * attacker.injuries.count(Injury.PRONE)
    square = ground.square_after(attacker, targets[0], steps)
    if any(ground.distance_from(square, target) > ground.LONG_RANGE for target in targets):
        yield _LONG_RANGE


def _running(who: Sheet, steps: int) -> bool:
    return who.in_fight.ran or steps > who.walk
