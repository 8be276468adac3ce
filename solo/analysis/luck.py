"""How well a player's dice have fallen, against all the ways in which they could have."""

from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from solo.dice import distribution
from solo.saves.records import Given, Rolled

_MOST_WORK = 100_000
"""A roll of so many dice that its odds would be slow to count is left out."""
_DEGREES = ((2, "very "), (1, ""))
"""What to call luck that is so many standard deviations from the average."""


class Luck(Struct, frozen=True):
    rolls: int
    beaten: float
    """The share of all throws that the average roll was better than. A tie counts as a half."""
    deviations: float

    @property
    def words(self) -> str:
        for least, how in _DEGREES:
            if abs(self.deviations) >= least:
                return f"{how}{'lucky' if self.deviations > 0 else 'unlucky'}"
        return "about average"


def luck_of(answers: Iterable[Given]) -> Luck | None:
    """Over the player's own rolls, leaving out those in which no result is better than another."""
    rolls, beaten, variance = 0, 0.0, 0.0
    for given in answers:
        rolled = given.answer
        if not (isinstance(rolled, Rolled) and given.own_roll) or rolled.better == "unknown":
            continue
        dice = rolled.roll.dice
        if len(dice.totals) == 1 or distribution.work(dice) > _MOST_WORK:
            continue
        throws = dice.sides**dice.count
        chances = [count / throws for count in distribution.ways(dice)]
        at = dice.totals.index(rolled.throw.total)
        below = sum(chances[:at]) + chances[at] / 2
        rolls += 1
        beaten += below if rolled.better == "high" else 1 - below
        # Ties make the share vary less than the 1/12 of an even spread.
        variance += (1 - sum(chance**3 for chance in chances)) / 12
    if not rolls:
        return None
    return Luck(rolls, beaten / rolls, (beaten - rolls / 2) / sqrt(variance))
