"""The `key: value` lines of a script, as a rule system reads them."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from msgspec import Struct

from solo import limits
from solo.errors import Refusal, Report, Where
from solo.rulebook import values
from solo.text.names import did_you_mean, key

T = TypeVar("T")
D = TypeVar("D")


class Field(Struct, frozen=True):
    value: str
    where: Where


class Block:
    """A definition, the front matter or a fight's terms.

    A bad value is reported and read as the default, so that reading goes on and finds every
    error. The keys that were asked for are the known ones; `finish` reports any other.
    """

    def __init__(self, kind: str, name: str, where: Where, report: Report) -> None:
        self.kind = kind
        self.name = name
        self.key = key(name)
        self.where = where
        self.report = report
        self.fields: dict[str, Field] = {}
        self._asked: set[str] = set()

    def add(self, name: str, value: str, where: Where) -> None:
        if key(name) in self.fields:
            self.report.error(where, "duplicate-name", f'"{name}" is given twice.')
        self.fields[key(name)] = Field(value, where)

    def __contains__(self, name: str) -> bool:
        self._asked.add(name)
        return name in self.fields

    def read(self, name: str, parse: Callable[[str], T], default: D) -> T | D:
        if name not in self:
            return default
        try:
            return parse(self.fields[name].value)
        except Refusal as refusal:
            self.report.refused(self.fields[name].where, refusal)
            return default

    def require(self, name: str, parse: Callable[[str], T], stand_in: T) -> T:
        if name not in self:
            subject = self.name or f"The {self.kind}"
            self.report.error(self.where, "missing-key", f'{subject} needs a "{name}:" line.')
        return self.read(name, parse, stand_in)

    def attribute(self, name: str, low: int = 0, high: int = limits.NUMBER) -> int:
        """A number that must be there."""
        return self.require(name, lambda text: values.whole(text, low, high), low)

    def number(
        self, name: str, default: int, low: int = -limits.NUMBER, high: int = limits.NUMBER
    ) -> int:
        return self.read(name, lambda text: values.whole(text, low, high), default)

    def word(self, name: str, known: Collection[str], default: str) -> str:
        return self.read(name, lambda text: values.one_of(text, known, f'"{name}"'), default)

    def flag(self, name: str, default: bool = False) -> bool:
        return self.read(name, values.yes_or_no, default)

    def finish(self) -> None:
        for name, field in self.fields.items():
            if name not in self._asked:
                hint = did_you_mean(name, self._asked)
                message = f'"{name}" means nothing in this {self.kind}.{hint}'
                self.report.error(field.where, "unknown-key", message)


class Book(Struct, frozen=True):
    """The parts of an adventure from which a rule system sets itself up. Each is by key."""

    front: Block
    characters: Mapping[str, Block]
    items: Mapping[str, Block]
    spells: Mapping[str, Block]
