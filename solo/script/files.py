"""Finding adventures, and reading their files as clean text."""

import os
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path

from solo import folders, limits
from solo.errors import Diagnostic, ScriptError, SoloError, Where
from solo.text.names import did_you_mean, key
from solo.text.printing import clean, printable

FREE_PLAY = "(free)"
"""Stands for the name of an adventure, in a game that has none."""


def free_play_path() -> Path:
    return folders.bundled("stock") / "free.md"


def is_free_play(scripts: Collection[str]) -> bool:
    """Whether the files that `read_scripts` has read are that of free play."""
    return printable(str(free_play_path())) in scripts


def bundled_adventures() -> dict[str, Path]:
    """The adventures that ship with the game, by name."""
    return {path.stem: path for path in _adventures_in(folders.bundled("adventures"))}


def added_folder() -> Path:
    return folders.home() / "adventures"


def added_paths() -> list[Path]:
    """The adventures that the player has added."""
    try:
        return _adventures_in(added_folder())
    except OSError:
        return []


def added_adventures() -> dict[str, Path]:
    """The same by name. Of several with one name, it is the first."""
    found: dict[str, Path] = {}
    for path in added_paths():
        found.setdefault(name_key(path.name if path.is_dir() else path.stem), path)
    return found


def name_key(name: str) -> str:
    return key(name).replace(" ", "-")


def locate(name: str) -> Path:
    """The bundled adventure with this name, the one at this path, or else the added one."""
    if name == FREE_PLAY:
        return free_play_path()
    path, bundled = folders.typed_path(name), bundled_adventures()
    if found := bundled.get(name_key(name)):
        return found
    if name and path.is_file():
        return path
    added = added_adventures()
    if (found := added.get(name_key(name))) and not any(path.rglob("*.[mM][dD]")):
        return found
    if name and path.exists():
        return path
    known = [*bundled, *added, *map(str, islice(path.parent.glob("*.[mM][dD]"), 200))]
    hint = did_you_mean(name, known) or " `solo list` shows those that you have."
    raise SoloError(f'There is no adventure, file or folder called "{name}".{hint}')


def scripts_of(path: Path) -> list[Path]:
    return _scripts_in(path) if path.is_dir() else [path]


def read_scripts(path: Path) -> dict[str, str]:
    """The text of each of an adventure's files, by the name that messages call it."""
    try:
        files = scripts_of(path)
        if sum(file.stat().st_size for file in files) > limits.SCRIPT_BYTES:
            message = f"An adventure is at most {limits.SCRIPT_BYTES // 10**6} MB."
            raise ScriptError([Diagnostic(Where(str(path), 1, ""), "error", "limit", message)])
        return {printable(str(file)): _read(file) for file in files}
    except OSError as error:
        raise SoloError(f"{error.filename or path} cannot be read: {error.strerror}.") from error


class Source:
    """An adventure's file or folder, which notices when it has been written to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._stamps()

    def has_changed(self) -> bool:
        """Whether anything has happened to its files since this was last asked."""
        before, self._seen = self._seen, self._stamps()
        return self._seen != before

    def _stamps(self) -> dict[Path, tuple[int, int, int]]:
        stamps = {}
        with suppress(OSError):
            for file in _listed(self.path) if self.path.is_dir() else [self.path]:
                stat = file.stat()
                stamps[file] = stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
        return stamps


def _adventures_in(folder: Path) -> list[Path]:
    visible = [path for path in sorted(folder.iterdir()) if not path.name.startswith(".")]
    return [path for path in visible if _is_script(path) or path.is_dir()]


def _is_script(path: Path) -> bool:
    return path.suffix.lower() == ".md" and path.stem.lower() != "readme"


def _listed(folder: Path) -> list[Path]:
    """A folder's scripts. Hidden folders, which can be vast, are not looked into."""
    found = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(_is_script, found))


def _scripts_in(folder: Path) -> list[Path]:
    files = _listed(folder)
    for file in files:
        # Errors quote lines, so a link would let a stranger's folder put any file on the screen.
        if not file.resolve().is_relative_to(folder.resolve()):
            raise SoloError(f"{file} is a link to a file outside the adventure's folder.")
    if not files:
        raise SoloError(f"{folder} holds no adventure: it has no .md files.")
    return files


def _read(file: Path) -> str:
    if not file.is_file():
        raise SoloError(f"{file} is not an ordinary file.")
    try:
        return clean(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        where, message = Where(str(file), line, ""), "This is not UTF-8 text. Save it as UTF-8."
        raise ScriptError([Diagnostic(where, "error", "encoding", message)]) from error
