"""Writing a whole file so that a kill or a full disk leaves either the old one or the new."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from solo.saves.records import SaveError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch file to write, which then takes the path's place."""
    scratch = path.parent / f".{path.name[:50]}.{os.getpid()}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{path} cannot be written: {error.strerror}.") from error
