"""Where the game's own files and the player's are kept."""

import os
from pathlib import Path


def bundled(name: str) -> Path:
    """A folder that ships with the game: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "_bundled"
    return (installed if installed.is_dir() else package.parent) / name


def typed_path(text: str) -> Path:
    """A path as somebody typed it. Unlike `Path.expanduser`, this lets any `~name` be a name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def recorded(path: Path) -> str:
    """A full path as text that any file can hold, even if its name is not valid Unicode."""
    return os.fsencode(path.resolve()).decode(errors="replace")


def home() -> Path:
    """The folder for the player's saves, settings and device profiles. It may not exist yet."""
    if chosen := os.environ.get("SOLO_HOME"):
        return typed_path(chosen)
    import platformdirs

    return platformdirs.user_data_path("solo-tabletop", appauthor=False)
