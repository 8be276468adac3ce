"""The options that a script adds to a menu."""

from solo.model.options import Option


class ScriptChoice(Option, frozen=True):
    place: str
    """That of the `Choice`."""


class ItemUse(Option, frozen=True):
    item: str
    """The key of an item that has a `@use`."""
