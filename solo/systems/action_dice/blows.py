"""Playing an attack: its one roll, how each target meets it, and the damage that it does."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from solo.model.events import Verdict, verdict
from solo.model.grades import Grade
from solo.model.odds import Trial, staked, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel
from solo.rulebook import health, sides
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import defence, ground, harm, headlines, magic, rolls
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.headlines import Blow
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.text.english import counted, listed
from solo.text.names import key

_BRIEFLY = {Grade.CRITICAL: "Extraordinary hit!", Grade.SUCCESS: "Hit.", Grade.FAILURE: "Miss."}
_IN_FULL = {
    Grade.CRITICAL: "Extraordinary hit on {0}{1}!",
    Grade.SUCCESS: "Hits {0}{1}.",
    Grade.FAILURE: "Misses {0}{1}.",
}


def play(attack: Attack, guarding: Sheet | None = None) -> Play[None]:
    """`guarding` is a fighter whose guard is thrown with the attack, ahead of its damage."""
    world, attacker, weapon = attack.world, attack.attacker, attack.weapon
    ground.shift(attacker, attack.target, attack.steps)
    attacker.in_fight.attacked = True
    attacker.shake_off(Injury.PRONE)
    if weapon.magical:
        yield from magic.cast(attack.content, world, attacker, key(weapon.name), attack.bearer)
    blows = yield from _blows(attack, guarding)
    hits = [blow for blow in blows if blow.grade.passed]
    if guarding and _fells_everyone(attack, hits):
        guarding = None
    if guarding:
        damage = _damage_due(attack, _grades_to_roll(attack, hits))
        yield from defence.throw_guard(guarding, damage, is_sequel=True)
    damages = (yield from _damages(attack, hits)) if hits else {}
    yield headlines.of_attack(attack, blows, hits)
    if hits:
        yield from _land(attack, hits, damages)
    if guarding and standing_foes(world, guarding):
        yield defence.points_held(guarding)


def _blows(attack: Attack, guarding: Sheet | None) -> Play[list[Blow]]:
    """Roll the attack, unless no throw could reach anybody, and see how each target fares."""
    world, roll = attack.world, attack.roll()
    best_margin = roll.dice.totals[-1] + roll.bonus - min(attack.defences)
    if best_margin < 0:
        return [Blow(target, Grade.FAILURE, dodged=False) for target in attack.targets]
    sequel = None if roll.who else _sequel(attack, best_margin, guarding)
    for target in attack.targets:
        # A guard that seemed needless when its turn ended has not been rolled.
        if target.in_fight.guard_dice:
            yield from defence.roll_guard(target)
    roll = replace(staked(roll, _trials(attack, roll)), then=sequel)
    result = yield from roll.result()
    blows = []
    for target, needed in zip(attack.targets, attack.defences, strict=True):
        guard = defence.guard_of(world, target, attack.weapon, needed)
        spent = yield from defence.dodge(attack.content, world, target, guard, result)
        grade = rolls.grade_of(result - needed - spent)
        its_defence = f" (defence {needed})" if roll.against is None else ""
        yield _verdict(attack, target, its_defence, grade, spent)
        blows.append(Blow(target, grade, dodged=spent > 0))
    return blows


def _trials(attack: Attack, roll: Roll) -> dict[str, Trial]:
    """The attack as each target meets it, by name."""
    guards: tuple[defence.Guard, ...] = ()
    trials = {}
    for target, needed in zip(attack.targets, attack.defences, strict=True):
        guards += (defence.guard_of(attack.world, target, attack.weapon, needed),)
        trials[target.name] = trial(defence.attack_on, roll, guards)
    return trials


def _verdict(attack: Attack, target: Sheet, its_defence: str, grade: Grade, spent: int) -> Verdict:
    style = health.tone(target) if grade.passed else ""
    if spent:
        points = counted(spent, "point" if attack.weapon.magical else "dodge point")
        result = "an ordinary hit" if grade.passed else "a miss"
        words = "{0}{1} {0:spend/spends} {2}: {3}."
        return verdict(words, target, its_defence, points, result, style=style)
    needs_naming = target.side == attack.attacker.side or len(attack.world.friends_of(target)) > 1
    words = _IN_FULL[grade] if needs_naming else _BRIEFLY[grade]
    return verdict(words, target, its_defence, style=style)


def _sequel(attack: Attack, best_margin: int, guarding: Sheet | None) -> Sequel | None:
    """The dice that the player may throw with the attack's own: all that it could call for."""
    guard = guarding.in_fight.guard_dice if guarding else 0
    damage = _most_damage_dice(attack, best_margin)
    if guard and damage:
        return Sequel(rolls.d6s(guard + damage), "guard and then damage")
    if guard or damage:
        return Sequel(rolls.d6s(guard + damage), "guard" if guard else "damage")
    return None


