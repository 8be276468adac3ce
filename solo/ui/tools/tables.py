"""The screen of `solo tables`."""

from collections.abc import Sequence
from itertools import groupby

from solo.tables.table import Table
from solo.text.english import counted
from solo.ui.screen import Screen, wants_plain


def show(tables: Sequence[Table], built_in: str) -> None:
    screen = Screen(wants_plain())
    if not tables:
        screen.say("There are no tables to roll on here.")
        return
    for file, its_tables in groupby(tables, key=lambda table: table.file):
        screen.title("Built in" if file == built_in else file)
        screen.facts((table.name, _size(table)) for table in its_tables)
    screen.gap()
    screen.say("To roll on one: solo roll --table NAME [--tables PATH]", "dim")


def _size(table: Table) -> str:
    if table.dice == "d1":
        return "made of other tables"
    return f"{table.dice}, {counted(len(table.rows), 'row')}"
