"""The two defences, and the points that are spent to raise them against one attack."""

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


def weapon_defence(content: Content, who: Sheet) -> int:
    if Derived.DEFENCE in who.stated:
        return who.stated[Derived.DEFENCE]
    dodge = who.ranks(Skill.DODGE)
    if armour := content.worn(who):
        dodge = armour.bonus if armour.kind == "heavy" else dodge + armour.bonus
    return _BASE + who.attributes[Attribute.BODY] + dodge + content.armoury.extra_armour(who)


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


def points_held(world: World[Sheet], who: Sheet, weapon: Weapon) -> int:
    """All the points that a fighter could spend against one attack."""
    held = who.in_fight.dodge_points
    if weapon.magical:
        held += sum([friend.in_fight.counterspell_points for friend in world.friends_of(who)])
    return held


def _points_to_spend(margin: int, held: int) -> int:
    """The fewest points that turn a hit aside; failing that, the fewest that lower its grade."""
    to_miss = margin + 1
    to_be_ordinary = to_miss - rolls.EXTRAORDINARY
    for needed in (to_miss, to_be_ordinary):
        if 0 < needed <= held:
            return needed
    return 0


def attack_on(roll: Roll, defence: int, held: int) -> Play[Outcome]:
    """An attack on one who spends points whenever they help, as all but the hero do."""
    result = yield from roll.result()
    margin = result - defence
    return rolls.graded(margin - _points_to_spend(margin, held))


def dodge(
    content: Content, world: World[Sheet], who: Sheet, weapon: Weapon, margin: int
) -> Play[int]:
    """Spend points against an attack that has been rolled, and return how many."""
    held = points_held(world, who, weapon)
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
    _spend(world, who, weapon, points)
    return points


def _spend(world: World[Sheet], who: Sheet, weapon: Weapon, points: int) -> None:
    # A counterspell goes first, since dodge points are good against weapons too.
    if weapon.magical:
        for friend in world.friends_of(who):
            share = min(points, friend.in_fight.counterspell_points)
            friend.in_fight.counterspell_points -= share
            points -= share
    who.in_fight.dodge_points -= points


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
