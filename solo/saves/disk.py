"""Writing a whole file so that a kill, a power cut or a full disk leaves the old one or the new."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from solo import folders
from solo.saves.records import SaveError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch file to write, which then takes the path's place."""
    scratch = path.parent / f".{path.name[:50]}.{os.getpid()}.tmp"
    try:
        folders.check_file_name(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        try:
            yield scratch
            _sync(scratch, os.O_RDWR)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{path} cannot be written: {error.strerror}.") from error
    # Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of stem-1, stem-2 and so on that nothing in the folder is called."""
    paths = (folder / f"{stem}-{number}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There `fsync` leaves the data in the drive's cache. Not every drive can empty it.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
