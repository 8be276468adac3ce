"""What each way of fighting is worth."""

from collections.abc import Sequence

from msgspec import Struct

from solo.model.rolls import total
from solo.model.world import Fight, World
from solo.rulebook import conditions
from solo.systems.sure.attacks import USING, Attack, can_strike, line_up
from solo.systems.sure.content import Content
from solo.systems.sure.rolls import STEP, Chances, gear_terms
from solo.systems.sure.setups import SET_UPS, SetUp
from solo.systems.sure.sheet import Sheet

_NEVER = 1e-9
"""Stands in for a chance of 0, which cannot be divided by."""
_EDGE = conditions.STEPS * STEP
"""Exposing, hindering and shielding all move an exchange by this much."""
_DELAY = 0.25
"""What a round with no blow in it costs, in wins: it brings a foe's next move nearer."""


def strongest(content: Content, fight: Fight, who: Sheet) -> str:
    """The attribute that rolls highest, of those that the fight allows."""

    def mean(attribute: str) -> float:
        # Conditions and a fight's modifiers move every attribute alike.
        return (who.score(attribute) + 1) / 2 + total(gear_terms(content, who, attribute))

    using = USING.of(fight)
    return who.own(max(using, key=mean) if len(using) > 1 else using[0])


def safest(foes: Sequence[Sheet]) -> Sheet:
    """Whom an ally goes for: the first who cannot strike back, or else simply the first."""
    return min(foes, key=can_strike)


def harm_a_round(content: Content, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
    """The chance of winning an exchange, with both sides at their best."""
    friend, foe = (attacker, target) if attacker.side == "party" else (target, attacker)
    attribute = friend.fights_with
    if friend.is_hero and world.fight:
        attribute = strongest(content, world.fight, friend)
    chances = line_up(content, world, friend, attribute, foe).chances()
    return chances.win if attacker is friend else chances.loss


def _wear(attack: Attack, chances: Chances) -> float:
    """The share of what is left of its attribute that an exchange can be expected to cost."""
    return chances.loss / max(1, attack.friend.left(attack.attribute))


def _stamina(attack: Attack) -> float:
    """The exchanges that one can expect to win before this attribute gives out."""
    chances = attack.chances()
    return chances.win / max(_wear(attack, chances), _NEVER)


class Outlook(Struct, frozen=True):
    """How the hero stands against one foe.

    A round costs little but its risk, so an action is judged by the wins that it brings, less
    those that the same wear would buy with the hero's usual blow. That blow is worth 1.
    """

    usual: Attack
    chances: Chances
    """Those of the usual blow, as is `stamina`."""
    stamina: float
    others: int
    """How many more foes the hero has on their hands."""
    has_an_opening: bool
    """Whether a set-up's condition already holds."""

    def worth_of_blow(self, attack: Attack) -> float:
        chances = attack.chances()
        return max(0, 1 + chances.win - self._price(attack, chances))

    def worth_of_set_up(self, set_up: SetUp, attack: Attack) -> float:
        chances = attack.chances()
        forgone = _DELAY + self.others * self.chances.win
        gain = chances.win * self._gain(set_up)
        return max(0, 1 + gain - self._price(attack, chances) - forgone)

    def _price(self, attack: Attack, chances: Chances) -> float:
        return _wear(attack, chances) * self.stamina if attack.they_strike else 0

    def _gain(self, set_up: SetUp) -> float:
        """What a set-up's condition adds to the blows that follow, while they are needed."""
        if self.has_an_opening:
            # It is there to be used, and would run out while another was made.
            return 0
        usual = self.usual
        wear = _wear(usual, self.chances)
        if set_up.condition == "stunned":
            return wear * self.stamina
        eased = usual.chances(_EDGE)
        each = eased.win - self.chances.win + (wear - _wear(usual, eased)) * self.stamina
        blows = min(set_up.rounds, usual.foe.hp / max(eased.win, _NEVER))
        return each * blows * (1 + self.others if set_up.is_on_the_hero else 1)


def outlook(world: World[Sheet], blows: Sequence[Attack], *, foes: int) -> Outlook:
    """From the hero's blows at one of so many foes, in each attribute that the fight allows."""
    usual = max(blows, key=_stamina)
    friends = [who for who in world.party if not who.out]
    others = (foes - 1) // len(friends)
    return Outlook(usual, usual.chances(), _stamina(usual), others, _has_an_opening(usual))


def _has_an_opening(attack: Attack) -> bool:
    hero, foe = attack.friend, attack.foe
    if not (hero.situation.conditions or foe.situation.conditions):
        return False
    return any(one.subject(hero, foe).situation.has(one.condition) for one in SET_UPS)
