"""A game's file: its numbered entries, with their lines, and the player's notes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, Self

import msgspec
from msgspec import json, msgpack, structs

from solo.saves import states
from solo.saves.database import Database, NotSaved
from solo.saves.records import Answer, Entry, Given, Header, SaveError, State, Status, Wrote
from solo.script.outlines import Outline
from solo.sources.software import fresh_seed
from solo.text.lines import Line

Flag = Literal["prompted", "fixable", "own_roll"]
"""A fact about an entry's answer, by which entries can be looked up: see `Given`."""

_DRAFT = -1
"""Stands for the entry of a note that follows none, and is no part of the journal."""

_ANSWER: msgpack.Decoder[Answer | None] = msgpack.Decoder(Answer | None)
_GIVEN = msgpack.Decoder(tuple[Given, ...])
_HASHES = msgpack.Decoder(list[int])
_LINE = msgpack.Decoder(Line)


class Overtaken(NotSaved):
    """Another terminal has written to the game since this one last did."""


class SaveFile:
    def __init__(self, path: Path) -> None:
        """Open a save. Anything else is refused, and is not written to."""
        self._database = Database(path)
        try:
            self.refresh()
        except SaveError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, header: Header) -> Self:
        Database.create(path, _json(header))
        return cls(path)

    @property
    def path(self) -> Path:
        """Where the game is, which changes if another file takes its place."""
        return self._database.path

    def refresh(self) -> None:
        """Take up the game as it now stands on disk."""
        header, status, self._revision, self.last = self._database.game_row()
        self._chain: states.Chain | None = None
        """The states as far as the last entry, once they have been read."""
        try:
            self.header = json.decode(header, type=Header)
            self.status = json.decode(status, type=Status)
        except (msgspec.DecodeError, TypeError) as error:
            raise SaveError(f"{self.path} is damaged: {error}.") from error

    def close(self) -> None:
        self._database.close()

    def check_writable(self) -> None:
        self._database.check_writable()

    def put_back(self) -> None:
        self._database.put_back()

    def copy_to(self, path: Path, *, kept: bool) -> None:
        self._database.copy_to(path, _json(structs.replace(self.header, kept=kept)))

    def discard(self) -> None:
        """Close the file and delete it, if it holds no answer and no note from any terminal."""
        self.refresh()
        empty = self._database.in_place and self.last <= 1 and not self.notes()
        self.close()
        if empty:
            with suppress(OSError):
                self.path.unlink()

    def write(
        self, after: int, entries: Sequence[Entry], status: Status, drafts: Sequence[str] = ()
    ) -> None:
        """Replace whatever follows an entry with these, all at once or not at all.

        `drafts` are the player's own words from the entries that go.
        """
        chain, self._chain = self._chain, None
        with self._claiming() as db:
            if chain is None or after != self.last:
                chain = states.chain_at(db, after)
            db.execute("UPDATE game SET status = ?", [_json(status)])
            if after < self.last:
                db.execute("DELETE FROM entries WHERE number > ?", [after])
                # A note stays behind the answers that are given again in place of those before it.
                db.execute("UPDATE notes SET after = ?1 WHERE after > ?1", [after + len(entries)])
            for text in drafts:
                _keep_draft(db, text)
            for number, entry in enumerate(entries, after + 1):
                _insert(db, number, entry, chain)
        self.last, self.status, self._chain = after + len(entries), status, chain

    def add_note(self, after: int, text: str) -> None:
        """A note answers nothing, so it is taken even from a terminal that is behind."""
        with self._database.writing() as db:
            last = "SELECT coalesce(max(number), 0) FROM entries"
            db.execute(f"INSERT INTO notes VALUES (min(?, ({last})), ?)", [after, text])

    def drafts(self) -> list[str]:
        """What the player wrote that is not in the journal, oldest first."""
        with self._database.reading() as db:
            rows = db.execute("SELECT text FROM notes WHERE after = ? ORDER BY rowid", [_DRAFT])
            return msgspec.convert([text for (text,) in rows], list[str])

    def add_draft(self, text: str) -> None:
        with self._database.writing() as db:
            _keep_draft(db, text)

    def drop_draft(self, text: str) -> None:
        with self._database.writing() as db:
            _drop_draft(db, text)

    def replace_header(self, header: Header) -> None:
        with self._claiming() as db:
            db.execute("UPDATE game SET header = ?", [_json(header)])
        self.header = header

    def begin_again(self, header: Header) -> None:
        """Drop every entry, for a game that begins in another way. The notes stay."""
        with self._claiming() as db:
            db.execute("UPDATE game SET header = ?, status = ?", [_json(header), _json(Status())])
            db.execute("DELETE FROM entries")
            db.execute("UPDATE notes SET after = 0 WHERE after > 0")
        self.refresh()

    @property
    def last_before_epilogue(self) -> int:
        """The number of the last entry, leaving out any story that follows an ending."""
        number = self.last
        while self.status.ending and isinstance(self.entry(number).given.answer, Wrote):
            number -= 1
        return number

    def fingerprint(self) -> str:
        """The same for two saves only if they are of one game, and have the same answers."""
        header, last = self.header, self.last_before_epilogue
        # An old game has only its seed, which the player may have given to others too.
        start = header.game or (header.seed, header.adventure, header.system, header.hero)
        digest = blake2b(json.encode([start, header.guest and header.guest.id]), digest_size=8)
        with self._database.reading() as db:
            query = "SELECT answer FROM entries WHERE number <= ? ORDER BY number"
            for (answer,) in db.execute(query, [last]):
                digest.update(answer)
        return digest.hexdigest()

    def find(self, flag: Flag, upto: int) -> int | None:
        """The number of the last entry with a flag."""
        query = f"SELECT number FROM entries WHERE number <= ? AND {flag} ORDER BY number DESC"
        with self._database.reading() as db:
            row = db.execute(f"{query} LIMIT 1", [upto]).fetchone()
        return int(row[0]) if row else None

    def numbers(self, flag: Flag, upto: int) -> list[int]:
        """The numbers of all the entries with a flag, in order."""
        query = f"SELECT number FROM entries WHERE number <= ? AND {flag} ORDER BY number"
        with self._database.reading() as db:
            return [number for (number,) in db.execute(query, [upto])]

    def entries(self, first: int, last: int) -> list[Entry]:
        """Some entries, without their lines and states."""
        found = []
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT answer, prompted, fixable, counter, edition, replaced, held FROM entries"
                " WHERE number BETWEEN ? AND ?",
                [first, last],
            )
            for answer, prompted, fixable, counter, edition, replaced, held in rows:
                given = Given(_ANSWER.decode(answer), bool(prompted), bool(fixable), counter)
                found.append(Entry(given, edition, _decoded(replaced), _decoded(held)))
        return found

    def entry(self, number: int) -> Entry:
        if found := self.entries(number, number):
            return found[0]
        raise SaveError(f"{self.path} is damaged: entry {number} is missing.")

    def lines(self, first: int, last: int) -> Iterator[tuple[int, Line]]:
        """What some entries showed, each line with its entry's number."""
        known: dict[int, Line] = {}
        with self._database.reading() as db:
            query = "SELECT number, lines FROM entries WHERE number BETWEEN ? AND ?"
            for number, hashes in db.execute(query, [first, last]).fetchall():
                for hash in _HASHES.decode(hashes):
                    if hash not in known:
                        row = db.execute("SELECT line FROM lines WHERE hash = ?", [hash])
                        known[hash] = _LINE.decode(row.fetchone()[0])
                    yield number, known[hash]

    def notes(self) -> list[tuple[int, str]]:
        """The player's notes, each with the number of the entry that it follows."""
        with self._database.reading() as db:
            query = "SELECT after, text FROM notes WHERE after != ? ORDER BY after, rowid"
            rows = db.execute(query, [_DRAFT])
            return msgspec.convert(rows.fetchall(), list[tuple[int, str]])

    def checkpoints(self, upto: int) -> Iterator[tuple[int, State]]:
        """The states as far as an entry, newest first, each with its entry's number."""
        with self._database.reading() as db:
            yield from states.newest_first(db, upto)

    def outline(self, hash: int) -> Outline:
        with self._database.reading() as db:
            row = db.execute("SELECT outline FROM outlines WHERE hash = ?", [hash]).fetchone()
            return msgpack.decode(row[0], type=Outline)

    @contextmanager
    def _claiming(self) -> Iterator[Connection]:
        """Write to the file, unless another terminal has done so since this one read it."""
        revision = fresh_seed()
        with self._database.writing() as db:
            claim = "UPDATE game SET revision = ? WHERE revision = ?"
            if not db.execute(claim, [revision, self._revision]).rowcount:
                raise Overtaken("This game has moved on in another terminal.")
            yield db
        self._revision = revision


