"""The adventures that can be played by name: the bundled ones, and the player's additions."""

from functools import partial
from pathlib import Path

from msgspec import Struct

from solo.cache import Cache, stamp_of
from solo.errors import ScriptError, SoloError
from solo.rulebook.common import ANY
from solo.script import files
from solo.script.adventure import Cover
from solo.systems import SYSTEMS
from solo.text.names import key
from solo.text.shell import command_line


class Listed(Struct, frozen=True):
    name: str
    """What `solo play` takes for it: a path, if another adventure has its name."""
    path: Path
    cover: Cover
    added: bool = False

    @property
    def address(self) -> str:
        """What finds it from any folder, whatever files that holds."""
        return str(self.path.absolute()) if self.added else self.name


class Library(Struct):
    adventures: list[Listed]
    """The bundled ones, shortest first, and then the added ones by title."""
    problems: list[str]
    """A sentence on each file or folder that has been added and cannot be listed."""

    def open_to(self, system: str | None) -> list[Listed]:
        """Those that a hero of a system can play, or with None all of them."""
        return [one for one in self.adventures if not system or one.cover.system in (system, ANY)]


def contents() -> Library:
    cache, paths = Cache("adventures", Cover), files.bundled_adventures()
    bundled = [Listed(name, path, _cover(path, cache)) for name, path in paths.items()]
    bundled.sort(key=lambda listed: listed.cover.minutes or 0)
    added, problems = [], []
    names = {path: name for name, path in files.added_adventures().items() if name not in paths}
    for path in files.added_paths():
        try:
            added.append(Listed(names.get(path, str(path)), path, _cover(path, cache), added=True))
        except ScriptError:
            problems.append(f"{path.name} has errors: {command_line('solo', 'check', str(path))}")
        except SoloError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{path} cannot be read: {error.strerror}.")
    cache.write()
    for path in sorted(files.added_folder().glob("[!.]*.[zZ][iI][pP]")):
        problems.append(f"{path.name} must be unpacked: {command_line('solo', 'add', str(path))}")
    added.sort(key=lambda listed: key(listed.cover.title))
    return Library([*bundled, *added], problems)


def catch_up() -> None:
    """Read whatever the next list would have to, so that such reading never piles up."""
    contents()


def _cover(path: Path, cache: Cache[Cover]) -> Cover:
    stamp = stamp_of(script.stat() for script in files.scripts_of(path))
    return cache.get(str(path), stamp, partial(_read_cover, path))


def _read_cover(path: Path) -> Cover:
    # Most lists find every cover in the cache, and need no compiler.
    from solo.script import loader

    cover = loader.Draft(files.read_scripts(path), SYSTEMS).cover
    if not (cover.title and cover.system):
        raise ScriptError([])
    return cover
