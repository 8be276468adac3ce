"""The rule systems. Each is a package whose `rules` module has a `System`, made from a `Book`."""

import importlib
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from solo.rulebook.definitions import Book
from solo.rulebook.rules import Rules


class Listing(Struct, frozen=True):
    """A system, which is imported only when an adventure uses it."""

    title: str
    package: str
    dice: str

    def __call__(self, book: Book) -> Rules[Any]:
        module = importlib.import_module(f"{__name__}.{self.package}.rules")
        system: Callable[[Book], Rules[Any]] = module.System
        return system(book)


SYSTEMS = {
    "sure": Listing("SURE", "sure", "any dice"),
    "3d6": Listing("Action Dice", "action_dice", "d6s"),
    "2d10": Listing("Mana and Size", "mana_and_size", "d10s and d6s"),
    "d20": Listing("Twelve Phases", "twelve_phases", "a d20 set"),
    "d100": Listing("Percentile", "percentile", "d10s and d6s"),
}
