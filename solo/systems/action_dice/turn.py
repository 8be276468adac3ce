"""What a turn's actions do, where that is more than one rule or changes the fight itself."""

from solo.model.events import happening
from solo.model.play import Play, nothing
from solo.model.world import Fight, Turn
from solo.rulebook.combat import Actor
from solo.systems.action_dice import defence, ground
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.sheet import Sheet


def attack_and_guard(who: Sheet, attack: Attack, guard_dice: int) -> Play[None]:
    yield from defence.guard(who, guard_dice)
    yield from attack.play()


def move(actor: Actor[Sheet], steps: int) -> Play[None]:
    """Go towards the nearest foe, or with negative steps away."""
    return ground.move(actor.who, ground.nearest_foe(actor.world, actor.who), steps)


def move_and_guard(actor: Actor[Sheet], steps: int, guard_dice: int) -> Play[None]:
    yield from defence.guard(actor.who, guard_dice)
    yield from move(actor, steps)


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
