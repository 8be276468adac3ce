"""The player's own dice. Any die that is not in their bag is made from one that is."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache

from solo.dice.notation import Dice, Throw, parse_dice
from solo.errors import Refusal
from solo.sources.conversion import mean_throws
from solo.sources.tray import Part, Tray
from solo.sources.typed_line import TYPED
from solo.text.figures import in_ascii

DEFAULT_BAG = (4, 6, 8, 10, 12, 20)

_DIE = r"[dw](?:[0-9]+|%)"


def parse_bag(text: str) -> tuple[int, ...]:
    """Read "d6,d10,d20" as the sizes of those dice, smallest first."""
    squeezed = "".join(in_ascii(text).lower().split())
    if not re.fullmatch(f"(?:{_DIE},?)+", squeezed):
        raise Refusal(f'"{text}" is not a bag of dice. Name each size once, like d6,d10,d20.')
    sizes = {parse_dice(die).sides for die in re.findall(_DIE, squeezed)}
    if 1 in sizes:
        raise Refusal("A real die has at least 2 sides.")
    return tuple(sorted(sizes))


class TypedDice:
    """Whoever prompts asks for `wanted`, and puts in a tray what `typed_line.read` gives."""

    name = TYPED
    by_hand = True
    hint = ""
    landed = ()

    def __init__(self, bag: tuple[int, ...] = DEFAULT_BAG) -> None:
        self.bag = bag

    def fetch(self, sides: Collection[int]) -> list[int]:
        """The sizes of the real dice that a player needs for dice of these sizes."""
        return sorted({_real_die(size, self.bag) for size in sides if size > 1})

    def wanted(self, dice: Dice) -> Dice:
        """The real dice to throw next for this roll."""
        return dice if self._at_hand(dice.sides) else Dice(1, _real_die(dice.sides, self.bag))

    def throw(self, dice: Dice, landed: Sequence[Part] = ()) -> Throw | None:
        """Only dice of one side fall without the player."""
        return Tray(dice, landed).result(self.name)

    def watch(self, wake: Callable[[], None]) -> None:
        """Whoever reads the player's line knows of it."""

    def cancel(self) -> None:
        """The tray holds the open roll."""

    def close(self) -> None:
        """Nothing is held."""

    def _at_hand(self, sides: int) -> bool:
        return sides in self.bag or (sides == 100 and 10 in self.bag)


@cache
def _real_die(sides: int, bag: tuple[int, ...]) -> int:
    """The die itself, or else the one that needs the fewest throws: the smallest, if some tie."""
    if sides in bag:
        return sides
    if sides == 100 and 10 in bag:
        return 10
    return min(sorted(bag), key=lambda real_sides: mean_throws(sides, real_sides))
