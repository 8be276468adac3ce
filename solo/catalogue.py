"""The folder of saved games."""

import os
import re
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec import Struct

from solo import folders, settings
from solo.cache import Cache, stamp_of
from solo.model.events import Ending
from solo.saves import journal
from solo.saves.disk import unused_path
from solo.saves.file import SaveFile
from solo.saves.records import SaveError
from solo.text.names import did_you_mean, key

SUFFIX = ".solo"

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]')
_SQLITE = b"SQLite format 3"


class Saved(Struct, frozen=True):
    name: str
    path: str
    title: str
    hero: str
    scene: str
    ending: str | None
    played: datetime

    @property
    def summary(self) -> str:
        where = f"ended: {self.ending}" if self.ending else self.scene
        facts = self.title, self.hero, where, f"{self.played:%Y-%m-%d %H:%M}"
        return ", ".join(filter(None, facts))


class Facts(Struct, frozen=True, array_like=True):
    """What is known of a saved game without opening it."""

    title: str
    hero: str
    scene: str
    ending: str | None
    finish: Ending | None
    """The same ending, with its kind, and with its title as it was shown."""
    identity: int
    debug: bool


class Found(Struct, frozen=True):
    path: str
    lasting_name: str
    facts: Facts
    written: float


def folder() -> Path:
    return folders.home() / "saves"


def saved_games(report: Callable[[str], None] = lambda _problem: None) -> list[Saved]:
    """The games in the folder and the last one played, newest first.

    One that cannot be opened is left out, and `report` is given a sentence on why.
    """
    games = []
    last = _last_played()
    for game in every_game(report):
        name = game.lasting_name.removesuffix(SUFFIX)
        # Most names plainly lead to their games, and finding out for certain is slow.
        is_plain = game.lasting_name not in (game.path, name) and not name.startswith("~")
        if not is_plain or os.path.lexists(name):
            name = _name_of(Path(game.path), last)
        facts, played = game.facts, datetime.fromtimestamp(game.written)
        ending = facts.finish.title if facts.finish else facts.ending
        games.append(Saved(name, game.path, facts.title, facts.hero, facts.scene, ending, played))
    return games


def every_game(report: Callable[[str], None] = lambda _problem: None) -> list[Found]:
    """The same games, without their names."""
    cache = Cache("saves", Facts)
    games, own_folder = [], os.path.realpath(folder())
    for path in sorted(_paths()):
        try:
            stat = os.stat(path)  # noqa: PTH116
            facts = cache.get(path, stamp_of([stat]), partial(_facts_of, path))
            games.append(Found(path, _within(path, own_folder), facts, stat.st_mtime))
        except FileNotFoundError:
            # The last game played has since been deleted.
            continue
        except OSError as error:
            report(f"{path} cannot be opened: {error.strerror}.")
        except SaveError as error:
            report(str(error))
    cache.write()
    return sorted(games, key=lambda game: game.written, reverse=True)


def has_games() -> bool:
    """Whether there is any, even one that cannot be opened."""
    return any(map(os.path.lexists, _paths()))


def catch_up() -> None:
    """Read whatever the next list would have to, so that such reading never piles up."""
    every_game()


def lasting_name(path: Path) -> str:
    """What a save is called wherever the player's folder is moved: its file's name, or its path."""
    return _within(str(path.resolve()), os.path.realpath(folder()))


def _within(path: str, own_folder: str) -> str:
    parent, file_name = os.path.split(path)
    return file_name if parent == own_folder else path


def _paths() -> set[str]:
    """These are text, because a thousand of `Path` would take longer than all the rest."""
    last = settings.load().last_game
    paths = {last} if last else set()
    with suppress(OSError), os.scandir(folder().resolve()) as entries:
        for entry in entries:
            if entry.name.endswith(SUFFIX):
                paths.add(os.path.realpath(entry) if entry.is_symlink() else entry.path)
    return paths


def _facts_of(path: str) -> Facts:
    with closing(SaveFile(Path(path))) as save:
        header, status, finish = save.header, save.status, None
        with suppress(SaveError):
            finish = journal.ending_of(save)
    return Facts(
        header.title,
        status.hero,
        status.scene,
        status.ending,
        finish,
        header.identity,
        header.debug,
    )


def delete(game: Saved) -> None:
    try:
        Path(game.path).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{game.path} cannot be deleted: {error.strerror}.") from error


def path_for(name: str) -> Path:
    """Where `save NAME` writes: a path is itself, and a name is in the folder of saves."""
    if _is_path(name):
        return folders.typed_path(name)
    # The same on every system, so that a folder of saves can be copied to any other.
    stem = _NOT_IN_A_FILE_NAME.sub("-", name)
    if device := folders.WINDOWS_DEVICE.match(stem):
        stem = f"{device[0]}-{stem[device.end() :]}"
    return folder() / (stem + SUFFIX)


def find(name: str) -> Path:
    """The file that a path, or the name of a saved game, stands for. It may be new."""
    return _found(name, _last_played())


def name_of(path: Path) -> str:
    """What `find` will take for a game: its name if that leads to it, or else its full path."""
    return _name_of(path.resolve(), _last_played())


def _name_of(path: Path, last: Path | None) -> str:
    return path.stem if _found(path.stem, last).resolve() == path else str(path)


def _found(name: str, last: Path | None) -> Path:
    path = folders.typed_path(name)
    if folders.why_not_a_file(path):
        return path_for(name)
    if _is_a_save(path):
        return path
    named = [folder() / f"{name}{SUFFIX}"] if path.name == name else []
    named.append(path_for(name))
    if last and last.stem == name:
        named.append(last)
    return next((game for game in named if os.path.isfile(game)), path)  # noqa: PTH113


def _is_path(name: str) -> bool:
    """Whether it is meant as one. "before boss 1/2" is not, as there is no such folder."""
    path = folders.typed_path(name)
    with_slashes = name.replace(os.sep, "/")
    if path.suffix == SUFFIX or path.is_absolute() or with_slashes.startswith(("./", "../")):
        return True
    return "/" in with_slashes and os.path.isdir(path.parent)  # noqa: PTH112


def _is_a_save(path: Path) -> bool:
    """Whether a file begins as every save does. It may yet be damaged."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE
    except OSError:
        return False


def _last_played() -> Path | None:
    last = settings.load().last_game
    return Path(last) if last else None


def nearest(path: Path) -> str:
    """A suggestion for a game that is not there."""
    names = [game.name for game in saved_games()]
    holding = [name for name in names if key(path.stem) in key(name)]
    return did_you_mean(holding[0] if holding else path.stem, names)


def new_path(title: str) -> Path:
    """A name in the folder of saves that no game has."""
    stem = "-".join(re.findall(r"\w+", key(title)))[:40] or "game"
    return unused_path(folder(), stem, SUFFIX)
