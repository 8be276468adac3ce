"""The turn of a dominated fighter, who makes one attack at the caster's bidding."""

from solo.model.events import note
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.menus import decide
from solo.systems.action_dice import blows, options, tactics
from solo.systems.action_dice.attacks import Attack
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import Sheet


def obey(content: Content, world: World[Sheet], who: Sheet) -> Play[None]:
    """Attack the friend that the caster names or, with none in reach, oneself."""
    friends = [friend for friend in world.friends_of(who) if friend.hp and friend is not who]
    victims = _victims(content, world, who, friends) or _victims(content, world, who, [who])
    caster = world.by_id(who.in_fight.master) or who
    chosen = yield from decide(caster, f"Whom will {who} attack?", victims)
    attack = chosen.value
    if attack.target is who:
        yield note("{0} {0:obey/obeys}, and {0:turn/turns} on {0:yourself/themself}.", who)
    else:
        yield note("{0} {0:obey/obeys}, and {0:turn/turns} on {1}.", who, attack.target)
    yield from blows.play(attack)


def _victims(
    content: Content, world: World[Sheet], who: Sheet, targets: list[Sheet]
) -> list[Pick[Attack]]:
    attacks = [tactics.best_attack_on(content, world, who, target) for target in targets]
    return [options.target(attack) for attack in attacks if attack]
