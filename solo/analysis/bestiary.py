"""What `solo bestiary` tells of the stock foes."""

from collections.abc import Iterator

from msgspec import Struct

from solo.errors import Refusal, Report
from solo.script import stock
from solo.script.compile.commands import GENERAL
from solo.script.syntax.definitions import RawDefinition
from solo.script.syntax.scanner import Row
from solo.systems import SYSTEMS
from solo.text.names import did_you_mean, key

_SHARED_KEYS = ("rank", "immune")


class StockFoe(Struct):
    name: str
    rank: int
    description: str
    immune: str
    habits: list[str]
    """Its lines of script."""
    rules: dict[str, dict[str, str]]
    """Its keys under each system."""


def entries(system: str | None, name: str = "") -> list[StockFoe]:
    """The foe with a name, or else all of them, the least first."""
    books = {
        one: stock.bestiary(one, GENERAL, Report()) for one in ([system] if system else SYSTEMS)
    }
    foes = next(iter(books.values()))
    if name and key(name) not in foes:
        hint = did_you_mean(name, [raw.block.name for raw in foes.values()])
        raise Refusal(f'The bestiary has no "{name}".{hint or " `solo bestiary` lists its foes."}')
    found = []
    for foe in [key(name)] if name else foes:
        raw, fields = foes[foe], foes[foe].block.fields
        found.append(
            StockFoe(
                raw.block.name,
                int(fields["rank"].value),
                raw.description,
                fields["immune"].value if "immune" in fields else "",
                list(_lines(raw.habits)),
                {one: _own_keys(book[foe]) for one, book in books.items()},
            )
        )
    return sorted(found, key=lambda entry: entry.rank)


def _own_keys(raw: RawDefinition) -> dict[str, str]:
    fields = raw.block.fields
    return {name: field.value for name, field in fields.items() if name not in _SHARED_KEYS}


def _lines(rows: list[Row], depth: int = 0) -> Iterator[str]:
    for row in rows:
        yield "  " * depth + row.where.text.strip()
        yield from _lines(row.body, depth + 1)
