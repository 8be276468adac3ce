"""Which of the dice at hand a roll wants, and what their faces make of it."""

from collections.abc import Collection, Sequence

from solo.dice.notation import Dice, Throw
from solo.sources.pixels.die import D00, D10, Die
from solo.sources.tray import Part, Tray
from solo.sources.typed import TypedDice
from solo.sources.typed_line import PERCENTILE, percentile

NAME = "Pixels"


def serving(sides: int, at_hand: Collection[Die]) -> list[Die]:
    """The dice of a size, or else those of the one size from which it is best made.

    Only one size may serve. Whoever could choose the next die after seeing the last could steer
    the result.
    """
    sizes = tuple(sorted({die.kind.sides for die in at_hand}))
    real = TypedDice(sizes).fetch([sides]) if sizes else []
    found = [die for die in at_hand if die.kind.sides in real]
    if sides == PERCENTILE.sides:
        return found
    return [die for die in found if die.kind is not D00] or found


def is_made(sides: int, die: Die) -> bool:
    """Whether a die that serves for a size is not simply read as one."""
    return sides != die.kind.sides and (sides, die.kind.sides) != (PERCENTILE.sides, D10.sides)


class Handful:
    def __init__(self, dice: Dice, landed: Sequence[Part] = ()) -> None:
        self.tray = Tray(dice, landed)
        self.half: tuple[Die, int] | None = None
        """The first die of a d100 and its digit, until the other lands."""

    def wanted(self, at_hand: Collection[Die]) -> list[Die]:
        """The dice of which any may be thrown next."""
        if self.tray.result():
            return []
        dice = serving(self.tray.dice.sides, at_hand)
        if self.half is None:
            return dice
        return [die for die in dice if die.kind is not self.half[0].kind] or dice

    def add(self, die: Die, face: int) -> None:
        """Take the face of a wanted die."""
        sides = die.kind.sides
        half, self.half = self.half, None
        if (self.tray.dice.sides, sides) != (PERCENTILE.sides, D10.sides):
            self.tray.add(Part(Dice(1, sides), Throw(face, (face,), NAME)))
        elif half is None:
            self.half = die, face % 10
        else:
            first, digit = half
            tens, units = digit, face % 10
            if first.kind is D10 and die.kind is D00:
                tens, units = units, tens
            self.tray.add(Part(PERCENTILE, percentile(tens * 10, units, NAME)))
