"""What is amiss with tables and rolls: totals with no row or with two, and rolls with no end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from solo.errors import Report, Where
from solo.script import nodes
from solo.script.adventure import Adventure, RandomTable
from solo.script.compile import rolls
from solo.script.expression import Expression
from solo.script.templates import Template
from solo.tables import ranges
from solo.tables.ranges import Flaw
from solo.text.english import listed
from solo.text.names import key


def endless_tables(adventure: Adventure, report: Report) -> None:
    """A table can end if any row of it rolls only on tables that can."""
    tables = adventure.tables
    waiting: defaultdict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    ending = []
    for name, table in tables.items():
        for result in table.results:
            needed = {*table.roll.tables, *_always_rolled(result)} & tables.keys()
            if not needed:
                ending.append(name)
                break
            for other in needed:
                waiting[other].append((name, needed))
    can_end = set()
    while ending:
        can_end.add(done := ending.pop())
        for name, needed in waiting.pop(done, ()):
            needed.discard(done)
            if not needed:
                ending.append(name)
    for name in tables.keys() - can_end:
        message = f'Every row of "{tables[name].table.name}" leads to more rolls, without end.'
        report.error(tables[name].where, "endless-loop", message)


def _always_rolled(words: Template) -> Iterator[str]:
    for hole in words.holes:
        if isinstance(hole, Expression):
            yield from hole.tables


def doubt_tables(adventure: Adventure, report: Report) -> None:
    rolled_on = {key(name) for name, _ in adventure.mentions.get("table", ())}
    for name, table in adventure.tables.items():
        if name not in rolled_on:
            report.warning(table.where, "unreachable", f'Nothing rolls on "{table.table.name}".')
        _doubt_table(table, report)


def _doubt_table(source: RandomTable, report: Report) -> None:
    possible = source.table.possible
    for flaw in source.table.flaws():
        if flaw.kind == "gap":
            message = f"No row takes {flaw.totals}, so this one stands in."
            report.warning(source.lines[flaw.row], "table-gap", message)
        else:
            _doubt_row(flaw, source.lines, source.table.dice, possible, report)


def doubt_roll(roll: nodes.Roll, report: Report) -> None:
    if roll.gaps and not roll.has_else:
        message = f"No @on takes {listed(roll.gaps[:10], 'or')}. Add one, or an @else."
        report.warning(roll.where, "table-gap", message)
    possible, lines = rolls.totals(roll.roll), [row.where for row in roll.rows]
    for flaw in ranges.flaws(possible, rolls.fixed_ranges(roll.rows)):
        _doubt_row(flaw, lines, roll.roll.text, possible, report)


def _doubt_row(
    flaw: Flaw, lines: Sequence[Where], dice: str, possible: Sequence[int] | None, report: Report
) -> None:
    if flaw.kind == "overlap":
        message = f"Line {lines[flaw.other].line} takes {flaw.totals} too, and comes first."
        report.warning(lines[flaw.row], "table-overlap", message)
    elif flaw.kind == "impossible" and possible:
        message = f"{dice} gives {possible[0]} to {possible[-1]}, and never this."
        report.warning(lines[flaw.row], "never-runs", message)
