"""The folder of saved games."""

import re
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from solo import folders
from solo.core.text import did_you_mean, key
from solo.saves import settings
from solo.saves.file import SaveFile
from solo.saves.records import SaveError

SUFFIX = ".solo"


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


def folder() -> Path:
    return folders.home() / "saves"


def saved_games() -> list[Saved]:
    """The games on the shelf and the last one played, if they can be opened, newest first."""
    games = []
    paths = {path.resolve() for path in folder().glob(f"*{SUFFIX}")}
    if last := settings.load().last_game:
        paths.add(Path(last))
    for path in paths:
        with suppress(SaveError), closing(SaveFile(path)) as save:
            status = save.status
            played = datetime.fromtimestamp(path.stat().st_mtime)
            facts = save.header.title, status.hero, status.scene, status.ending
            games.append(Saved(path.stem, str(path), *facts, played))
    return sorted(games, key=lambda game: game.played, reverse=True)


def delete(game: Saved) -> None:
    try:
        Path(game.path).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"{game.path} cannot be deleted: {error.strerror}.") from error


def path_for(name: str) -> Path:
    """Where `save NAME` writes: a path is itself, and a plain name is on the shelf."""
    path = folders.typed_path(name)
    if path.name != name or path.suffix == SUFFIX:
        return path
    return folder() / (re.sub(r'[<>:"\\|?*]', "-", name) + SUFFIX)


def find(name: str) -> Path:
    """The file that a path, or the name of a game on the shelf, stands for. It may be new."""
    path, shelved = folders.typed_path(name), path_for(name)
    return shelved if not path.exists() and shelved.exists() else path


def nearest(path: Path) -> str:
    """A suggestion for a game that is not there."""
    names = [game.name for game in saved_games()]
    holding = [name for name in names if key(path.stem) in key(name)]
    return did_you_mean(holding[0] if holding else path.stem, names)


def new_path(title: str) -> Path:
    """A name on the shelf that no game has."""
    stem = "-".join(re.findall(r"\w+", key(title)))[:40] or "game"
    paths = (folder() / f"{stem}-{number}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())
