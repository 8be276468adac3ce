"""Making any die, exactly fair, from throws of another: a player's, a device's, or a byte."""

from fractions import Fraction

from solo.core.dice import Dice, Throw

_SHOWN = 24


class Conversion:
    """Some dice in the making, from throws of one real die.

    The throws are the digits of a value that is uniform below a span. As many whole runs of the
    wanted faces as fit in the span give a face. A value beyond them is still uniform among the
    values beyond them, so it is kept, and the next throw builds on it.
    """

    def __init__(self, dice: Dice, real_sides: int) -> None:
        self._dice = dice
        self._real_sides = real_sides
        self._value, self._span = 0, 1
        self.throws: list[int] = []
        self._faces = [1] * dice.count if dice.sides == 1 else []

    @property
    def done(self) -> bool:
        return len(self._faces) == self._dice.count

    def add(self, throw: int) -> None:
        """Take one face of the real die."""
        if not 1 <= throw <= self._real_sides:
            raise ValueError(f"a d{self._real_sides} has no face {throw}")
        self.throws.append(throw)
        value = self._value * self._real_sides + throw - 1
        span = self._span * self._real_sides
        whole_runs = span - span % self._dice.sides
        if value < whole_runs:
            self._faces.append(value % self._dice.sides + 1)
            self._value, self._span = 0, 1
        else:
            self._value, self._span = value - whole_runs, span - whole_runs

    def result(self, source: str, *, explained: bool = True) -> Throw:
        """The finished dice, with the throws that made them if those were of another die."""
        reading = ""
        if explained and self._dice.sides != self._real_sides:
            shown = ", ".join(map(str, self.throws[:_SHOWN]))
            more = ", ..." if self.throws[_SHOWN:] else ""
            reading = f"made from d{self._real_sides}: {shown}{more}"
        return Throw(self._dice.total(self._faces), tuple(self._faces), source, reading)


def mean_throws(sides: int, real_sides: int) -> Fraction:
    """How many throws it takes to make one die, on average, to better than one part in 10**12."""
    # Of the real_sides**n ways for n throws to fall, those left over by `sides` need another.
    return sum((Fraction(real_sides**n % sides, real_sides**n) for n in range(64)), Fraction())
