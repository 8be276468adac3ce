"""Finds the files of tables in a folder, and reads each at most once."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from solo import limits
from solo.errors import Refusal
from solo.tables import markdown
from solo.tables.table import Table
from solo.text.names import key
from solo.text.printing import clean, printable

_READERS = {".md": markdown.read_tables}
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
        try:
            found = _READERS[self.path.suffix.lower()](self._text, clean(self.path.stem))
        except Refusal as refusal:
            self.problems.append(f"{self.name}: {refusal}")
            return []
        return [replace(table, file=self.name) for table in found]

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
