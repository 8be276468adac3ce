"""What each way of fighting is worth."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from solo.model.rolls import Term
from solo.model.world import Fight, World
from solo.rulebook import conditions
from solo.systems.sure.attacks import (
    USING,
    Attack,
    can_strike,
    fighting_roll,
    line_up,
    standing_foes,
)
from solo.systems.sure.content import Content
from solo.systems.sure.rolls import STEP
from solo.systems.sure.setups import SET_UPS, SetUp
from solo.systems.sure.sheet import Sheet

_NEVER = 1e-9
"""Stands in for a chance of 0, which cannot be divided by."""
_EDGE = Term("edge", conditions.STEPS * STEP)
"""Exposing, hindering and shielding all move an exchange by this much."""
_DELAY = 0.25
"""What a round with no blow in it costs, in wins: it brings a foe's next move nearer."""


def strongest(content: Content, world: World[Sheet], fight: Fight, who: Sheet) -> str:
    """The attribute that rolls highest, of those that the fight allows."""

    def mean(attribute: str) -> float:
        roll = fighting_roll(content, world, who, attribute)
        return roll.dice.mean + roll.bonus

    return who.own(max(USING.of(fight), key=mean))


def safest(foes: Sequence[Sheet]) -> Sheet:
    """Whom an ally goes for: the first who cannot strike back, or else simply the first."""
    return min(foes, key=can_strike)


def harm_a_round(content: Content, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
    """The chance of winning an exchange, with both sides at their best."""
    friend, foe = (attacker, target) if attacker.side == "party" else (target, attacker)
    attribute = friend.fights_with
    if friend.is_hero and world.fight:
        attribute = strongest(content, world, world.fight, friend)
    attack = line_up(content, world, friend, attribute, foe)
    return attack.chance_of_win() if attacker is friend else attack.chance_of_loss()


def _wear(attack: Attack) -> float:
    """The share of what is left of its attribute that an exchange can be expected to cost."""
    return attack.chance_of_loss() / max(1, attack.friend.left(attack.attribute))


def _stamina(attack: Attack) -> float:
    """The exchanges that one can expect to win before this attribute gives out."""
    return attack.chance_of_win() / max(_wear(attack), _NEVER)


class Outlook(Struct, frozen=True):
    """How the hero stands against one foe.

    A round costs little but its risk, so an action is judged by the wins that it brings, less
    those that the same wear would buy with the hero's usual blow. That blow is worth 1.
    """

    usual: Attack
    stamina: float
    others: int
    """How many more foes the hero has on their hands."""

    def worth_of_blow(self, attack: Attack) -> float:
        return max(0, 1 + attack.chance_of_win() - self._price(attack))

    def worth_of_set_up(self, set_up: SetUp, attack: Attack) -> float:
        forgone = _DELAY + self.others * self.usual.chance_of_win()
        gain = attack.chance_of_win() * self._gain(set_up)
        return max(0, 1 + gain - self._price(attack) - forgone)

    def _price(self, attack: Attack) -> float:
        return _wear(attack) * self.stamina if attack.they_strike else 0

    def _gain(self, set_up: SetUp) -> float:
        """What a set-up's condition adds to the blows that follow, while they are needed."""
        usual = self.usual
        hero, foe = usual.friend, usual.foe
        if any(one.subject(hero, foe).situation.has(one.condition) for one in SET_UPS):
            # An opening is there to be used, and would run out while another was made.
            return 0
        if set_up.condition == "stunned":
            return _wear(usual) * self.stamina
        eased = replace(usual, ours=replace(usual.ours, terms=(*usual.ours.terms, _EDGE)))
        more_wins = eased.chance_of_win() - usual.chance_of_win()
        each = more_wins + (_wear(usual) - _wear(eased)) * self.stamina
        blows = min(set_up.rounds, foe.hp / max(eased.chance_of_win(), _NEVER))
        return each * blows * (1 + self.others if set_up.subject(hero, foe) is hero else 1)


def outlook(world: World[Sheet], blows: Sequence[Attack]) -> Outlook:
    """From the hero's blows at one foe, in each attribute that the fight allows."""
    usual = max(blows, key=_stamina)
    friends = [who for who in world.party if not who.out]
    others = (len(standing_foes(world, world.hero)) - 1) // len(friends)
    return Outlook(usual, _stamina(usual), others)