def _most_damage_dice(attack: Attack, best_margin: int) -> int:
    toughest = max([harm.enough_to_fell(attack.content, who) for who in attack.targets])
    counts = []
    for grade in {Grade.SUCCESS, rolls.grade_of(best_margin)}:
        dice = attack.weapon.damage_dice[grade]
        if dice.totals[0] < toughest:
            counts.append(dice.count)
    # Targets who fare differently need a roll for each grade.
    dodge_points = {who.in_fight.dodge_points for who in attack.targets}
    if attack.defences_differ or len(dodge_points) > 1:
        return sum(counts)
    return max(counts, default=0)


def _damage_matters(attack: Attack, hit: Blow) -> bool:
    least = attack.weapon.damage_dice[hit.grade].totals[0]
    return least < harm.enough_to_fell(attack.content, hit.target)


def _grades_to_roll(attack: Attack, hits: Sequence[Blow]) -> list[Grade]:
    """The grades of hit whose damage could change anything."""
    grades = [hit.grade for hit in hits if _damage_matters(attack, hit)]
    return list(dict.fromkeys(grades))


def _fells_everyone(attack: Attack, hits: Sequence[Blow]) -> bool:
    felled = [hit for hit in hits if not (_damage_matters(attack, hit) or hit.target.karma)]
    return len(felled) == len(standing_foes(attack.world, attack.attacker))


def _damage_due(attack: Attack, grades: Sequence[Grade]) -> Sequel | None:
    """The player's dice for the damage of these grades."""
    if not grades or attack.roller:
        return None
    count = sum(attack.weapon.damage_dice[grade].count for grade in grades)
    return Sequel(rolls.d6s(count), "damage")


def _damages(attack: Attack, hits: Sequence[Blow]) -> Play[dict[Grade, int]]:
    """One roll serves the ordinary hits, and another the extraordinary."""
    dice, roller = attack.weapon.damage_dice, attack.roller
    damages = {hit.grade: dice[hit.grade].totals[0] for hit in hits}
    grades = _grades_to_roll(attack, hits)
    for done, grade in enumerate(grades, 1):
        why = "damage"
        if len(damages) > 1:
            why += " to " + listed(f"{hit.target}" for hit in hits if hit.grade is grade)
        rest = _damage_due(attack, grades[done:])
        roll = Roll(dice[grade], why, roller, then=rest, is_sequel=not roller)
        damages[grade] = yield from roll.throw()
    return damages


def _land(attack: Attack, hits: Sequence[Blow], damages: Mapping[Grade, int]) -> Play[None]:
    """Everyone's damage is told before anyone's injury, so that it reads as one blow."""
    # Drain may have put a target out since the attack was lined up.
    standing = [(hit, hit.target.hp) for hit in hits if hit.target.hp]
    for hit, _ in standing:
        sides.landed(attack.attacker, hit.target)
        yield from harm.wound(attack.content, hit.target, damages[hit.grade], attack.attacker)
    for hit, hp_before in standing:
        yield from harm.follow_up(
            attack.content,
            attack.world,
            hit.target,
            hp_before,
            injury=attack.weapon.injury,
            knockout=attack.weapon.knockout,
            attacker=attack.attacker,
        )
