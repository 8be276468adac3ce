"""Makes tables of cells and of lists, whatever kind of file those were read from."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct, structs

from solo.dice.notation import Dice
from solo.errors import Refusal
from solo.tables import dice
from solo.tables.ranges import Range, read_ranges
from solo.tables.table import Row, Table
from solo.text.emphasis import unmarked

_OPENING_RANGE = re.compile(
    r"""(?P<bold>\*\*|__)?
        (?P<range>\d+(?:\s?[-‐-―−]\s?\d+|\+)?(?:,\s?\d+)*)
        (?P<mark>[.:)]?(?(bold)(?P=bold))(?:\s*[.:)=]|\s+[-–—])?)
        (?P<space>\s+)(?P<text>\S.*)""",
    re.VERBOSE,
)
_NAMES_THE_ROLL = ("roll", "die", "dice", "#")


class Cells(Struct, frozen=True):
    """One line of a grid."""

    line: int
    cells: Sequence[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Item(Struct, frozen=True):
    """One entry of a list."""

    line: int
    text: str
    number: int | None = None
    """In a numbered list."""


class BadRow(Refusal):
    """A row of a table that is plainly for rolling cannot be read."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message, "bad-table")
        self.line = line


def from_grid(title: str, lines: Sequence[Cells], *, has_header: bool) -> list[Table]:
    """The tables in a grid: none if it is not for rolling, and several if they share it."""
    header, body = _header_and_body([one for one in lines if any(one.cells)], lines, has_header)
    if not body:
        return []
    width = max(len(one.cells) for one in body)
    if width == 1:
        return [from_list(title, [Item(one.line, one[0]) for one in body])]
    if not _is_for_rolling(header, body):
        return []
    starts = [0, *[at for at in range(2, width - 1) if _starts_a_fold(at, header, body)]]
    caption = _caption(lines[0], body)
    tables: list[Table] = []
    for start, end in pairwise([*starts, width]):
        rows = _rows(body, start, end)
        if tables and continues(tables[-1].rows, rows):
            rows = [*tables.pop().rows, *rows]
        table = _table(title, dice.in_header(header[start]), rows, header.line)
        columns = caption or ", ".join(filter(None, map(unmarked, header.cells[start + 1 : end])))
        tables.append(structs.replace(table, aliases=(columns,) if columns else ()))
    if len(tables) == len(starts) > 1:
        names = [unmarked(header[start + 1]) for start in starts]
        return [structs.replace(t, name=n or t.name) for t, n in zip(tables, names, strict=True)]
    return tables


def from_list(title: str, items: Sequence[Item]) -> Table:
    """A list is rolled by its own numbers if it has any, and otherwise on a die of its length."""
    line = items[0].line
    if rows := _numbered_rows(items) or ranged_rows(items):
        return _table(title, None, rows, line)
    name, named = dice.split_title(title)
    totals = Table(name, named, (), line).possible if named else None
    if not (named and totals and len(totals) == len(items)):
        named, totals = str(Dice(1, len(items))), range(1, len(items) + 1)
    rows = [Row(Range(n, n), item.text, item.line) for n, item in zip(totals, items, strict=True)]
    return Table(name, named, tuple(rows), line)


def with_roll_first(lines: Sequence[Cells]) -> list[Cells]:
    """The same grid, with its totals moved to the first column if a header puts them in another."""
    if any(read_ranges(one[0]) or names_the_roll(one[0]) for one in lines[:3]):
        return list(lines)
    for top, header in enumerate(lines[:3]):
        for at, cell in enumerate(header.cells):
            if names_the_roll(cell) and _rise([one[at] for one in lines[top + 1 :]]):
                return [
                    Cells(one.line, [one[at], *one.cells[:at], *one.cells[at + 1 :]])
                    for one in lines
                ]
    return list(lines)


def _rise(column: Sequence[str]) -> bool:
    """A table's totals rise from row to row, as a column of hit dice does not."""
    lows = [ranges[0].low for cell in column if (ranges := read_ranges(cell))]
    return len(lows) > 1 and all(above < below for above, below in pairwise(lows))


def names_the_roll(cell: str) -> bool:
    return dice.in_header(cell) is not None or unmarked(cell).lower() in _NAMES_THE_ROLL


def continues(above: Sequence[Row], below: Sequence[Row]) -> bool:
    """Whether some rows are the rest of a table: they all start above its last."""
    return min(row.totals.low for row in below) > max(row.totals.low for row in above)


def joined(title: str, above: Table, below: Table) -> Table:
    """One table that was printed in two parts."""
    implied = above.dice == dice.implied([row.totals for row in above.rows])
    whole = _table(title, None if implied else above.dice, [*above.rows, *below.rows], above.line)
    return structs.replace(whole, aliases=above.aliases)


