"""A random table: what is rolled, and the row that each total gives."""

from collections.abc import Sequence

from msgspec import Struct

from solo.dice.formula import Formula, parse_formula
from solo.errors import Refusal
from solo.tables.ranges import Flaw, Range, flaws, shifted


class Link(Struct, frozen=True):
    """A roll that a row calls for. With no note and no name, it is on the row's own table."""

    name: str = ""
    """A table's name, or one of its `aliases`."""
    note: str = ""
    """The name of the file that the table is in, without its ending."""
    words: str = ""
    """What stands in its place if there is no such table."""
    times: int = 1
    dice: str = ""
    """In place of the table's own."""
    distinct: bool = False
    """Whether a row that has come up already is rolled again."""
    is_mention: bool = False
    """Whether it may well lead to something other than a table."""


class Wording(Struct, frozen=True):
    """A row as it is rolled."""

    text: str
    """With a `HOLE` for each of the `holes`."""
    holes: tuple[Link | Formula, ...] = ()
    then: tuple[Link, ...] = ()
    """Rolls whose results follow the text."""


class Row(Struct, frozen=True):
    totals: Range
    text: str
    """As it is written, with any Markdown. Several columns are joined by commas."""
    line: int
    """Counted from 1, in the text that was read. It is 0 in a file that is not read by lines."""
    wording: Wording | None = None
    """Where the file gives the row's links apart from its text."""


class Table(Struct, frozen=True):
    name: str
    dice: str
    """Dice notation, with whatever its writer adds to it: "2d6", "d8 + depth"."""
    rows: tuple[Row, ...]
    line: int
    aliases: tuple[str, ...] = ()
    """What else a link may call it: a block id, its heading, a Datasworn id."""
    within: tuple[str, ...] = ()
    """The headings or collections that it stands under, outermost first."""
    file: str = ""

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
