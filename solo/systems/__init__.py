"""The rule systems. Each is a package whose `system` module has a `System` as `SYSTEM`."""

import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    # A command that only lists the names, as `solo odds 3d6` does, loads no rules at all.
    from solo.model.world import Character
    from solo.rulebook.definitions import Book
    from solo.rulebook.system import System


class Listing(Struct, frozen=True):
    """A system, which is imported only when an adventure uses it."""

    title: str
    package: str
    dice: str

    def __call__(self, book: "Book") -> "System[Character]":
        module = importlib.import_module(f"{__name__}.{self.package}.system")
        # A system is given back only the characters that it made, so to the engine it is this.
        system: Callable[[Book], System[Character]] = module.SYSTEM
        return system(book)


SYSTEMS = {
    "sure": Listing("SURE", "sure", "any dice"),
    "3d6": Listing("Action Dice", "action_dice", "d6s"),
    "2d10": Listing("Mana and Size", "mana_and_size", "d10s and d6s"),
    "d20": Listing("Twelve Phases", "twelve_phases", "a d20 set"),
    "d100": Listing("Percentile", "percentile", "d10s and d6s"),
}
