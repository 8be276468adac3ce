"""Warnings about a player's table, which can still be rolled on."""

from collections.abc import Callable, Iterator

from solo.dice.formula import parse_formula
from solo.errors import Refusal
from solo.tables import links
from solo.tables.files import place
from solo.tables.ranges import Flaw
from solo.tables.table import Link, Row, Table

_SHOWN = 30


def doubts(table: Table, follow: Callable[[Link, Table], Table | None]) -> list[str]:
    return [
        f"{place(table.file, line)}: warning: {table.name}: {message}"
        for line, message in _doubts(table, follow)
    ]


def _doubts(
    table: Table, follow: Callable[[Link, Table], Table | None]
) -> Iterator[tuple[int, str]]:
    try:
        parse_formula(table.dice)
    except Refusal:
        yield table.line, f'"{table.dice}" is more than dice and numbers, so the rest is left out.'
    for flaw in table.flaws():
        yield table.rows[flaw.row].line, _of_flaw(flaw, table)
    for row in table.rows:
        for link in links.links_in(row):
            if not link.is_mention and follow(link, table) is None:
                yield row.line, f'Row {row.totals} leads to "{link.words}", which is no table here.'


def _of_flaw(flaw: Flaw, table: Table) -> str:
    row = _named(table.rows[flaw.row])
    if flaw.kind == "gap":
        return f"There is a gap at {flaw.totals}, so row {row} stands in."
    if flaw.kind == "overlap":
        first = _named(table.rows[flaw.other])
        return f"Row {row} overlaps row {first} at {flaw.totals}, and the earlier one counts."
    return f"{table.dice} never gives row {row}."


def _named(row: Row) -> str:
    text = row.text if len(row.text) <= _SHOWN else f"{row.text[:_SHOWN].rstrip()}..."
    return f'{row.totals} ("{text}")'
