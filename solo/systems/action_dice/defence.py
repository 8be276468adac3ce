"""The two defences, and the points that are spent to raise them against one attack."""

from solo.model.events import verdict
from solo.model.odds import Outcome
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook.menus import decide
from solo.systems.action_dice import ground
from solo.systems.action_dice.rolls import EXTRAORDINARY, d6s, graded
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.text.english import counted

NO_ATTACKS = (Injury.CHARMED, Injury.DOMINATED, Injury.PETRIFIED)


def weapon_defence(setting: Setting, who: Sheet) -> int:
    if "defence" in who.stated:
        return who.stated["defence"]
    dodge = who.ranks("dodge")
    if armour := setting.worn(who):
        dodge = armour.bonus if armour.kind == "heavy" else dodge + armour.bonus
    return 10 + who.attributes["body"] + dodge + setting.armoury.extra_armour(who)


def magic_defence(who: Sheet) -> int:
    resistance = max(who.ranks("willpower"), who.ranks("magic"))
    return who.stated.get("magic defence", 10 + who.attributes["mind"] + resistance)


def defence(setting: Setting, who: Sheet, magical: bool) -> int:
    return (magic_defence(who) if magical else weapon_defence(setting, who)) + 2 * who.stance.ran


def roll_guard(who: Sheet) -> Play[None]:
    stance = who.stance
    if dice := stance.guard_dice:
        stance.guard_dice = 0
        rolled = yield Roll(d6s(dice), "guard", who.roller, aim="The result is dodge points")
        stance.dodge_points += rolled
        yield verdict("{0} {0:have/has} {1}.", who, counted(stance.dodge_points, "dodge point"))


def points(world: World[Sheet], who: Sheet, magical: bool) -> int:
    """All that a fighter could spend against one attack."""
    wards = sum([friend.stance.ward_points for friend in world.friends_of(who)]) if magical else 0
    return who.stance.dodge_points + wards


def points_to_spend(margin: int, held: int) -> int:
    """The fewest that turn the hit aside; if too few are held, the fewest that lower its grade."""
    for needed in (margin + 1, margin + 1 - EXTRAORDINARY):
        if 0 < needed <= held:
            return needed
    return 0


def attack_on(roll: Roll, to_reach: int, held: int) -> Play[Outcome]:
    """An attack on one who spends points whenever they help, as all but the hero do."""
    margin = (yield roll) + roll.bonus - to_reach
    return graded(margin - points_to_spend(margin, held))


def dodge(
    setting: Setting, world: World[Sheet], who: Sheet, margin: int, magical: bool
) -> Play[int]:
    """Spend points against an attack that has been rolled, and return how many."""
    held = points(world, who, magical)
    spent = points_to_spend(margin, held)
    if spent and who.is_hero and _another_attack_is_coming(setting, world):
        gain = "the attack misses" if spent > margin else "the hit is an ordinary one"
        options = [
            Option("spend", f"Spend {spent} of your {counted(held, 'point')}", None, gain, worth=1),
            Option("keep", "Take the hit, and keep them", worth=0),
        ]
        if (yield from decide(who, "Dodge? Another attack is to come.", options)).key == "keep":
            return 0
    owing = spent
    # A counterspell goes first, since dodge points are good against weapons too.
    for friend in world.friends_of(who) if magical and spent else ():
        share = min(owing, friend.stance.ward_points)
        friend.stance.ward_points -= share
        owing -= share
    who.stance.dodge_points -= owing
    return spent


def _another_attack_is_coming(setting: Setting, world: World[Sheet]) -> bool:
    assert world.fight
    for turn in filter(None, (world.fight.turn, *world.fight.queue)):
        who = world.by_id(turn.who)
        if who and who.side == "foes" and who.hp and turn.actions and not who.has(*NO_ATTACKS):
            # One whose turn is still to come has a whole move, whatever they did in the last.
            move = ground.longest_move(who) if turn is world.fight.turn else 2 * who.walk
            near = ground.gap(who, world.hero) <= move + ground.REACH
            if near or any(weapon.ranged for weapon in setting.weapons_of(who)):
                return True
    return False