def hash_of(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def _insert(db: Connection, number: int, entry: Entry, chain: states.Chain) -> None:
    lines = [(hash_of(data), data) for data in map(msgpack.encode, entry.lines)]
    db.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?)", lines)
    db.executemany("INSERT OR IGNORE INTO outlines VALUES (?, ?)", entry.outlines.items())
    patch, snapshot = (None, None) if entry.state is None else chain.add(entry.state)
    given = entry.given
    db.execute(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            number,
            given.prompted,
            given.fixable,
            given.own_roll,
            given.counter,
            msgpack.encode(given.answer),
            msgpack.encode([hash for hash, _ in lines]),
            patch,
            snapshot,
            entry.edition,
            msgpack.encode(entry.replaced) if entry.replaced else None,
            msgpack.encode(entry.held) if entry.held else None,
        ],
    )


def _keep_draft(db: Connection, text: str) -> None:
    _drop_draft(db, text)
    db.execute("INSERT INTO notes VALUES (?, ?)", [_DRAFT, text])


def _drop_draft(db: Connection, text: str) -> None:
    db.execute("DELETE FROM notes WHERE after = ? AND text = ?", [_DRAFT, text])


def _decoded(answers: bytes | None) -> tuple[Given, ...]:
    return _GIVEN.decode(answers) if answers else ()


def _json(record: Header | Status) -> str:
    return json.encode(record).decode()
