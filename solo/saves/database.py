"""A save as an SQLite file: opening it, changing it safely, and naming what goes wrong."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from solo.saves.disk import replacing, unused_path
from solo.saves.records import FORMAT, SaveError

_APPLICATION = int.from_bytes(b"solo")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (header TEXT NOT NULL, status TEXT NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    prompted INTEGER NOT NULL, fixable INTEGER NOT NULL, own_roll INTEGER NOT NULL,
    counter INTEGER NOT NULL, answer BLOB NOT NULL, lines BLOB NOT NULL,
    patch BLOB, snapshot BLOB, edition INTEGER NOT NULL DEFAULT 0, replaced BLOB, held BLOB
);
CREATE TABLE lines (hash INTEGER PRIMARY KEY, line BLOB NOT NULL);
CREATE TABLE notes (after INTEGER NOT NULL, text TEXT NOT NULL);
CREATE TABLE outlines (hash INTEGER PRIMARY KEY, outline BLOB NOT NULL);
"""
_CAUSES = {
    "DBMOVED": "another file has taken its place",
    "READONLY": "it or its folder is read-only",
    "CANTOPEN": "it or its folder is out of bounds, or the disk is full",
    "FULL": "the disk is full",
    "IOERR": "the disk is full or failing",
    "BUSY": "another program is holding it",
}
"""What SQLite's errors mean to a player, by part of their name."""
_DAMAGE = (sqlite3.DatabaseError, msgspec.DecodeError, LookupError, TypeError, ValueError)


class NotSaved(SaveError):
    """The game's own file could not take a change."""


class Database:
    """A file of an older format is read through an upgraded copy, and upgraded when written to."""

    def __init__(self, path: Path) -> None:
        """Open a save. Anything else is refused, and is not written to."""
        if not path.is_file():
            raise SaveError(f"There is no saved game at {path}.")
        self.path = path
        self._format = FORMAT
        self._upgraded: sqlite3.Connection | None = None
        with self._failing("opened"):
            self._connect()

    @staticmethod
    def create(path: Path, header: str) -> None:
        with _replacing_database(path) as scratch:
            try:
                with closing(sqlite3.connect(scratch)) as db, db:
                    # A scratch file needs no journal, and is synced before it takes its name.
                    db.execute("PRAGMA synchronous = OFF")
                    db.execute("PRAGMA journal_mode = OFF")
                    db.executescript(f"BEGIN; {_SCHEMA}")
                    db.execute("INSERT INTO game VALUES (?, '{}', 0)", [header])
            except sqlite3.Error as error:
                raise SaveError(f"{path} cannot be written: {error}.") from error
            if path.exists():
                raise SaveError(f"Another terminal has just started a game in {path}.")

    def close(self) -> None:
        self._forget_upgrade()
        self._disk.close()

    def game_row(self) -> tuple[str, str, int, int]:
        """The header, the status, the revision and the last entry's number, as now on disk."""
        self._forget_upgrade()
        with self._failing("read"):
            header, status, revision, last = self._disk.execute(
                "SELECT header, status, revision, (SELECT max(number) FROM entries) FROM game"
            ).fetchone()
        return header, status, revision, last or 0

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._failing("read"):
            if self._upgraded is None and self._format < FORMAT:
                copy = sqlite3.connect(":memory:")
                self._disk.backup(copy)
                with copy:
                    _upgrade(copy)
                self._upgraded = copy
            yield self._upgraded or self._disk

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Make some changes, all at once or not at all."""
        self.put_back()
        with self._failing("saved", NotSaved), self._disk:
            self._disk.execute("BEGIN IMMEDIATE")
            if self._format < FORMAT:
                _upgrade(self._disk)
            yield self._disk
        self._format = FORMAT
        self._forget_upgrade()

    def check_writable(self) -> None:
        """Raise `SaveError` now, rather than at the first answer. Nothing is changed."""
        with self._failing("saved"):
            self._disk.execute("UPDATE game SET revision = ~revision")
            self._disk.rollback()

    def copy_to(self, path: Path, header: str | None = None) -> None:
        with (
            _replacing_database(path) as scratch,
            self._failing(f"copied to {path}"),
            closing(sqlite3.connect(scratch)) as copy,
            copy,
        ):
            self._disk.backup(copy)
            copy.execute("UPDATE game SET header = coalesce(?, header)", [header])

    @property
    def in_place(self) -> bool:
        """Whether the path still leads to this very file."""
        try:
            return _identity(self.path) == self._identity
        except OSError:
            return False

    def put_back(self) -> None:
        """Write the file anew if it is gone. If another has its name, it takes a new one."""
        if self.in_place:
            return
        path = self.path
        if path.exists():
            path = unused_path(path.parent, re.sub("-[0-9]+$", "", path.stem), path.suffix)
        try:
            self.copy_to(path)
        except SaveError as error:
            raise NotSaved(str(error)) from error
        self._disk.close()
        self.path = path
        with self._failing("opened", NotSaved):
            self._connect()

    def _connect(self) -> None:
        path = self.path
        self._disk = sqlite3.connect(f"{_uri(path)}?mode=rw", uri=True, timeout=3)
        try:
            self._identity = _identity(path)
            self._disk.execute("PRAGMA trusted_schema = OFF")
            # A commit is the deletion of the journal, which only EXTRA waits for.
            self._disk.execute("PRAGMA synchronous = EXTRA")
            self._disk.execute("PRAGMA fullfsync = ON")
            self._format = _pragma(self._disk, "user_version")
            if _pragma(self._disk, "application_id") != _APPLICATION or self._format < 1:
                raise SaveError(f"{path} is not a saved game.")
            if self._format > FORMAT:
                raise SaveError(f"{path} was saved by a newer version of solo. Upgrade to open it.")
            if path.stat().st_size % _pragma(self._disk, "page_size"):
                raise sqlite3.DatabaseError("its end is cut off")
        except BaseException:
            self._disk.close()
            raise

    def _forget_upgrade(self) -> None:
        if self._upgraded:
            self._upgraded.close()
            self._upgraded = None

    @contextmanager
    def _failing(self, action: str, failure: type[SaveError] = SaveError) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            cause = next((why for code, why in _CAUSES.items() if code in name), error)
            raise failure(f"{self.path} cannot be {action}: {cause}.") from error
        except _DAMAGE as error:
            foreign = getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB"
            cause = "is not a saved game" if foreign else f"is damaged: {error}"
            raise failure(f"{self.path} {cause}.") from error


@contextmanager
def _replacing_database(path: Path) -> Iterator[Path]:
    """As `replacing`, and also delete any rollback journal that a kill has left under that name.

    SQLite would take it for the new file's own, and write the old file's pages over the new game.
    """
    with replacing(path) as scratch:
        yield scratch
        journal = Path(f"{path}-journal")
        if os.path.lexists(journal):
            journal.unlink()


def _upgrade(db: sqlite3.Connection) -> None:
    from solo.saves.upgrades import UPGRADES

    # The number is read afresh, since another terminal may have upgraded the file already.
    for old in range(_pragma(db, "user_version"), FORMAT):
        UPGRADES[old](db)
        db.execute(f"PRAGMA user_version = {old + 1}")


def _uri(path: Path) -> str:
    """A file's URI. SQLite refuses a host, so that of a network share is made part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def _identity(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_dev, found.st_ino
