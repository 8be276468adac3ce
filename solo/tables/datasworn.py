"""Reads the oracles of a Datasworn file, of version 0.0.10 or 0.1.0."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct, field

from solo import limits
from solo.errors import Refusal
from solo.tables import dice, links
from solo.tables.layouts import BadRow
from solo.tables.ranges import Range
from solo.tables.table import Link, Row, Table, Wording
from solo.text.emphasis import HOLE, unmarked
from solo.text.printing import clean

_PLACEHOLDER = re.compile(r"\{\{(?:text|result)[0-9]?[:>]([^{}]+)\}\}")
_SCHEME = re.compile(r"^(?:id|datasworn):")
_AN_ORACLE = re.compile(r"oracle_rollable:|^[^/]+/oracles/")


class _Totals(Struct):
    min: int | None = None
    max: int | None = None


class _Texts(Struct):
    text: str | None = None
    text2: str | None = None
    text3: str | None = None


class _FurtherRoll(Struct):
    oracle: str | None = None
    dice: str | None = None
    duplicates: str = "reroll"
    number_of_rolls: int = 1


class _Row(_Texts):
    min: int | None = None
    max: int | None = None
    roll: _Totals | None = None
    """Version 0.1.0 has `min` and `max` in here."""
    template: _Texts | None = None
    oracle_rolls: list[_FurtherRoll] | None = None
    embed_table: str | None = None


class _Oracle(Struct):
    rows: list[_Row]
    id: str = field(name="_id", default="")
    dice: str = "1d100"


def read_tables(text: str, title: str) -> Iterator[Table | BadRow]:
    try:
        package = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This cannot be read: {error}.") from None
    if not (isinstance(package, dict) and package.keys() & {"datasworn_version", "oracles"}):
        raise Refusal('This JSON is not Datasworn: it has no "datasworn_version" or "oracles".')
    for names, found in _oracles(list(package.values()), ()):
        *within, name = names or (title,)
        try:
            oracle = msgspec.convert(found, _Oracle, strict=False)
        except msgspec.ValidationError as error:
            yield BadRow(f'"{name}" cannot be read: {error}.', 0)
            continue
        if rows := tuple(filter(None, map(_row, oracle.rows))):
            roll = dice.in_header(oracle.dice) or dice.implied([row.totals for row in rows])
            yield Table(name, roll, rows, 0, (oracle.id,) if oracle.id else (), tuple(within))


def _oracles(
    value: object, names: tuple[str, ...], depth: int = 0
) -> Iterator[tuple[tuple[str, ...], object]]:
    """Whatever has rows, in a collection, a move or an asset, with the names that lead to it."""
    if isinstance(value, dict):
        if isinstance(name := value.get("name"), str) and name.strip():
            names = (*names, unmarked(_on_one_line(name)))
        if "rows" in value:
            yield names, value
            return
        value = list(value.values())
    if isinstance(value, list) and depth < limits.NESTING:
        for inner in value:
            if isinstance(inner, dict | list):
                yield from _oracles(inner, names, depth + 1)


def _row(row: _Row) -> Row | None:
    """A row with no totals is printed for information only."""
    totals = row.roll or row
    if totals.min is None or totals.max is None:
        return None
    text = _joined(row.text, row.text2, row.text3)
    return Row(Range(totals.min, totals.max), text, 0, _wording(row, text))


def _wording(row: _Row, text: str) -> Wording | None:
    if template := row.template:
        text = _joined(
            template.text or row.text, template.text2 or row.text2, template.text3 or row.text3
        )
    if not (row.oracle_rolls or row.embed_table or "](" in text or "{{" in text):
        return None
    holes = [_link(id) for id in _PLACEHOLDER.findall(text)]
    then = [
        _link(one.oracle or "", one.number_of_rolls, one.dice or "", one.duplicates == "reroll")
        for one in row.oracle_rolls or ()
    ]
    if not (then or holes):
        targets = [_SCHEME.sub("", target) for _, target in links.web_links(text)]
        ids = [row.embed_table] if row.embed_table else filter(_AN_ORACLE.search, targets)
        then = [_link(id) for id in ids]
    filled = {hole.name for hole in holes}
    then = [link for link in then if link.name not in filled]
    return Wording(links.readable(_PLACEHOLDER.sub(HOLE, text)), tuple(holes), tuple(then))


def _link(id: str, times: int = 1, dice: str = "", distinct: bool = False) -> Link:
    id = _on_one_line(id)
    return Link(id, words=id, times=times, dice=dice, distinct=distinct)


def _joined(*texts: str | None) -> str:
    return _on_one_line(", ".join(filter(None, texts)))


def _on_one_line(text: str) -> str:
    """JSON can spell any code with an escape, so its strings are cleaned once they are decoded."""
    return text if text.isascii() and text.isprintable() else " ".join(clean(text).split())
