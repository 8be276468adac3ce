"""Reads a table from its file, in the steps that a save keeps."""

from collections.abc import Sequence

from solo.errors import Refusal, SoloError
from solo.model.consulting import Consult, Reading, Thrown
from solo.model.rolls import Roll
from solo.tables.collection import Collection
from solo.tables.table import Table

_MOST_RESULTS = 1_000


def reading(tables: Collection, consult: Consult, *, with_results: bool) -> Reading:
    """What a table says after the rolls made so far.

    `with_results`, it also says what the next roll can come to. That roll can then be thrown,
    undone or fixed in a later sitting, whatever has become of the file.
    """
    try:
        table = tables.find(consult.table)
        step = _after(tables, table, consult.thrown)
    except SoloError as error:
        return Reading(consult.table, str(error), failed=True)
    if isinstance(step, str):
        return Reading(table.name, step)
    results = {}
    if with_results and len(step.dice.totals) <= _MOST_RESULTS:
        for total in step.dice.totals:
            if text := _result(tables, table, [*consult.thrown, Thrown(step.dice, total)]):
                results[total] = text
    return Reading(table.name, step.why, step.dice, step.terms, results)


def _result(tables: Collection, table: Table, thrown: Sequence[Thrown]) -> str | None:
    try:
        step = _after(tables, table, thrown)
    except SoloError:
        return None
    return step if isinstance(step, str) else None


def _after(tables: Collection, table: Table, thrown: Sequence[Thrown]) -> Roll | str:
    """Roll a table on these totals, and give the roll that it needs next, or else its result."""
    play, waiting, total = tables.roll(table), list(thrown), None
    try:
        while True:
            item, total = play.send(total), None
            if not isinstance(item, Roll):
                continue
            if not waiting:
                return item
            if waiting[0].dice != item.dice:
                raise Refusal(f'The table "{table.name}" has changed. Roll on it again.')
            total = waiting.pop(0).total
    except StopIteration as stop:
        return str(stop.value)
