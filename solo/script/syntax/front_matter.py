"""Reads the `key: value` lines that open an adventure, with the little of YAML that editors add."""

import re
from collections.abc import Iterable

from msgspec import Struct

from solo.errors import Report, Where
from solo.rulebook.definitions import Block
from solo.text.names import unquoted

_KEY = re.compile(r"[^\W\d][\w -]*:(?: |$)")
_BLOCK_TEXT = re.compile(r"[>|][+-]?")


class _Key(Struct):
    """A key's line, and the lines of its value that follow."""

    name: str
    first: str
    where: Where
    indent: int
    more: list[str] = []

    def continues_in(self, text: str, indent: int) -> bool:
        if text.startswith("- ") and not self.first:
            return True
        open_ended = not self.first or _BLOCK_TEXT.fullmatch(self.first) or self._in_quotes
        return indent > self.indent and bool(open_ended or not _KEY.match(text))

    @property
    def _in_quotes(self) -> bool:
        so_far = " ".join([self.first, *self.more])
        return so_far.startswith(('"', "'")) and unquoted(so_far) == so_far

    @property
    def value(self) -> str:
        if not self.first and self.more and self.more[0].startswith("- "):
            return ", ".join(unquoted(item.removeprefix("- ").strip()) for item in self.more)
        first = "" if self.more and _BLOCK_TEXT.fullmatch(self.first) else self.first
        return unquoted(" ".join([first, *self.more]).strip())


def read_front_matter(file: str, lines: Iterable[str], report: Report) -> tuple[Block | None, int]:
    """The front matter, if the file has any, and the index of the line after it."""
    written = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    end, opening = next(written, (0, ""))
    if opening.strip() != "---":
        return None, 0
    front = Block("front matter", "", Where(file, end, "---"), report)
    keys: list[_Key] = []
    for number, line in written:
        text, end = line.strip(), number
        where, indent = Where(file, number, text), len(line) - len(line.lstrip())
        if text in ("---", "..."):
            break
        if text.startswith("## "):
            report.error(front.where, "syntax", 'The front matter needs a closing "---" line.')
            end = number - 1
            break
        if text.startswith("#"):
            continue
        if keys and keys[-1].continues_in(text, indent):
            keys[-1].more.append(text)
        elif ":" in text:
            name, _, value = text.partition(":")
            keys.append(_Key(name.strip(), value.strip(), where, indent))
        else:
            report.error(where, "syntax", 'The front matter holds only "key: value" lines.')
    for one in keys:
        front.add(one.name, one.value, one.where)
    return front, end
