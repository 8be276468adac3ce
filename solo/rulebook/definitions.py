"""The `key: value` lines of a script, as a rule system reads them."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Self, TypeVar

from msgspec import Struct

from solo import limits
from solo.errors import Refusal, Report, Where
from solo.rulebook import values
from solo.text.names import did_you_mean, is_slip, key

T = TypeVar("T")
D = TypeVar("D")

_SLOWEST_IN_FEET = 15


class Field(Struct, frozen=True):
    value: str
    where: Where


class Block:
    """A definition, the front matter or a fight's fields.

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
        self.is_carried = False
        """Whether a hero has brought it from another adventure."""
        self.in_common_words = False
        """For one that is carried, whether that adventure was for any rules."""
        self._asked: set[str] = set()
        self._inherited: set[str] = set()
        self.lacks_its_model = False
        """Whether its `like:` is in error, which is then why any key is missing."""

    def add(self, name: str, value: str, where: Where) -> None:
        if key(name) in self.fields:
            self.report.error(where, "duplicate-name", f'"{name}" is given twice.')
        self.fields[key(name)] = Field(value, where)

    def inherit(self, model: "Block") -> None:
        """Take from another definition each line that this one does not have."""
        self._inherited = model.fields.keys() - self.fields.keys()
        self.fields = model.fields | self.fields

    def lay_over(self, other: "Block") -> None:
        """Take as this block's own each line that it lacks, from another for the same thing."""
        self.fields = other.fields | self.fields

    def __contains__(self, name: str) -> bool:
        self._asked.add(name)
        return name in self.fields

    def spelling(self, *names: str) -> str:
        """Whichever spelling of a key the block uses, or else the first."""
        used = [name for name in names if name in self]
        used = [name for name in used if name not in self._inherited] or used[:1]
        for other in used[1:]:
            message = f'"{other}" is another spelling of "{used[0]}", which is the one that counts.'
            self.report.warning(self.fields[other].where, "misread", message)
        return used[0] if used else names[0]

    def read(self, name: str, parse: Callable[[str], T], default: D) -> T | D:
        if name not in self:
            return default
        try:
            return parse(self.fields[name].value)
        except Refusal as refusal:
            self.report.refused(self.fields[name].where, refusal)
            return default

    def require(self, name: str, parse: Callable[[str], T], stand_in: T) -> T:
        if name not in self and not self.lacks_its_model:
            subject = self.name or f"The {self.kind}"
            self.report.error(self.where, "missing-key", f'{subject} has no "{name}:" line.')
        return self.read(name, parse, stand_in)

    def attribute(self, name: str, low: int = 0, high: int = limits.NUMBER) -> int:
        """A number that must be there."""
        return self.require(name, lambda text: values.whole(text, low, high), low)

    def number(
        self, name: str, default: int, low: int = -limits.NUMBER, high: int = limits.NUMBER
    ) -> int:
        return self.read(name, lambda text: values.whole(text, low, high), default)

    def doubt_feet(self, name: str, value: int, meaning: str) -> None:
        """Warn of a speed that looks copied from a game which gives it in feet."""
        if value >= _SLOWEST_IN_FEET and value % 5 == 0:
            message = f'"{name}" is {meaning} here, and {value} looks like a distance in feet.'
            self.report.warning(self.fields[name].where, "misread", message)

    def word(self, name: str, known: Collection[str], default: str) -> str:
        return self.read(name, lambda text: values.one_of(text, known, f'"{name}"'), default)

    def flag(self, name: str, default: bool = False) -> bool:
        return self.read(name, values.yes_or_no, default)

    def finish(self, *, shared: bool = False) -> None:
        """Report the keys that nothing has asked for.

        In a block that is `shared` with other tools, only one that is nearly ours is a mistake.
        """
        missing = self._asked - self.fields.keys()
        for name, field in self.fields.items():
            if name in self._asked or name in self._inherited:
                continue
            message = f'"{name}" means nothing in this {self.kind}.'
            if not shared or any(is_slip(name, known) for known in missing):
                message += did_you_mean(name, self._asked)
                self.report.error(field.where, "unknown-key", message)
            elif held := missing.intersection(re.findall("[a-z]+", name)):
                message += f' Did you mean "{min(held)}"?'
                self.report.warning(field.where, "misread", message)


class Definitions(Struct, frozen=True):
    """One layer of an adventure's heroes, foes, items and spells. Each is by key."""

    characters: Mapping[str, Block]
    items: Mapping[str, Block]
    spells: Mapping[str, Block]


class Book(Definitions, frozen=True):
    """All that a rule system reads its content from."""

    front: Block

    @classmethod
    def of(cls, front: Block, *layers: Definitions) -> Self:
        """Lay each set of definitions over those before it. The adventure's own go last."""
        characters: dict[str, Block] = {}
        items: dict[str, Block] = {}
        spells: dict[str, Block] = {}
        for layer in layers:
            characters.update(layer.characters)
            items.update(layer.items)
            spells.update(layer.spells)
        return cls(characters, items, spells, front)

    @property
    def is_for_any_rules(self) -> bool:
        rules = self.front.fields.get("rules")
        return rules is not None and key(rules.value) == "any"

    def in_common_words(self, block: Block) -> bool:
        """Whether a definition was written for any rules."""
        return block.in_common_words if block.is_carried else self.is_for_any_rules

    @property
    def blocks(self) -> list[Block]:
        return [*self.characters.values(), *self.items.values(), *self.spells.values()]
