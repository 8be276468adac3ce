"""Rolls on a table, and on whatever its row leads to."""

from collections.abc import Callable

from solo import limits
from solo.dice.formula import Formula
from solo.model.play import Play
from solo.model.rolls import Roll, terms
from solo.tables import links
from solo.tables.dice import rollable
from solo.tables.table import Link, Row, Table
from solo.text.emphasis import spans
from solo.text.names import key
from solo.text.printing import printable

_TIMES_ROUND = 3
"""A table may lead back to itself, as "roll twice" does, but only so many times over."""
_TRIES_FOR_A_NEW_ROW = 5
_ENDS = tuple(".?!:;,")


class Consultation:
    """One roll on a table, with all the rolls that follow from it."""

    def __init__(self, follow: Callable[[Link, Table], Table | None]) -> None:
        self._follow = follow
        self._open: list[Table] = []
        self._rolls = 0

    def result(self, table: Table) -> Play[str]:
        row = yield from self._row(table, table.dice)
        return (yield from self._told(table, row))

    def _row(self, table: Table, dice: str) -> Play[Row]:
        self._rolls += 1
        total = yield from self._total(rollable(dice, table.rows), f"roll on {table.name}", table)
        return table.rows[table.index_for(total)]

    def _total(self, formula: Formula, why: str, table: Table) -> Play[int]:
        total, added = formula.constant, terms(("modifier", formula.constant))
        for sign, dice in formula.dice:
            if dice.sides == 1:
                total += sign * dice.keep
                continue
            shown = added if formula.dice == ((1, dice),) else ()
            roll = Roll(dice, why, terms=shown, better="unknown", key=key(table.name))
            total += sign * (yield from roll.throw())
        return total

    def _told(self, table: Table, row: Row) -> Play[str]:
        wording = links.wording(row)
        self._open.append(table)
        values = []
        for hole in wording.holes:
            if isinstance(hole, Formula):
                values.append(str((yield from self._total(hole, f"roll for {table.name}", table))))
            else:
                results = yield from self._results(hole, table, row)
                values.append(_together(results) or hole.words)
        further = []
        for link in wording.then:
            further += yield from self._results(link, table, row)
        self._open.pop()
        text = printable("".join(words for _, words in spans(wording.text, values)))
        return _followed_by(text, _together(further))[: limits.TEXT]

    def _results(self, link: Link, origin: Table, origin_row: Row) -> Play[list[str]]:
        table = self._follow(link, origin)
        if table is None:
            return []
        results: list[str] = []
        seen = {origin_row.text} if table.rows is origin.rows else set()
        for _ in range(link.times):
            if self._has_gone_too_far(table):
                return [*results, f"(stopped: {table.name} keeps leading to more rolls)"]
            for _ in range(_TRIES_FOR_A_NEW_ROW):
                row = yield from self._row(table, link.dice or table.dice)
                if not (link.distinct and row.text in seen):
                    break
            seen.add(row.text)
            results.append((yield from self._told(table, row)))
        return results

    def _has_gone_too_far(self, table: Table) -> bool:
        times_round = sum(one.rows is table.rows for one in self._open)
        return times_round >= _TIMES_ROUND or self._rolls >= limits.TABLE_ROLLS


def _together(results: list[str]) -> str:
    parted = [one if one.endswith(_ENDS) else f"{one};" for one in results[:-1]]
    return " ".join(parted + results[-1:])


def _followed_by(text: str, results: str) -> str:
    if not results:
        return text
    if not text or links.says_only_roll_again(text):
        return results
    return f"{text} {results}" if text.endswith(_ENDS) else f"{text}: {results}"
