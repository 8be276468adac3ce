"""What lists need to know of many files, remembered so that only those that change are read again.

Nothing depends on a cache: one that is missing, damaged or cannot be written is only slower.
"""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct, msgpack

from solo import folders
from solo.saves.disk import replacing
from solo.saves.records import SaveError

T = TypeVar("T", bound=Struct)

Stamp: TypeAlias = tuple[tuple[int, int, int], ...]
"""For each of some files, when it was last written and changed, and its size."""

_SETTLED_NANOSECONDS = 2 * 10**9
"""A file's clock may tick this slowly, so a younger file could change and keep its stamp."""


def stamp_of(stats: Iterable[os.stat_result]) -> Stamp:
    return tuple([(stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size) for stat in stats])


class Cache(Generic[T]):
    def __init__(self, name: str, kind: type[T]) -> None:
        self._path = folders.home() / "cache" / name
        self._fields = kind.__struct_fields__
        self._known: dict[bytes, tuple[Stamp, T]] = {}
        self._used: dict[bytes, tuple[Stamp, T]] = {}
        self._settled_before = time.time_ns() - _SETTLED_NANOSECONDS
        # A type checker refuses a type that is put together at run time, unless it is `Any`.
        pair: Any = tuple
        entries: Any = dict
        layout = pair[tuple[str, ...], entries[bytes, pair[Stamp, kind]]]
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            fields, known = msgpack.decode(self._path.read_bytes(), type=layout)
            # Another version of solo may have remembered other things.
            if fields == self._fields:
                self._known = known

    def get(self, path: str, stamp: Stamp, read: Callable[[], T]) -> T:
        """What was remembered of a path if it has not changed, or else what `read` finds."""
        name = os.fsencode(path)
        entry = self._known.get(name)
        if entry and entry[0] == stamp:
            self._used[name] = entry
            return entry[1]
        found = read()
        if all(written < self._settled_before for written, _, _ in stamp):
            self._used[name] = stamp, found
        return found

    def write(self) -> None:
        """Remember all that has been asked for, and nothing else."""
        if self._used != self._known:
            with suppress(SaveError), replacing(self._path) as scratch:
                scratch.write_bytes(msgpack.encode((self._fields, self._used)))
