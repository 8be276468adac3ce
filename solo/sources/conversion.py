"""Making any die, exactly fair, from throws of another: a player's, a device's, or a byte."""

from fractions import Fraction

from solo.dice.notation import Dice


class Conversion:
    """Some dice in the making, from throws of real dice of any size.

    The throws are the digits of a value that is uniform below a span. As many whole runs of the
    wanted faces as fit in the span give a face. A value beyond them is still uniform among the
    values beyond them, so it is kept, and the next throw builds on it. A throw of the wanted die
    itself always gives its own face.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._value, self._span = 0, 1
        self.faces = [1] * dice.count if dice.sides == 1 else []

    @property
    def done(self) -> bool:
        return len(self.faces) == self._dice.count

    def add(self, throw: int, real_sides: int) -> None:
        """Take one face of a real die."""
        if not 1 <= throw <= real_sides:
            raise ValueError(f"a d{real_sides} has no face {throw}")
        value = self._value * real_sides + throw - 1
        span = self._span * real_sides
        whole_runs = span - span % self._dice.sides
        if value < whole_runs:
            self.faces.append(value % self._dice.sides + 1)
            self._value, self._span = 0, 1
        else:
            self._value, self._span = value - whole_runs, span - whole_runs


def mean_throws(sides: int, real_sides: int) -> Fraction:
    """How many throws it takes to make one die, on average, to better than one part in 10**12."""
    # Of the real_sides**n ways for n throws to fall, those left over by `sides` need another.
    return sum((Fraction(real_sides**n % sides, real_sides**n) for n in range(64)), Fraction())
