"""What a turn's actions do, where that is more than one rule or changes the fight itself."""

from solo.model.events import happening, headline
from solo.model.play import Play, nothing
from solo.model.world import Fight, Turn
from solo.rulebook.combat import Actor
from solo.systems.action_dice import blows, defence, ground
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.sheet import Sheet


def attack_and_guard(who: Sheet, attack: Attack, guard_dice: int) -> Play[None]:
    """Guard dice beside an attack are the last of a turn's, so the hero throws them with it."""
    who.in_fight.guard_dice += guard_dice
    if not who.is_hero:
        return blows.play(attack)
    who.in_fight.target = attack.target.id
    guards_now = guard_dice > 0 and defence.needs_guard(attack.content, attack.world, who)
    return blows.play(attack, guarding=who if guards_now else None)


def guard(who: Sheet, dice: int) -> Play[None]:
    """Set dice aside, to be rolled for dodge points when the turn closes."""
    who.in_fight.guard_dice += dice
    yield headline("{0} {0:guard/guards}.", who)


def move_and_guard(who: Sheet, foe: Sheet, steps: int, guard_dice: int) -> Play[None]:
    who.in_fight.guard_dice += guard_dice
    return ground.move(who, foe, steps)


def allies_to_come(actor: Actor[Sheet]) -> list[Turn]:
    """The turns that a fighter's allies have still to take in this round."""
    standing = {friend.id for friend in actor.world.friends_of(actor.who) if friend.hp}
    return [turn for turn in actor.fight.queue if turn.who in standing]


def wait(actor: Actor[Sheet]) -> Play[None]:
    """Put off the rest of the turn until the allies have had theirs."""
    queue = actor.fight.queue
    last_ally = allies_to_come(actor)[-1]
    queue.insert(queue.index(last_ally) + 1, actor.turn)
    actor.fight.turn = None
    actor.who.in_fight.waiting = True
    return nothing()


def give_up(fight: Fight) -> Play[None]:
    fight.result = "lose"
    yield happening("You give up.")
