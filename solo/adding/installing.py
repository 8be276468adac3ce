"""Puts an adventure in the player's folder, whole or not at all."""

import os
import tempfile
from pathlib import Path

from solo.adding import packages
from solo.adding.packages import Package
from solo.errors import SoloError
from solo.saves.disk import unused_path
from solo.script import files


def is_installed(package: Package, path: Path) -> bool:
    """Whether an added adventure has these very files."""
    try:
        return packages.contents_of(path) == package.contents
    except (OSError, SoloError):
        return False


def install(package: Package, name: str, old: Path | None = None) -> Path | None:
    """Add an adventure. Any that it replaces is put aside, and its new place is returned."""
    folder = files.added_folder()
    is_one_file = isinstance(package.contents, bytes)
    target = folder / (f"{name}.md" if is_one_file else name)
    if old and old.is_dir() != is_one_file:
        # Its saved games know it by this path.
        target = old
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".adding-", dir=folder) as scratch:
            staged = Path(scratch, target.name)
            packages.write(staged, package.contents)
            aside = _put_aside(old) if old else None
            try:
                _move_to_free_place(staged, target)
            except OSError:
                if old and aside:
                    aside.rename(old)
                raise
    except OSError as error:
        raise SoloError(f"{target} cannot be written: {error.strerror}.") from error
    return aside


def _put_aside(old: Path) -> Path:
    folder = old.parent / ".replaced"
    folder.mkdir(exist_ok=True)
    return old.rename(unused_path(folder, old.stem, old.suffix))


def _move_to_free_place(staged: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise FileExistsError(0, "something else has that name")
    staged.rename(target)
