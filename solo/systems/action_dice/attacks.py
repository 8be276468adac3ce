"""Lining up an attack: whom it reaches, and what it must roll. `blows.py` plays it."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.odds import Trial, trial
from solo.model.rolls import Roll, Term, total
from solo.model.world import World
from solo.rulebook import conditions
from solo.systems.action_dice import defence, ground, magic, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.defence import Guard
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.sheet import ACTION_DICE, HELPLESS, Injury, Sheet

_RUNNING = Term("running", -5)
_PRONE = Term("prone", -4)
_LONG_RANGE = Term("long range", -2)
_HELPLESS_TARGET = Term("stiff target", 4)


class Attack(Struct, frozen=True):
    """An attack that could be made now. Nothing changes until it is played.

    Tactics weigh it with every split of the dice, so `line_up` does its sums beforehand.
    """

    content: Content
    world: World[Sheet]
    attacker: Sheet
    weapon: Weapon
    target: Sheet
    """The first of the targets, at whom the attack is aimed."""
    targets: Sequence[Sheet]
    steps: int
    """The move towards the first target that comes before it."""
    running: bool
    dice: int
    terms: tuple[Term, ...]
    defences: tuple[int, ...]
    """What the roll must come to against each target."""
    needs: Guard
    """The first target's guard, less the terms: what the dice alone are up against."""
    bearer: Sheet | None = None
    """Whoever takes a spell's drain."""

    @property
    def roller(self) -> str:
        """Whose dice these are: a summoned monster attacks with its caster's."""
        attacker = self.attacker
        if attacker.summoner and (caster := self.world.by_id(attacker.summoner)):
            return caster.roller
        return attacker.roller

    @property
    def defences_differ(self) -> bool:
        return len(set(self.defences)) > 1

    def roll(self) -> Roll:
        dice = rolls.d6s(self.dice, self.weapon.attack + magic.drain_dice(self.bearer))
        against = None if self.defences_differ else self.defences[0]
        return Roll(dice, self.weapon.title, self.roller, self.terms, against=against)

    def trial(self) -> Trial:
        """The attack as its first target meets it."""
        guard = defence.guard_of(self.world, self.target, self.weapon, self.defences[0])
        return trial(defence.attack_on, self.roll(), (guard,))


def others_after(target: Sheet, foes: Sequence[Sheet]) -> list[Sheet]:
    """Those whom the hero's attack on several takes in: the next in line, and round again."""
    for place, foe in enumerate(foes):
        if foe is target:
            return [*foes[place + 1 :], *foes[:place]]
    return list(foes)


def steps_to_attack(attacker: Sheet, weapon: Weapon, target: Sheet) -> int | None:
    """The move that comes before an attack, or None if the target is out of reach."""
    if weapon.ranged:
        return ground.steps_to_shoot(attacker, target)
    return ground.steps_to_reach(attacker, target)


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
    steps = steps_to_attack(attacker, weapon, target)
    if steps is None:
        return None
    targets = [target]
    if weapon.targets > 1:
        square = ground.square_after(attacker, target, steps)
        farthest = max(ground.LONG_RANGE, ground.distance_from(square, target))
        for other in others:
            if other is not target and ground.distance_from(square, other) <= farthest:
                targets.append(other)
        del targets[weapon.targets :]
    return _summed(content, world, attacker, weapon, targets=targets, steps=steps, dice=dice)


def widened(attack: Attack, others: Sequence[Sheet]) -> Attack:
    """The same attack, on its first target and on these."""
    return _summed(
        attack.content,
        attack.world,
        attack.attacker,
        attack.weapon,
        targets=[attack.target, *others],
        steps=attack.steps,
        dice=attack.dice,
    )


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
    target = targets[0]
    running = attacker.in_fight.ran or ground.is_a_run(attacker, steps)
    own = world.attack_modifiers(attacker) + _penalties(attacker, targets, steps, running=running)
    on_all = _modifiers_on_all(targets)
    terms = rolls.terms(content, attacker, weapon.training, own + on_all)
    bonus = total(terms)
    defences = []
    for one in targets:
        needed = defence.against(content, one, weapon)
        # What holds for only some of the targets cannot go on the one roll that serves them all.
        if len(targets) > 1 and (its_own := _modifiers_on(one)) != on_all:
            needed -= total(rolls.terms(content, attacker, weapon.training, own + its_own)) - bonus
        defences.append(needed)
    return Attack(
        content,
        world,
        attacker,
        weapon,
        target,
        targets,
        steps,
        running,
        dice,
        terms,
        defences=tuple(defences),
        needs=defence.guard_of(world, target, weapon, defences[0] - bonus),
    )


def _modifiers_on(target: Sheet) -> tuple[Term, ...]:
    modifiers = conditions.target_terms(target, rolls.STEP)
    return (*modifiers, _HELPLESS_TARGET) if target.has(HELPLESS) else modifiers


def _modifiers_on_all(targets: Sequence[Sheet]) -> tuple[Term, ...]:
    shared = _modifiers_on(targets[0])
    for other in targets[1:]:
        shared = tuple([term for term in shared if term in _modifiers_on(other)])
    return shared


def _penalties(
    attacker: Sheet, targets: Sequence[Sheet], steps: int, *, running: bool
) -> tuple[Term, ...]:
    """Those that come of the attacker's own state, and of the distance."""
    found: tuple[Term, ...] = (_RUNNING,) if running else ()
    if attacker.injuries:
        found += (_PRONE,) * attacker.injuries.count(Injury.PRONE)
    square = ground.square_after(attacker, targets[0], steps)
    for target in targets:
        if ground.distance_from(square, target) > ground.LONG_RANGE:
            found += (_LONG_RANGE,)
            break
    return found + conditions.own_terms(attacker, rolls.STEP)
