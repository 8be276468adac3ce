"""The folder of veterans: a file for each game that has left one.

No game writes to the file of another, so there is nothing to lock, and damage to one file costs no
other hero. Any change to what a file holds is a change of its format: see `docs/heroes.md`.
"""

import codecs
import os
import time
from collections.abc import Collection
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct, json

from solo import folders
from solo.saves import records
from solo.saves.disk import replacing, unused_path
from solo.saves.records import SaveError
from solo.saves.veteran import Veteran
from solo.systems import SYSTEMS
from solo.text.names import key

FORMAT = 1

_SUFFIX = ".json"


class _Formats(Struct, frozen=True):
    format: int
    sheet_format: int
    """The format of the saves whose characters have the same shape as this one's sheet."""


class Record(_Formats, frozen=True, kw_only=True):
    """What a file holds."""

    written: float
    """In seconds since 1970."""
    number: int = 1
    """Tells apart the veterans who have one name."""
    incomplete: bool = False
    """Whether it was made without its adventure, and should be made again if that is found."""
    veteran: Veteran


class Named(Struct, frozen=True):
    """A veteran who is ready for an adventure."""

    name: str
    """No other veteran is listed under it."""
    file: str
    record: Record

    @property
    def veteran(self) -> Veteran:
        return self.record.veteran


_FORMATS = json.Decoder(_Formats)
_RECORD = json.Decoder(Record)


def folder() -> Path:
    return folders.home() / "heroes"


def file_for(origin: str) -> str:
    """The name of the file for whatever veteran comes of one game."""
    return blake2b(os.fsencode(origin), digest_size=8).hexdigest() + _SUFFIX


class Store:
    """The files as they stood when this was made, with any that it has written since."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        """By file name."""
        self.unreadable: dict[str, str] = {}
        """A sentence on each file that cannot be read, by its name."""
        self._folder = folder()
        try:
            names = os.listdir(self._folder)  # noqa: PTH208
        except FileNotFoundError:
            names = []
        except OSError as error:
            names = []
            self.unreadable[""] = f"{self._folder} cannot be read: {error.strerror}."
        for name in names:
            if name.endswith(_SUFFIX) and not name.startswith("."):
                try:
                    self.records[name] = _read(os.path.join(self._folder, name))  # noqa: PTH118
                except SaveError as error:
                    self.unreadable[name] = str(error)

    def veterans(self) -> list[Named]:
        """Each hero as they last were, newest first. Two games from one veteran leave two."""
        superseded = {record.veteran.parent for record in self.records.values()}
        latest: dict[str, tuple[str, Record]] = {}
        for file, record in sorted(self.records.items(), key=_completest_then_oldest):
            if record.veteran.id not in superseded:
                latest.setdefault(record.veteran.id, (file, record))
        named: dict[str, Named] = {}
        for file, record in latest.values():
            number = _free_number(record.veteran.name, record.number, named)
            name = _numbered(record.veteran.name, number)
            named[key(name)] = Named(name, file, record)
        return sorted(named.values(), key=lambda one: one.record.written, reverse=True)

    def put(
        self, file: str, veteran: Veteran, *, incomplete: bool = False, when: float | None = None
    ) -> None:
        """Write a veteran in place of whatever came of the same game before."""
        path = self._folder / file
        record = Record(
            FORMAT,
            records.FORMAT,
            written=when or time.time(),
            number=self._number_for(veteran, file),
            incomplete=incomplete,
            veteran=veteran,
        )
        with replacing(path) as scratch:
            scratch.write_bytes(json.format(json.encode(record)) + b"\n")
            if file in self.unreadable:
                with suppress(FileNotFoundError):
                    path.rename(unused_path(self._folder, path.stem, ".unreadable"))
        self.records[file] = record
        self.unreadable.pop(file, None)

    def _number_for(self, veteran: Veteran, file: str) -> int:
        """The number of the hero whom this one follows, unless another has it by now."""
        followed = [self.records[file]] if file in self.records else []
        followed += [one for one in self.records.values() if one.veteran.id == veteran.parent]
        gone = (veteran.id, veteran.parent)
        others = [one for one in self.veterans() if one.file != file and one.veteran.id not in gone]
        taken = {key(one.name) for one in others}
        return _free_number(veteran.name, followed[0].number if followed else 1, taken)


def _read(path: str) -> Record:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            data = file.read().removeprefix(codecs.BOM_UTF8)
        formats = _FORMATS.decode(data)
        if formats.format > FORMAT or formats.sheet_format > records.FORMAT:
            raise SaveError(f"{path} was saved by a newer version of solo. Upgrade to open it.")
        record = _RECORD.decode(data)
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise SaveError(f"{path} is damaged: {error}.") from error
    if record.veteran.system not in SYSTEMS:
        raise SaveError(f"{path} is damaged: it names no rules that solo has.")
    return record


def _completest_then_oldest(item: tuple[str, Record]) -> tuple[bool, float, str]:
    file, record = item
    return record.incomplete, record.written, file


def _numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} {number}"


def _free_number(name: str, wanted: int, taken: Collection[str]) -> int:
    if key(_numbered(name, wanted)) not in taken:
        return wanted
    return next(number for number in count(1) if key(_numbered(name, number)) not in taken)
