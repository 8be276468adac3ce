"""The options that a script adds to a menu."""

from solo.model.options import Option


class ScriptChoice(Option, frozen=True):
    place: str
    """That of the `Choice`."""


class ItemUse(Option, frozen=True):
    item: str
    """The key of an item that has a `@use`."""


class Trade(Option, frozen=True):
    """Buying or selling in a shop."""

    item: str
    """Its name."""
    count: int
    """What the hero gains of it, which for a sale is less than nothing."""
    takings: int
    """The same, of money."""
