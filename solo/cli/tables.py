"""`solo tables`."""

import sys
from pathlib import Path

import click
from msgspec import json

from solo.cli.table_paths import TABLES_PATH
from solo.dice.formula import Formula
from solo.tables.collection import Collection
from solo.tables.dice import rollable
from solo.tables.doubts import doubts
from solo.tables.ranges import ENDLESS
from solo.tables.table import Row, Table
from solo.text.printing import printable


@click.command("tables")
@click.argument("paths", metavar="[PATH]", nargs=-1, type=TABLES_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the tables and their rows as JSON.")
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """List your random tables, or those of a file or folder."""
    collection = Collection(paths)
    files = {file.name: file for file in collection.files if not paths or file.root in paths}
    tables = [table for table in collection.tables if table.file in files]
    if as_json:
        click.echo(json.format(json.encode([_as_data(table) for table in tables])))
    else:
        from solo.ui.tools.tables import show

        show(tables, collection.built_in.name)
    problems = [problem for file in files.values() for problem in file.problems]
    warnings = [warning for table in tables for warning in doubts(table, collection.follow)]
    for message in warnings + problems:
        click.echo(printable(message), err=True)
    if problems and not tables:
        sys.exit(1)


def _as_data(table: Table) -> dict[str, object]:
    return {
        "name": table.name,
        "dice": table.dice,
        "rows": [_row(row, table) for row in table.rows],
    }


def _row(row: Row, table: Table) -> dict[str, object]:
    """A row such as "11+" ends where the dice do."""
    low, high = row.totals.low, row.totals.high
    if ENDLESS in (-low, high):
        least, most = _span(rollable(table.dice, table.rows))
        if high == ENDLESS:
            high = max(low, most)
        else:
            low = min(high, least)
    return {"low": low, "high": high, "text": row.text}


def _span(formula: Formula) -> tuple[int, int]:
    """The lowest and the highest total of some dice."""
    least = most = formula.constant
    for sign, dice in formula.dice:
        ends = sign * dice.totals[0], sign * dice.totals[-1]
        least += min(ends)
        most += max(ends)
    return least, most
