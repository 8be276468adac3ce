"""What each way of fighting is worth."""

from solo.model.world import Fight, World
from solo.systems.sure.attacks import USING, Attack, fighting_roll
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import Sheet

_NEVER = 1e-9
"""Stands in for a chance of 0, which cannot be divided by."""


def strongest(content: Content, world: World[Sheet], fight: Fight, who: Sheet) -> str:
    """The attribute that rolls highest, of those that the fight allows."""

    def mean(attribute: str) -> float:
        roll = fighting_roll(content, world, who, attribute)
        return roll.dice.mean + roll.bonus

    return who.own(max(USING.of(fight), key=mean))


def worth(attack: Attack, attribute: str) -> float:
    """The exchanges that one can expect to win before this attribute gives out."""
    wins = attack.trial().odds().chance * attack.friend.left(attribute)
    return wins / max(attack.chance_of_loss(), _NEVER)
