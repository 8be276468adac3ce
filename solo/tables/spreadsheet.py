"""Reads the tables of a spreadsheet that was saved as CSV."""

import csv
import io
from collections.abc import Iterator
from itertools import pairwise, takewhile

from solo.errors import Refusal
from solo.tables import dice, layouts, purpose
from solo.tables.layouts import BadRow, Cells, Item
from solo.tables.ranges import read_ranges
from solo.tables.table import Table
from solo.text.names import key

_SEPARATORS = "\t,;|"
_SAMPLE = 20_000
_HEADS_A_COLUMN = ("result", "results", "text", "name", "item", "entry", "description")


def read_tables(text: str, title: str) -> Iterator[Table | BadRow]:
    try:
        separator = max(_SEPARATORS, key=lambda one: _fitness(_lines(text[:_SAMPLE], one)))
        lines = layouts.with_roll_first(_without_empty_columns(_lines(text, separator)))
    except csv.Error as error:
        raise Refusal(f"This cannot be read as CSV: {error}.") from None
    wide = _wide(lines)
    try:
        if 2 * len(wide) <= len(lines) and not any(read_ranges(one[0]) for one in wide):
            yield from _one_list(title, lines)
        elif any(read_ranges(one[0]) or dice.in_header(one[0]) for one in wide):
            yield from _with_totals(title, lines, wide)
        else:
            yield from _lists_side_by_side([one for one in lines if one.line >= wide[0].line])
    except BadRow as bad:
        yield bad


def _lines(text: str, separator: str) -> list[Cells]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    lines = [Cells(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    return [one for one in lines if any(one.cells) and not one[0].lower().startswith("sep=")]


def _fitness(lines: list[Cells]) -> tuple[int, int]:
    """The right separator cuts the totals off cleanly, or at least cuts the most lines."""
    filled = [[cell for cell in one.cells if cell] for one in lines if len(one.cells) > 1]
    return sum(read_ranges(cells[0]) is not None for cells in filled), len(filled)


def _without_empty_columns(lines: list[Cells]) -> list[Cells]:
    """A title may stand further left than its table."""
    margins = [next(at for at, cell in enumerate(one.cells) if cell) for one in _wide(lines)]
    margin = min(margins) if 2 * len(margins) > len(lines) else 0
    used = sorted(
        {at for one in lines for at, cell in enumerate(one.cells) if cell and at >= margin}
    )
    kept = [Cells(one.line, [one[at] for at in used if at < len(one.cells)]) for one in lines]
    return [one for one in kept if any(one.cells)]


def _wide(lines: list[Cells]) -> list[Cells]:
    """All but those that fill only one cell, as a title or a note at the foot does."""
    return [one for one in lines if sum(map(bool, one.cells)) > 1]


def _with_totals(title: str, lines: list[Cells], wide: list[Cells]) -> list[Table]:
    above = list(takewhile(lambda one: not read_ranges(one[0]), wide))
    header = [one for one in above if layouts.names_the_roll(one[0])][-1:] or above[-1:]
    first = header[0].line + 1 if header else wide[0].line
    last = max([one.line for one in lines if read_ranges(one[0]) or not one[0]] + [wide[-1].line])
    body = [one for one in lines if first <= one.line <= last]
    if header:
        # A header is repeated at the top of each printed page.
        body = [one for one in body if one.cells != header[0].cells]
    if purpose.is_reference(header, title):
        return []
    if _has_two_columns_of_totals(body):
        header = [Cells(one.line, [one[0], *one.cells[2:]]) for one in header]
        body = [Cells(one.line, [f"{one[0]}-{one[1]}", *one.cells[2:]]) for one in body]
    return layouts.from_grid(title, header + body, has_header=bool(header))


def _has_two_columns_of_totals(body: list[Cells]) -> bool:
    """Whether the rows read "from, to, result"."""
    if not all(_is_number(one[0]) and _is_number(one[1]) and one[2] for one in body):
        return False
    steps = [int(below[0]) - int(above[1]) for above, below in pairwise(body)]
    return 2 * steps.count(1) > len(steps)


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10


def _one_list(title: str, lines: list[Cells]) -> list[Table]:
    items = [Item(one.line, ", ".join(filter(None, one.cells))) for one in lines]
    if items and key(items[0].text) in (key(title), *_HEADS_A_COLUMN):
        del items[0]
    return [layouts.from_list(title, items)] if len(items) > 1 else []


def _lists_side_by_side(lines: list[Cells]) -> list[Table]:
    """With no totals, each column is a list under its name. A price list has none."""
    header, *body = lines
    columns = [
        (name, [Item(one.line, one[at]) for one in body if one[at]])
        for at, name in enumerate(header.cells)
    ]
    if any(items and all(item.text[0].isdigit() for item in items) for _, items in columns):
        return []
    return [layouts.from_list(name, items) for name, items in columns if name and len(items) > 1]
