"""The two defences, and the points that are spent to raise them against one attack."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import Upshot, upshot
from solo.model.grades import Odds, Outcome
from solo.model.odds import trial
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel
from solo.model.world import World
from solo.rulebook import sides
from solo.rulebook.menus import decide
from solo.rulebook.tactics import standing_foes
from solo.systems.action_dice import equipment, ground, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.sheet import NO_ATTACKS, Derived, Sheet
from solo.systems.action_dice.skills import Attribute, Skill
from solo.text.english import counted

_BASE = 10
_RUNNING_BONUS = 2
_DICE_FOR_GUARDING = 2
_COUNTERSPELL_RADIUS = ground.LONG_RANGE


class Guard(Struct, frozen=True):
    """All that one target can set against an attack."""

    defence: int
    dodge_points: int
    counterspells: tuple[tuple[str, int], ...]
    """The id and the points of each friend whose counterspell covers the target."""


def weapon_defence(content: Content, who: Sheet) -> int:
    if Derived.DEFENCE in who.stated:
        return who.stated[Derived.DEFENCE]
    protection = equipment.protection(content, who)
    return _BASE + who.attributes[Attribute.BODY] + protection.dodge + protection.charms


def magic_defence(who: Sheet) -> int:
    if Derived.MAGIC_DEFENCE in who.stated:
        return who.stated[Derived.MAGIC_DEFENCE]
    resistance = max(who.ranks(Skill.WILLPOWER), who.ranks(Skill.MAGIC))
    return _BASE + who.attributes[Attribute.MIND] + resistance


def against(content: Content, who: Sheet, weapon: Weapon) -> int:
    """A fighter's defence against a weapon or a spell, before any points are spent."""
    defence = magic_defence(who) if weapon.magical else weapon_defence(content, who)
    return defence + _RUNNING_BONUS if who.in_fight.ran else defence


def is_guarding(who: Sheet, more_dice: int = 0) -> bool:
    """Whether most of a turn has gone on defence. A lone die is too easily spared to count."""
    return who.in_fight.guard_dice + more_dice >= _DICE_FOR_GUARDING


def needs_guard(content: Content, world: World[Sheet], who: Sheet) -> bool:
    """Whether a guard is worth rolling yet. One of the party whom nobody can attack is spared."""
    if not who.in_fight.guard_dice:
        return False
    if who.side == "foes":
        return True
    return any(_threatens(content, world, foe, who) for foe in standing_foes(world, who))


def throw_guard(who: Sheet, then: Sequel | None = None, *, is_sequel: bool = False) -> Play[None]:
    """Turn the dice that were set aside into dodge points."""
    state = who.in_fight
    dice, aim = rolls.d6s(state.guard_dice), "The result is dodge points"
    state.guard_dice = 0
    roll = Roll(dice, "guard", who.roller, aim=aim, then=then, is_sequel=is_sequel)
    state.dodge_points += yield from roll.throw()


def points_held(who: Sheet) -> Upshot:
    return upshot("{0} {0:have/has} {1}.", who, counted(who.in_fight.dodge_points, "dodge point"))


def roll_guard(who: Sheet) -> Play[None]:
    yield from throw_guard(who)
    yield points_held(who)


def guard_of(world: World[Sheet], who: Sheet, weapon: Weapon, defence: int) -> Guard:
    counterspells = _counterspells_on(world, who) if weapon.magical else ()
    return Guard(defence, who.in_fight.dodge_points, counterspells)


def _counterspells_on(world: World[Sheet], who: Sheet) -> tuple[tuple[str, int], ...]:
    found = []
    for friend in world.friends_of(who):
        points = friend.in_fight.counterspell_points
        if points and ground.gap(friend, who) <= _COUNTERSPELL_RADIUS:
            found.append((friend.id, points))
    return tuple(found)


def _points_to_spend(margin: int, held: int) -> int:
    """The fewest points that turn a hit aside; failing that, the fewest that lower its grade."""
    to_miss = margin + 1
    to_be_ordinary = to_miss - rolls.EXTRAORDINARY
    for needed in (to_miss, to_be_ordinary):
        if 0 < needed <= held:
            return needed
    return 0


def _shares(points: int, counterspells: Mapping[str, int]) -> dict[str, int]:
    """What each counterspell gives. They go first, since dodge points stop weapons too."""
    shares = {}
    for caster, held in counterspells.items():
        shares[caster] = min(points, held)
        points -= shares[caster]
    return shares


def attack_on(roll: Roll, guards: tuple[Guard, ...]) -> Play[Outcome]:
    """An attack as the last of these meets it. Those before may use up a counterspell first.

    Each spends points whenever they help, as all but the hero must.
    """
    result = yield from roll.result()
    used: dict[str, int] = {}
    margin = 0
    for guard in guards:
        left = {caster: points - used.get(caster, 0) for caster, points in guard.counterspells}
        margin = result - guard.defence
        points = _points_to_spend(margin, guard.dodge_points + sum(left.values()))
        for caster, share in _shares(points, left).items():
            used[caster] = used.get(caster, 0) + share
        margin -= points
    return rolls.graded(margin)


@lru_cache(maxsize=4096)
def odds_against(dice: Dice, guard: Guard) -> Odds:
    """Those of an attack with no terms. Tactics weigh a great many that come to the same."""
    return trial(attack_on, Roll(dice, ""), (guard,)).odds()


def dodge(
    content: Content, world: World[Sheet], who: Sheet, guard: Guard, result: int
) -> Play[int]:
    """Spend points against an attack that has been rolled, and return how many."""
    counterspells = dict(guard.counterspells)
    held = guard.dodge_points + sum(counterspells.values())
    margin = result - guard.defence
    points = _points_to_spend(margin, held)
    if not points:
        return 0
    if who.is_hero and _points_are_scarce(content, world):
        label = f"Spend {points} of your {counted(held, 'point')}"
        gain = "the attack misses" if points > margin else "the hit is an ordinary one"
        options = [
            Pick("spend", label, points, detail=gain, worth=1),
            Pick("keep", "Take the hit, and keep them", 0, worth=0),
        ]
        chosen = yield from decide(who, "Dodge? More attacks are to come.", options)
        points = chosen.value
    shares = _shares(points, counterspells)
    for friend in world.friends_of(who):
        friend.in_fight.counterspell_points -= shares.get(friend.id, 0)
    who.in_fight.dodge_points -= points - sum(shares.values())
    return points


def _points_are_scarce(content: Content, world: World[Sheet]) -> bool:
    """Whether the hero might do better to take a hit, since several more attacks are to come."""
    assert world.fight
    to_come = [world.by_id(turn.who) for turn in world.fight.queue]
    foes = [who for who in to_come if who and who.side == "foes" and who.hp]
    return sum(_threatens(content, world, foe, world.hero) for foe in foes) > 1


def _threatens(content: Content, world: World[Sheet], foe: Sheet, who: Sheet) -> bool:
    """Whether a foe could attack one of the party in its next turn."""
    if foe.has(NO_ATTACKS) or foe.situation.warned or foe.situation.has("stunned"):
        return False
    if all(one is not who for one in sides.within_reach(standing_foes(world, foe))):
        return False
    if ground.gap(foe, who) <= foe.run + ground.REACH:
        return True
    return any(weapon.ranged for weapon in equipment.weapons(content, foe))
