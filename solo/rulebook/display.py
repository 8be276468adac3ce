"""The shapes in which a system shows a character."""

from collections.abc import Sequence

from msgspec import Struct


class Gauge(Struct, frozen=True):
    """A bar of health, mana or progress."""

    label: str
    now: int
    most: int
    remarks: tuple[str, ...] = ()
    """Conditions and spare resources, a word or two each."""
    square: int | None = None
    """Where a fighter stands, in systems whose ground is a line."""


class SheetPart(Struct, frozen=True):
    """Part of a character sheet, as rows of a label and a value."""

    title: str
    rows: Sequence[tuple[str, str]]
