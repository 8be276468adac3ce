"""A game's file: an SQLite database of numbered entries. `docs/saves.md` describes it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import Literal, Self

import msgspec
from msgspec import json, msgpack

from solo.core.lines import Line
from solo.saves import patches
from solo.saves.disk import replacing
from solo.saves.records import FORMAT, Answer, Entry, Header, SaveError, State, Status
from solo.sources.software import fresh_seed

Mark = Literal["prompted", "typed", "own_roll"]

_APPLICATION = int.from_bytes(b"solo")
# Making the file needs no syncing: it is renamed into place, and synced by its first entry.
_SCHEMA = f"""
PRAGMA synchronous = OFF;
PRAGMA journal_mode = OFF;
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (header TEXT NOT NULL, status TEXT NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    prompted INTEGER NOT NULL, typed INTEGER NOT NULL, own_roll INTEGER NOT NULL,
    counter INTEGER NOT NULL, answer BLOB NOT NULL, lines BLOB NOT NULL,
    patch BLOB, snapshot BLOB
);
CREATE TABLE lines (hash INTEGER PRIMARY KEY, line BLOB NOT NULL);
CREATE TABLE notes (after INTEGER NOT NULL, text TEXT NOT NULL);
"""
_SET_HEADER = "UPDATE game SET header = ?"
_CAUSES = {
    "DBMOVED": "another file has taken its place",
    "READONLY": "it or its folder is read-only",
    "CANTOPEN": "it or its folder is out of bounds, or the disk is full",
    "FULL": "the disk is full",
    "IOERR": "the disk is full or failing",
    "BUSY": "another program is holding it",
}
"""What SQLite's errors mean to a player, by part of their name."""
_PATCHES_PER_SNAPSHOT = 32
_ANSWER = msgpack.Decoder(Answer | None)
_HASHES = msgpack.Decoder(list[int])
_LINE = msgpack.Decoder(Line)
_STATE = msgpack.Decoder(State)


class NotSaved(SaveError):
    """The game's own file could not take a change."""


class Overtaken(NotSaved):
    """Another terminal has written to the game since this one last did."""


class _Chain(msgspec.Struct):
    """The newest state, and what has been stored since the last snapshot."""

    state: State
    snapshot_bytes: int
    patches: int = 0
    patch_bytes: int = 0


