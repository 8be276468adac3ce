"""What is remembered from one game to the next."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct, json

from solo import folders
from solo.saves.disk import replacing
from solo.saves.records import SaveError
from solo.sources.choice import DiceChoice


class Settings(Struct):
    dice: DiceChoice | None = None
    """Kept here and never in a save, so that a game from elsewhere cannot open a port."""
    last_game: str | None = None
    endings: dict[str, list[str]] = {}
    """The titles of those found, by the adventure's title."""
    lessons: list[str] = []


def load() -> Settings:
    """The settings, or the defaults if they cannot be read: no game depends on them."""
    try:
        return json.decode((folders.home() / "settings.json").read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError):
        return Settings()


@contextmanager
def changing() -> Iterator[Settings]:
    """Give the settings as they are now on disk, and write back any change, if that can be done."""
    settings = load()
    before = json.encode(settings)
    yield settings
    if (after := json.encode(settings)) != before:
        with suppress(SaveError), replacing(folders.home() / "settings.json") as scratch:
            scratch.write_bytes(json.format(after))
