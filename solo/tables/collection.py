"""All the tables that a player can roll on: the built-in ones and their own."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from solo import folders
from solo.errors import Refusal
from solo.model.play import Play
from solo.tables.doubts import doubts
from solo.tables.files import TableFile, files_in
from solo.tables.naming import answers_to, told_apart
from solo.tables.rolling import Consultation
from solo.tables.table import Link, Table
from solo.text.english import listed
from solo.text.names import did_you_mean, key, unquoted

_MOST_NAMED = 6


class Collection:
    """The built-in tables, those of `tables/` in the game's folder, and those at some paths.

    Nothing is read until it is asked for. A player's table takes its name from a built-in one,
    which can always be found as `built-in/NAME`.
    """

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self._paths = tuple(paths)

    def names(self) -> list[str]:
        return [table.name for table in self.tables]

    def find(self, name: str) -> Table:
        """The table of this name. It raises `Refusal`, with a hint."""
        name = unquoted(name.strip())
        found = self._called(name, self._likely(name)) or self._called(name, self.tables)
        if len(found) == 1:
            return found[0]
        if found:
            names = [f'"{table.name}"' for table in found[:_MOST_NAMED]]
            raise Refusal(f'"{name}" is {len(found)} tables. Say which: {listed(names, "or")}.')
        message = f'There is no table called "{name}".{self._hint(name)}'
        raise Refusal("\n".join([message, *self._problems()[:_MOST_NAMED]]))

    def roll(self, table: Table) -> Play[str]:
        """Ask for the dice of a table and of those it leads to, and give plain text on one line."""
        return Consultation(self.follow).result(table)

    def warnings(self, table: Table) -> list[str]:
        """What is amiss with a table, and with the files that were read in finding it."""
        return doubts(table, self.follow) + self._problems()[:_MOST_NAMED]

    @cached_property
    def tables(self) -> list[Table]:
        """Every table, under the name that `find` knows it by."""
        return self._named(self.files)

    @cached_property
    def files(self) -> list[TableFile]:
        own = folders.home() / "tables"
        roots = [*self._paths, *([own] if own.is_dir() else [])]
        files: dict[str, TableFile] = {}
        for file in [*[file for root in roots for file in files_in(root)], self.built_in]:
            files.setdefault(os.path.abspath(file.path), file)  # noqa: PTH100
        return list(files.values())

    def follow(self, link: Link, origin: Table) -> Table | None:
        """The table that a link leads to. Only the collection's own files are looked in."""
        if not (link.name or link.note):
            return origin
        here = self._by_name[origin.file]
        if link.note:
            notes = self._nearest_first(self._notes(link.note), here)
            if not notes:
                return _in_a_renamed_note(link, here)
            return notes[0].called(link.name) if link.name else _of_a_note(link, notes[0])
        if (table := here.called(link.name)) or link.is_mention:
            return table
        files = self._nearest_first(self._naming(link.name), here)
        return next(filter(None, (file.called(link.name) for file in files)), None)

    @cached_property
    def built_in(self) -> TableFile:
        path = folders.bundled("tables") / "built-in.md"
        return TableFile(path, path)

    @cached_property
    def _by_name(self) -> dict[str, TableFile]:
        return {file.name: file for file in self.files}

    @cached_property
    def _by_stem(self) -> dict[str, list[TableFile]]:
        files: dict[str, list[TableFile]] = {}
        for file in self.files:
            files.setdefault(key(file.path.stem), []).append(file)
        return files

    def _problems(self) -> list[str]:
        return [problem for file in self.files for problem in file.problems]

    def _notes(self, note: str) -> list[TableFile]:
        """The files that `Note` or `Folder/Note` may mean."""
        *parents, stem = key(note).removesuffix(".md").split("/")
        files = self._by_stem.get(stem, [])
        return [file for file in files if [key(file.path.parent.name)] == parents[-1:]] or files

    def _nearest_first(self, files: Iterable[TableFile], here: TableFile) -> list[TableFile]:
        def distance(file: TableFile) -> tuple[bool, bool, bool]:
            return file is not here, file.path.parent != here.path.parent, file.root != here.root

        return sorted(files, key=distance)

    def _naming(self, name: str) -> list[TableFile]:
        """The files that may have a table of this name, so that the others need not be parsed."""
        last = re.sub(r" \([0-9]+\)$", "", name.rpartition("/")[2])
        words = re.findall(r"\w+", key(last))
        return [file for file in self.files if file.may_name(words)]

    def _likely(self, name: str) -> list[Table]:
        return self._named(self._naming(name))

    def _named(self, files: Sequence[TableFile]) -> list[Table]:
        return told_apart([table for file in files for table in file.tables], self.built_in.name)

    def _called(self, name: str, tables: list[Table]) -> list[Table]:
        """The table that is listed by a name, or else all that answer to it."""
        if exact := [table for table in tables if key(table.name) == key(name)]:
            return exact[:1]
        files = dict.fromkeys(table.file for table in tables)
        as_read = [table for file in files for table in self._by_name[file].tables]
        return [table for table, own in zip(tables, as_read, strict=True) if answers_to(own, name)]

    def _hint(self, name: str) -> str:
        holding = [f'"{one}"' for one in self.names() if key(name) in key(one)]
        if name and holding:
            return f" Did you mean {listed(holding[:_MOST_NAMED], 'or')}?"
        return did_you_mean(name, self.names()) or " `solo tables` lists them."


def _in_a_renamed_note(link: Link, here: TableFile) -> Table | None:
    """A note may still link to itself by its old name, which its heading keeps."""
    table = here.called(link.name or link.note)
    if table and key(link.note) in map(key, (table.name, *table.within, *table.aliases)):
        return table
    return None


def _of_a_note(link: Link, note: TableFile) -> Table | None:
    """A link to a whole note means the table that has its name, or the one that must be rolled."""
    named = [table for table in note.tables if key(table.name) == key(note.path.stem)]
    found = named or ([] if link.is_mention and len(note.tables) > 1 else note.tables)
    return found[0] if found else None
