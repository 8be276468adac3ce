"""A random table: what is rolled, and the row that each total gives."""

from collections.abc import Sequence

from msgspec import Struct

from solo.dice.formula import parse_formula
from solo.errors import Refusal
from solo.tables.ranges import Flaw, Range, flaws, shifted


class Row(Struct, frozen=True):
    totals: Range
    text: str
    """As it is written, with any Markdown. Several columns are joined by commas."""
    line: int
    """Counted from 1, in the text that was read."""


class Table(Struct, frozen=True):
    name: str
    dice: str
    """Dice notation, with whatever its writer adds to it: "2d6", "d8 + depth"."""
    rows: tuple[Row, ...]
    line: int

    def index_for(self, total: int) -> int:
        """The first row that takes a total; or else the nearest below it, or the lowest."""
        for index, row in enumerate(self.rows):
            if row.totals.low <= total <= row.totals.high:
                return index
        ranges = [row.totals for row in self.rows]
        below = [totals for totals in ranges if totals.high < total]
        return ranges.index(max(below, key=lambda one: one.high) if below else min(ranges))

    @property
    def possible(self) -> Sequence[int] | None:
        """The totals that the roll can give, if it is one kind of dice and at most a number."""
        try:
            formula = parse_formula(self.dice)
        except Refusal:
            return None
        (sign, dice), *others = formula.dice
        return None if others or sign < 0 else shifted(dice.totals, formula.constant)

    def flaws(self) -> list[Flaw]:
        return flaws(self.possible, [row.totals for row in self.rows])
