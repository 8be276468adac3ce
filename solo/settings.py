"""What is remembered from one game to the next. The endings found are nowhere else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, json

from solo import folders
from solo.saves.disk import replacing, unused_path
from solo.saves.records import SaveError
from solo.sources.choice import DiceChoice


class Seen(Struct):
    """The scenes of one adventure that any game has been through."""

    scenes: list[str] = []
    counted_until: float = 0
    """When the newest of the saves that have been counted was written."""


class Settings(Struct):
    dice: DiceChoice | None = None
    """Kept here and never in a save, so that a game from elsewhere cannot open a port."""
    last_game: str | None = None
    endings: dict[str, list[str]] = {}
    """The titles of those found, by the adventure's title."""
    lessons: list[str] = []
    pixels: list[int] = []
    """The ids of the Pixels dice that the player has said are theirs."""
    seen: dict[str, Seen] = {}
    """By the adventure's title."""


def load() -> Settings:
    """As much of the settings as can be read: no game depends on them."""
    try:
        fields, _ = _read(_path())
    except OSError:
        return Settings()
    return msgspec.convert(fields, Settings)


@contextmanager
def changing(say: Callable[[str], None]) -> Iterator[Settings]:
    """Give the settings as they are now on disk, and write back any change.

    Nothing in the file is lost by that: a damaged one is kept aside, and a key that this version
    does not know stays. `say` is told of any problem.
    """
    path = _path()
    try:
        fields, damage = _read(path)
    except OSError as error:
        say(f"{path} cannot be read, so nothing will be remembered there: {error.strerror}.")
        yield Settings()
        return
    settings = msgspec.convert(fields, Settings)
    before = json.encode(settings)
    yield settings
    if not damage and json.encode(settings) == before:
        return
    try:
        if damage:
            say(f"{path} is damaged ({damage}). It is kept as {_keep_aside(path).name}.")
        with replacing(path) as scratch:
            scratch.write_bytes(json.format(json.encode(fields | msgspec.to_builtins(settings))))
    except SaveError as error:
        say(f"{error} Your dice and the endings that you find will not be remembered.")


def _path() -> Path:
    return folders.home() / "settings.json"


def _read(path: Path) -> tuple[dict[str, Any], str]:
    """The file's sound keys, and what is wrong with the rest of it."""
    try:
        fields = json.decode(path.read_text(encoding="utf-8-sig"), type=dict[str, Any])
    except FileNotFoundError:
        return {}, ""
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return {}, str(error)
    sound, damage = {}, ""
    for name, value in fields.items():
        try:
            msgspec.convert({name: value}, Settings)
        except msgspec.ValidationError as error:
            damage = str(error)
        else:
            sound[name] = value
    return sound, damage


def _keep_aside(path: Path) -> Path:
    aside = unused_path(path.parent, "settings-damaged", ".json")
    with replacing(aside) as scratch:
        scratch.write_bytes(path.read_bytes())
    return aside
