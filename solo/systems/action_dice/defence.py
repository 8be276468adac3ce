"""The two defences, and the points that are spent to raise them against one attack."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from solo.model.events import verdict
from solo.model.grades import Outcome
from solo.model.options import Pick
from solo.model.play import Play, nothing
from solo.model.rolls import Roll
from solo.model.world import Turn, World
from solo.rulebook.menus import decide
from solo.systems.action_dice import ground, rolls
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.gear import Weapon
from solo.systems.action_dice.sheet import NO_ATTACKS, Derived, Sheet
from solo.systems.action_dice.skills import Attribute, Skill
from solo.text.english import counted

_BASE = 10
_RUNNING_BONUS = 2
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
    body = who.attributes[Attribute.BODY]
    return _BASE + body + content.dodge(who) + content.armoury.extra_armour(who)


def magic_defence(who: Sheet) -> int:
    if Derived.MAGIC_DEFENCE in who.stated:
        return who.stated[Derived.MAGIC_DEFENCE]
    resistance = max(who.ranks(Skill.WILLPOWER), who.ranks(Skill.MAGIC))
    return _BASE + who.attributes[Attribute.MIND] + resistance


def against(content: Content, who: Sheet, weapon: Weapon) -> int:
    """A fighter's defence against a weapon or a spell, before any points are spent."""
    defence = magic_defence(who) if weapon.magical else weapon_defence(content, who)
    return defence + _RUNNING_BONUS if who.in_fight.ran else defence


def guard(who: Sheet, dice: int) -> Play[None]:
    """Set dice aside, to be rolled for dodge points when the turn closes."""
    who.in_fight.guard_dice += dice
    return nothing()


def roll_guard(who: Sheet) -> Play[None]:
    state = who.in_fight
    if not state.guard_dice:
        return
    roll = Roll(rolls.d6s(state.guard_dice), "guard", who.roller, aim="The result is dodge points")
    state.guard_dice = 0
    points = yield from roll.throw()
    state.dodge_points += points
    yield verdict("{0} {0:have/has} {1}.", who, counted(state.dodge_points, "dodge point"))


def guard_of(world: World[Sheet], who: Sheet, weapon: Weapon, defence: int) -> Guard:
    casters = _counterspellers(world, who) if weapon.magical else []
    counterspells = [(caster.id, caster.in_fight.counterspell_points) for caster in casters]
    return Guard(defence, who.in_fight.dodge_points, tuple(counterspells))


def _counterspellers(world: World[Sheet], who: Sheet) -> list[Sheet]:
    return [
        friend
        for friend in world.friends_of(who)
        if friend.in_fight.counterspell_points and ground.gap(friend, who) <= _COUNTERSPELL_RADIUS
    ]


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
    used: Counter[str] = Counter()
    margin = 0
    for guard in guards:
        left = {caster: points - used[caster] for caster, points in guard.counterspells}
        margin = result - guard.defence
        points = _points_to_spend(margin, guard.dodge_points + sum(left.values()))
        used.update(_shares(points, left))
        margin -= points
    return rolls.graded(margin)


def dodge(
    content: Content, world: World[Sheet], who: Sheet, guard: Guard, result: int
) -> Play[int]:
    """Spend points against an attack that has been rolled, and return how many."""
    counterspells = dict(guard.counterspells)
    held = guard.dodge_points + sum(counterspells.values())
    margin = result - guard.defence
    points = _points_to_spend(margin, held)
    if points and who.is_hero and _another_attack_is_coming(content, world):
        label = f"Spend {points} of your {counted(held, 'point')}"
        gain = "the attack misses" if points > margin else "the hit is an ordinary one"
        options = [
            Pick("spend", label, points, detail=gain, worth=1),
            Pick("keep", "Take the hit, and keep them", 0, worth=0),
        ]
        chosen = yield from decide(who, "Dodge? Another attack is to come.", options)
        points = chosen.value
    shares = _shares(points, counterspells)
    for friend in world.friends_of(who):
        friend.in_fight.counterspell_points -= shares.get(friend.id, 0)
    who.in_fight.dodge_points -= points - sum(shares.values())
    return points


def _another_attack_is_coming(content: Content, world: World[Sheet]) -> bool:
    """Whether a foe could still attack the hero in this round."""
    fight = world.fight
    assert fight
    turns = [fight.turn, *fight.queue] if fight.turn else fight.queue
    return any(_threatens(content, world, turn, begun=turn is fight.turn) for turn in turns)


def _threatens(content: Content, world: World[Sheet], turn: Turn, *, begun: bool) -> bool:
    who = world.by_id(turn.who)
    if who is None or who.side != "foes":
        return False
    if not who.hp or not turn.actions or who.has(*NO_ATTACKS):
        return False
    # One whose turn is still to come has a whole move, whatever they did in the last.
    move = ground.longest_move(who) if begun else who.run
    if ground.gap(who, world.hero) <= move + ground.REACH:
        return True
    return any(weapon.ranged for weapon in content.weapons_of(who))
