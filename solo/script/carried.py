"""A definition that goes with a hero from one adventure to another."""

import re
from textwrap import indent
from typing import Literal

from msgspec import Struct

from solo.errors import Where
from solo.script.syntax.scanner import Row, every_row
from solo.text.names import key

CarriedKind = Literal["item", "spell"]


class Carried(Struct, frozen=True):
    """An item's or a spell's definition, apart from its adventure. Saves and veterans hold it."""

    kind: CarriedKind
    name: str
    fields: dict[str, str] = {}
    description: str = ""
    use: str = ""
    """Its `@use`, as a script would have it."""
    in_common_words: bool = False
    """Whether it was written for any rules, so that its numbers are steps."""

    @property
    def file(self) -> str:
        """What diagnostics call it."""
        return f"(carried) {self.kind} {key(self.name)}"


def text_of(row: Row) -> str:
    """Lines that are read as this row and its body."""
    if row.kind == "block":
        longest = max(map(len, re.findall("`+", row.text)), default=0)
        fence = "`" * max(3, longest + 1)
        text = f"{fence}\n{row.text}\n{fence}\n"
    else:
        text = f"{row.where.text}{'  ' if row.ends_in_spaces else ''}\n"
    body = indent("".join(map(text_of, row.body)), "  ")
    return f"\n{text}{body}" if row.after_blank else f"{text}{body}"


def lines_of(row: Row) -> list[Where]:
    return [one.where for one in every_row([row])]