def _table(title: str, in_header: str | None, rows: list[Row], line: int) -> Table:
    name, in_title = dice.split_title(title)
    rows = _with_zeros_settled(rows)
    roll = in_header or in_title
    if roll is None:
        return Table(name, dice.implied([row.totals for row in rows]), tuple(rows), line)
    table = Table(name, roll, tuple(rows), line)
    ends = min(row.totals.low for row in rows), max(row.totals.high for row in rows)
    if (possible := table.possible) and ends == (possible[0] - 1, possible[-1] - 1) == (0, ends[1]):
        # The table counts from 0, as a d10 is printed.
        return structs.replace(table, dice=f"{roll} - 1")
    return table


def _with_zeros_settled(rows: list[Row]) -> list[Row]:
    """A 00 that comes first is 0, and a 0 that follows 9 is 10."""
    first, last = rows[0], rows[-1]
    if len(rows) > 1 and first.totals == Range(100, 100) and rows[1].totals.low == 1:
        return [structs.replace(first, totals=Range(0, 0)), *rows[1:]]
    if len(rows) > 1 and last.totals.high == 0 and 0 < rows[-2].totals.high < 10:
        rows = [*rows[:-1], structs.replace(last, totals=Range(last.totals.low or 10, 10))]
    for row in rows:
        if row.totals.low > row.totals.high:
            meant = Range(row.totals.high, row.totals.low)
            raise BadRow(f"Write the lower number first: {meant}.", row.line)
    return rows


def _header_and_body(
    filled: list[Cells], lines: Sequence[Cells], has_header: bool
) -> tuple[Cells, list[Cells]]:
    """The true header is the last line above the first range, under any title or empty line."""
    none = Cells(lines[0].line, ())
    if all(len(one.cells) == 1 for one in filled):
        return none, [one for one in filled if not (has_header and one is lines[0])]
    for at, one in enumerate(filled[:3]):
        if names_the_roll(one[0]) and not read_ranges(one[0]):
            below = filled[at + 1 :]
            is_title = not any(one.cells[1:]) and below and not read_ranges(below[0][0])
            if is_title and names_the_roll(below[0][0]):
                roll = below[0][0] if dice.in_header(below[0][0]) else one[0]
                return Cells(one.line, [roll, *below[0].cells[1:]]), below[1:]
            return one, below
        if read_ranges(one[0]):
            return filled[at - 1] if at else none, filled[at:]
    return none, []


def _caption(top: Cells, body: Sequence[Cells]) -> str:
    """A title that has the grid's first line to itself."""
    if top is body[0] or any(top.cells[1:]):
        return ""
    name, roll = dice.split_title(unmarked(top[0]))
    return name if roll or not dice.in_header(name) else ""


def _is_for_rolling(header: Cells, body: Sequence[Cells]) -> bool:
    if names_the_roll(header[0]):
        return True
    return 2 * sum(read_ranges(one[0]) is not None for one in body) > len(body)


def _starts_a_fold(column: int, header: Cells, body: Sequence[Cells]) -> bool:
    """A column of prices is numbers too, but is not headed as the first one is."""
    written = [one[column] for one in body if one[column]]
    is_headed_so = header[column] == header[0] or dice.in_header(header[column]) is not None
    return is_headed_so and bool(written) and all(map(read_ranges, written))


def _rows(body: Sequence[Cells], start: int, end: int) -> list[Row]:
    rows: list[Row] = []
    for one in body:
        text = ", ".join(filter(None, one.cells[start + 1 : end]))
        if ranges := read_ranges(one[start]):
            rows += [Row(totals, text, one.line) for totals in ranges]
        elif one[start] and not dice.in_header(one[start]):
            message = f'"{one[start][:40]}" is no total. Write one like 6, 2-5, 11+ or "6, 8".'
            raise BadRow(message, one.line)
        elif text and not one[start]:
            if not rows:
                raise BadRow("This row has no total in its first column.", one.line)
            # A long result runs on into the next line.
            rows[-1] = structs.replace(rows[-1], text=f"{rows[-1].text} {text}")
    if not rows:
        raise BadRow("This table has no row with a total.", body[0].line)
    return rows


def _numbered_rows(items: Sequence[Item]) -> list[Row]:
    """Markdown lets every item be "1.", so the numbers count only if they rise."""
    numbers = [item.number for item in items if item.number is not None]
    if len(numbers) < max(2, len(items)) or any(a >= b for a, b in pairwise(numbers)):
        return []
    return [Row(Range(n, n), item.text, item.line) for n, item in zip(numbers, items, strict=True)]


def ranged_rows(items: Sequence[Item]) -> list[Row]:
    """Read "1-3: fog". Without the colon it could be "2-5 wolves", unless the totals fit."""
    rows, is_marked = [], True
    for item in items:
        parts = _OPENING_RANGE.fullmatch(item.text)
        if not (parts and (ranges := read_ranges(parts["range"]))):
            return []
        rows += [Row(totals, parts["text"], item.line) for totals in ranges]
        is_marked &= bool(parts["mark"]) or parts["space"] != " "
    fits = all(a.totals.high + 1 == b.totals.low for a, b in pairwise(rows))
    has_span = any(row.totals.high != row.totals.low for row in rows)
    is_a_whole_die = rows[0].totals.low == 1 and len(rows) > 3
    return rows if is_marked or (len(rows) > 1 and fits and (has_span or is_a_whole_die)) else []
