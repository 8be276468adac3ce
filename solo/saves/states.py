"""The world at each checkpoint, stored as now and then a snapshot and between those as patches."""

from collections.abc import Iterator
from sqlite3 import Connection

from msgspec import Struct, msgpack

from solo.saves import patches
from solo.saves.records import State

_PATCHES_PER_SNAPSHOT = 32
_STATE = msgpack.Decoder(State)


class Chain(Struct):
    """The newest state, and what has been stored since the last snapshot."""

    state: State | None = None
    snapshot_bytes: int = 0
    patches: int = 0
    patch_bytes: int = 0

    def add(self, state: State) -> tuple[bytes | None, bytes | None]:
        """Go on to a new state, and give either the patch or the snapshot that stores it."""
        # Waiting until the patches outweigh a snapshot keeps a large world's file small.
        full = self.patches >= _PATCHES_PER_SNAPSHOT and self.patch_bytes >= self.snapshot_bytes
        if self.state is None or full:
            snapshot = msgpack.encode(state)
            self._restart(state, snapshot)
            return None, snapshot
        patch = msgpack.encode(patches.difference(self.state, state))
        self._extend(state, patch)
        return patch, None

    def read(self, patch: bytes | None, snapshot: bytes | None) -> State:
        """Go on to the state that a patch or a snapshot stores."""
        if snapshot:
            state = _STATE.decode(snapshot)
            self._restart(state, snapshot)
        else:
            assert patch
            state = patches.patched(self.state or {}, _STATE.decode(patch))
            self._extend(state, patch)
        return state

    def _restart(self, state: State, snapshot: bytes) -> None:
        self.state, self.snapshot_bytes = state, len(snapshot)
        self.patches = self.patch_bytes = 0

    def _extend(self, state: State, patch: bytes) -> None:
        self.state = state
        self.patches += 1
        self.patch_bytes += len(patch)


def chain_at(db: Connection, upto: int) -> Chain:
    chain = Chain()
    for _, patch, snapshot in _since_snapshot(db, upto):
        chain.read(patch, snapshot)
    return chain


def newest_first(db: Connection, upto: int) -> Iterator[tuple[int, State]]:
    """The states as far as an entry, each with its entry's number."""
    while rows := _since_snapshot(db, upto):
        chain = Chain()
        states = [(number, chain.read(patch, snapshot)) for number, patch, snapshot in rows]
        yield from reversed(states)
        upto = states[0][0] - 1


def _since_snapshot(db: Connection, upto: int) -> list[tuple[int, bytes | None, bytes | None]]:
    return db.execute(
        "SELECT number, patch, snapshot FROM entries"
        " WHERE number <= ?1 AND (length(patch) OR length(snapshot)) AND number >= ("
        "  SELECT number FROM entries WHERE number <= ?1 AND snapshot NOTNULL"
        "  ORDER BY number DESC LIMIT 1)",
        [upto],
    ).fetchall()
