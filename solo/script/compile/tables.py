"""Compiles the `## Table:` sections."""

from msgspec.structs import replace

from solo.errors import Refusal, Where
from solo.script import places
from solo.script.adventure import RandomTable
from solo.script.compile.context import Context
from solo.script.compile.prose import as_shown
from solo.script.syntax.contents import is_a_name
from solo.script.syntax.scanner import Section
from solo.script.templates import Template
from solo.tables import markdown
from solo.tables.dice import split_title
from solo.tables.layouts import BadRow
from solo.tables.ranges import Range
from solo.tables.table import Row, Table
from solo.text.names import key


def read_tables(context: Context, sections: list[Section]) -> None:
    for section in sections:
        table = _read(context, section)
        if not is_a_name(table.name):
            message = "A table needs a name of up to 200 characters, with no comma or bracket."
            context.report.error(section.where, "bad-name", message)
        compiled = _compiled(context, section, table)
        if (first := context.tables.setdefault(key(table.name), compiled)) is not compiled:
            message = (
                f'"{table.name}" is already a table, at {first.where.file}:{first.where.line}.'
            )
            context.report.error(section.where, "duplicate-name", message)


def _read(context: Context, section: Section) -> Table:
    """A section's table. One that cannot be read is reported, and an empty one stands in."""
    name, _ = split_title(section.title)
    try:
        return replace(markdown.read_table(section.text, section.title), name=name)
    except BadRow as refusal:
        context.report.refused(_line(section, refusal.line), refusal)
    except Refusal as refusal:
        context.report.refused(section.where, refusal)
    return Table(name, "d1", (Row(Range(1, 1), "", 0),), 0)


def _compiled(context: Context, section: Section, table: Table) -> RandomTable:
    context.begin(places.of_table(key(table.name)))
    roll = context.expression(table.dice, _line(section, table.line), rolled=True)
    lines = tuple([_line(section, row.line) for row in table.rows])
    # A row that takes several ranges is one text, whose sequences move on for any of them.
    templates: dict[tuple[int, str], Template] = {}
    for row, where in zip(table.rows, lines, strict=True):
        if (row.line, row.text) not in templates:
            text = as_shown(row.text)
            templates[row.line, row.text] = context.template(text, where, rolls="dice")
    results = tuple([templates[row.line, row.text] for row in table.rows])
    return RandomTable(section.where, table, roll, results, lines)


def _line(section: Section, under_heading: int) -> Where:
    number = section.where.line + under_heading
    return Where(section.where.file, number, section.line(number))
