"""Finds the files of tables in a folder, and reads each at most once."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from solo import limits
from solo.errors import Refusal
from solo.tables import datasworn, markdown, spreadsheet
from solo.tables.layouts import BadRow
from solo.tables.naming import answers_to
from solo.tables.table import Table
from solo.text.names import key
from solo.text.printing import clean, printable

_READERS: dict[str, Callable[[str, str], Iterable[Table | BadRow]]] = {
    ".md": markdown.read_tables,
    ".markdown": markdown.read_tables,
    ".txt": markdown.read_tables,
    ".csv": spreadsheet.read_tables,
    ".tsv": spreadsheet.read_tables,
    ".json": datasworn.read_tables,
}
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "changelog")


class TableFile:
    def __init__(self, path: Path, root: Path) -> None:
        self.path = path
        self.root = root
        """The file or folder that was given, and that this was found by."""
        self.name = printable(str(path))
        self.problems: list[str] = []
        """What has been found wrong in reading it."""

    @cached_property
    def tables(self) -> list[Table]:
        if not self._text:
            return []
        title = clean(self.path.stem)
        tables = []
        try:
            for found in _READERS[self.path.suffix.lower()](self._text, title):
                if isinstance(found, BadRow):
                    self.problems.append(f"{place(self.name, found.line)}: {found}")
                else:
                    tables.append(replace(found, file=self.name))
        except Refusal as refusal:
            self.problems.append(f"{self.name}: {refusal}")
        if len(tables) == 1:
            return [replace(tables[0], aliases=(*tables[0].aliases, title))]
        return tables

    def called(self, name: str) -> Table | None:
        """The table that a link means by a name."""
        if table := self._by_name.get(f"^{key(name)}") or self._by_name.get(key(name)):
            return table
        if "/" not in name:
            return None
        return next((table for table in self.tables if answers_to(table, name)), None)

    @cached_property
    def _by_name(self) -> dict[str, Table]:
        """A name counts before an alias, and an earlier table before a later one."""
        tables = self.tables[::-1]
        aliases = {key(alias): table for table in tables for alias in table.aliases}
        return aliases | {key(table.name): table for table in tables}

    def may_name(self, words: Sequence[str]) -> bool:
        """Whether a table here could have these words in its name. It is far quicker to ask."""
        return all(word in self._searched for word in words)

    @cached_property
    def _searched(self) -> str:
        return f"{key(self.path.stem)} {self._text.casefold()}"

    @cached_property
    def _text(self) -> str:
        try:
            return self._read()
        except UnicodeDecodeError:
            problem = "This is not UTF-8 text. Save it as UTF-8."
        except OSError as error:
            problem = f"This cannot be read: {error.strerror}."
        except Refusal as refusal:
            problem = str(refusal)
        self.problems.append(f"{self.name}: {problem}")
        return ""

    def _read(self) -> str:
        size = self.path.stat().st_size
        if self.path.is_symlink() and not self.path.resolve().is_relative_to(self.root.resolve()):
            raise Refusal("This is a link to a file outside its folder, so it is not read.")
        if not self.path.is_file() or self.path.suffix.lower() not in _READERS:
            raise Refusal(f"Tables are read from files that end in {', '.join(_READERS)}.")
        if size > limits.TABLE_BYTES:
            raise Refusal(f"A file of tables is at most {limits.TABLE_BYTES // 10**6} MB.")
        return clean(self.path.read_text(encoding="utf-8-sig"))


def place(file: str, line: int) -> str:
    return f"{file}:{line}" if line else file


def files_in(root: Path) -> list[TableFile]:
    """A file, or the files of a folder. Hidden folders, which can be vast, are not looked into."""
    if not root.is_dir():
        return [TableFile(root, root)]
    found = []
    for parent, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return [TableFile(path, root) for path in sorted(filter(_may_hold_tables, found))]


def _may_hold_tables(path: Path) -> bool:
    return path.suffix.lower() in _READERS and path.stem.lower() not in _ABOUT_THE_FOLDER
