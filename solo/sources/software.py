"""Dice rolled by the computer, which follow from a seed and a counter.

The numbers are SplitMix64, whose nth output needs no earlier one. Saves depend on them, so they
must never change: that rules out `random`, which promises little from one Python to the next.
"""

import os
from collections.abc import Callable, Sequence
from hashlib import blake2b

from solo.dice.notation import Dice, Throw
from solo.sources.tray import Part, Tray

_SPAN = 2**64
_MASK = _SPAN - 1


def fresh_seed() -> int:
    """A seed that nobody can foresee, small enough for a signed 64-bit integer."""
    return int.from_bytes(os.urandom(8)) >> 1


class SoftwareDice:
    name = "software"
    by_hand = False
    hint = ""
    landed = ()

    def __init__(self, seed: int, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter

    @property
    def seed(self) -> int:
        return self._seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._seed = seed
        # Hashed, so that a seed of any size counts in full and its neighbours start far away.
        self._start = int.from_bytes(blake2b(b"%x" % seed, digest_size=8).digest())

    def face(self, sides: int) -> int:
        while True:
            self.counter += 1
            word = (self._start + self.counter * 0x9E3779B97F4A7C15) & _MASK
            word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
            word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _MASK
            word ^= word >> 31
            face = word % sides
            # The last, incomplete run of faces below 2**64 would favour the low ones.
            if word - face <= _SPAN - sides:
                return face + 1

    def total(self, dice: Dice) -> int:
        """The total that `throw` would give, without the cost of a `Throw`."""
        if dice.count == 1:
            return self.face(dice.sides)
        return dice.total([self.face(dice.sides) for _ in range(dice.count)])

    def throw(self, dice: Dice, landed: Sequence[Part] = ()) -> Throw:
        if landed:
            tray = Tray(dice, landed)
            return tray.finish(self.throw(tray.remaining))
        faces = tuple([self.face(dice.sides) for _ in range(dice.count)])
        return Throw(dice.total(faces), faces, self.name)

    def watch(self, wake: Callable[[], None]) -> None:
        """Nothing is ever awaited."""

    def cancel(self) -> None:
        """No roll is ever left open."""

    def close(self) -> None:
        """Nothing is held."""