class SaveFile:
    def __init__(self, path: Path) -> None:
        """Open a save. Anything else is refused, and is not written to."""
        self.path = path
        self._chain: tuple[int, _Chain | None] | None = None
        if not path.is_file():
            raise SaveError(f"There is no saved game at {path}.")
        with self._failing("opened"):
            self._connect()
            if self._pragma("application_id") != _APPLICATION:
                raise SaveError(f"{path} is not a saved game.")
            if self._pragma("user_version") > FORMAT:
                raise SaveError(f"{path} was saved by a newer version of solo. Upgrade to open it.")
            if path.stat().st_size % self._pragma("page_size"):
                raise sqlite3.DatabaseError("its end is cut off")
        self.refresh()

    @classmethod
    def create(cls, path: Path, header: Header) -> Self:
        with replacing(path) as scratch:
            try:
                with closing(sqlite3.connect(scratch)) as db, db:
                    db.executescript(_SCHEMA)
                    db.execute("INSERT INTO game VALUES (?, '{}', 0)", [_json(header)])
            except sqlite3.Error as error:
                raise SaveError(f"{path} cannot be written: {error}.") from error
            if path.exists():
                raise SaveError(f"Another terminal has just started a game in {path}.")
        return cls(path)

    def refresh(self) -> None:
        """Take up the game as it now stands on disk."""
        with self._failing("read"):
            header, status, self._revision, last = self._db.execute(
                "SELECT header, status, revision, (SELECT max(number) FROM entries) FROM game"
            ).fetchone()
            self.header = json.decode(header, type=Header)
            self.status = json.decode(status, type=Status)
            self.last: int = last or 0
            self._chain = None

    def close(self) -> None:
        self._db.close()

    def check_writable(self) -> None:
        """Raise `SaveError` now, rather than at the first answer. Nothing is changed."""
        with self._failing("saved"):
            self._db.execute("UPDATE game SET revision = ~revision")
            self._db.rollback()

    def write(self, after: int, entries: Sequence[Entry], status: Status) -> None:
        """Replace whatever follows an entry with these, all at once or not at all."""
        cached, self._chain = self._chain, None
        with self._transaction():
            chain = cached[1] if cached and cached[0] == after else self._chain_at(after)
            self._db.execute("UPDATE game SET status = ?", [_json(status)])
            if after < self.last:
                self._db.execute("DELETE FROM entries WHERE number > ?", [after])
                self._db.execute("UPDATE notes SET after = ?1 WHERE after > ?1", [after])
            for number, entry in enumerate(entries, after + 1):
                chain = self._insert(number, entry, chain)
        self.last, self.status = after + len(entries), status
        self._chain = self.last, chain

    def add_note(self, after: int, text: str) -> None:
        with self._transaction():
            self._db.execute("INSERT INTO notes VALUES (?, ?)", [after, text])

    def replace_header(self, header: Header) -> None:
        with self._transaction():
            self._db.execute(_SET_HEADER, [_json(header)])
        self.header = header

    def copy_to(self, path: Path, *, kept: bool) -> None:
        with (
            replacing(path) as scratch,
            self._failing(f"copied to {path}"),
            closing(sqlite3.connect(scratch)) as copy,
            copy,
        ):
            self._db.backup(copy)
            copy.execute(_SET_HEADER, [_json(msgspec.structs.replace(self.header, kept=kept))])

    def put_back(self) -> None:
        """Write the file anew if it has been deleted or moved from under the game."""
        if not self.path.exists():
            self.copy_to(self.path, kept=self.header.kept)
            self._db.close()
            self._connect()

    def find(self, mark: Mark, upto: int) -> int | None:
        """The number of the last entry with a mark."""
        query = f"SELECT number FROM entries WHERE number <= ? AND {mark} ORDER BY number DESC"
        with self._failing("read"):
            row = self._db.execute(f"{query} LIMIT 1", [upto]).fetchone()
        return int(row[0]) if row else None

    def entries(self, first: int, last: int) -> list[Entry]:
        """Some entries, without their lines and states."""
        with self._failing("read"):
            return [
                Entry(_ANSWER.decode(answer), bool(asked), bool(typed), bool(own), counter=counter)
                for answer, counter, asked, typed, own in self._db.execute(
                    "SELECT answer, counter, prompted, typed, own_roll FROM entries"
                    " WHERE number BETWEEN ? AND ?",
                    [first, last],
                )
            ]

    def lines(self, first: int, last: int) -> Iterator[tuple[int, Line]]:
        """What some entries showed, each line with its entry's number."""
        known: dict[int, Line] = {}
        with self._failing("read"):
            query = "SELECT number, lines FROM entries WHERE number BETWEEN ? AND ?"
            for number, hashes in self._db.execute(query, [first, last]).fetchall():
                for hash in _HASHES.decode(hashes):
                    if hash not in known:
                        row = self._db.execute("SELECT line FROM lines WHERE hash = ?", [hash])
                        known[hash] = _LINE.decode(row.fetchone()[0])
                    yield number, known[hash]

    def notes(self) -> list[tuple[int, str]]:
        """The player's notes, each with the number of the entry that it follows."""
        with self._failing("read"):
            rows = self._db.execute("SELECT after, text FROM notes ORDER BY after, rowid")
            return msgspec.convert(rows.fetchall(), list[tuple[int, str]])

    def checkpoints(self, upto: int) -> Iterator[tuple[int, State]]:
        """The states as far as an entry, newest first, each with its entry's number."""
        with self._failing("read"):
            while run := [(number, chain.state) for number, chain in self._since_snapshot(upto)]:
                yield from reversed(run)
                upto = run[0][0] - 1

    def _since_snapshot(self, upto: int) -> Iterator[tuple[int, _Chain]]:
        rows = self._db.execute(
            "SELECT number, patch, snapshot FROM entries WHERE number <= ?1 AND number >= ("
            " SELECT number FROM entries WHERE number <= ?1 AND snapshot NOTNULL"
            " ORDER BY number DESC LIMIT 1)",
            [upto],
        ).fetchall()
        for number, patch, snapshot in rows:
            if snapshot:
                chain = _Chain(_STATE.decode(snapshot), len(snapshot))
                yield number, chain
            elif patch:
                chain.state = patches.patched(chain.state, _STATE.decode(patch))
                chain.patches += 1
                chain.patch_bytes += len(patch)
                yield number, chain

    def _chain_at(self, upto: int) -> _Chain | None:
        run = list(self._since_snapshot(upto))
        return run[-1][1] if run else None

    def _insert(self, number: int, entry: Entry, chain: _Chain | None) -> _Chain | None:
        patch = snapshot = None
        if entry.state is not None:
            # Waiting until the patches outweigh a snapshot keeps a large world's file small.
            if chain and (
                chain.patches < _PATCHES_PER_SNAPSHOT or chain.patch_bytes < chain.snapshot_bytes
            ):
                patch = msgpack.encode(patches.difference(chain.state, entry.state))
                chain.state = entry.state
                chain.patches += 1
                chain.patch_bytes += len(patch)
            else:
                snapshot = msgpack.encode(entry.state)
                chain = _Chain(entry.state, len(snapshot))
        lines = [(_hash(data), data) for data in map(msgpack.encode, entry.lines)]
        self._db.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?)", lines)
        marks = entry.prompted, entry.typed, entry.own_roll
        answer, hashes = msgpack.encode(entry.answer), msgpack.encode([h for h, _ in lines])
        self._db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [number, *marks, entry.counter, answer, hashes, patch, snapshot],
        )
        return chain

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self.put_back()
        revision = fresh_seed()
        with self._failing("saved", NotSaved), self._db:
            claim = "UPDATE game SET revision = ? WHERE revision = ?"
            if not self._db.execute(claim, [revision, self._revision]).rowcount:
                raise Overtaken("This game has moved on in another terminal.")
            yield
        self._revision = revision

    @contextmanager
    def _failing(self, action: str, failure: type[SaveError] = SaveError) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            cause = next((why for code, why in _CAUSES.items() if code in name), error)
            raise failure(f"{self.path} cannot be {action}: {cause}.") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError, KeyError, TypeError) as error:
            foreign = getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB"
            cause = "is not a saved game" if foreign else f"is damaged: {error}"
            raise failure(f"{self.path} {cause}.") from error

    def _connect(self) -> None:
        self._db = sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=rw", uri=True, timeout=3)
        self._db.execute("PRAGMA trusted_schema = OFF")

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])


def _json(record: Header | Status) -> str:
    return json.encode(record).decode()


def _hash(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)
