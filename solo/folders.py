"""Where the game's own files and the player's are kept."""

import errno
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

WINDOWS_DEVICE = re.compile(
    r"(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:[.:]|$))", re.IGNORECASE
)
"""Matches the start of a file name that means a device on Windows, whatever its folder."""


def bundled(name: str) -> Path:
    """A folder that ships with the game: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "_bundled"
    return (installed if installed.is_dir() else package.parent) / name


def typed_path(text: str) -> Path:
    """A path as somebody typed it. Unlike `Path.expanduser`, this lets any `~name` be a name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def why_not_a_file(path: Path) -> str:
    """Why no file can have this name, if the system would give it another meaning; or ""."""
    if sys.platform == "win32":
        if device := WINDOWS_DEVICE.match(path.name):
            return f"{device[0]} is the name of a device on Windows"
        if ":" in path.name or (path.drive and not path.root):
            return "on Windows, a colon is for a drive, as in C:\\games"
    return ""


def check_file_name(path: Path) -> None:
    """Raise `OSError` now for a name that could not be written to."""
    if reason := why_not_a_file(path):
        raise OSError(errno.EINVAL, reason)
    # Unlike `Path.exists`, this fails for a name that is too long in every version of Python.
    with suppress(FileNotFoundError):
        path.stat()


def recorded(path: Path) -> str:
    """A full path as text that any file can hold, even if its name is not valid Unicode."""
    return os.fsencode(path.resolve()).decode(errors="replace")


def home() -> Path:
    """The folder for the player's saves, settings and device profiles. It may not exist yet."""
    if chosen := os.environ.get("SOLO_HOME"):
        return typed_path(chosen)
    import platformdirs

    return platformdirs.user_data_path("solo-tabletop", appauthor=False)
