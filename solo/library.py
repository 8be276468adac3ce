"""The adventures that can be played by name: the bundled ones, and the player's additions."""

from functools import partial
from pathlib import Path

from msgspec import Struct

from solo.cache import Cache, stamp_of
from solo.errors import ScriptError, SoloError
from solo.rulebook.common import ANY
from solo.script import files, loader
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
    paths = files.bundled_adventures()
    covers = loader.bundled_covers(SYSTEMS)
    bundled = [Listed(name, paths[name], cover) for name, cover in covers.items()]
    added, problems = [], []
    names = {path: name for name, path in files.added_adventures().items() if name not in paths}
    cache = Cache("adventures", Cover)
    for path in files.added_paths():
        try:
            stamp = stamp_of(script.stat() for script in files.scripts_of(path))
            cover = cache.get(str(path), stamp, partial(_cover_of, path))
        except ScriptError:
            problems.append(f"{path.name} has errors: {command_line('solo', 'check', str(path))}")
        except SoloError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{path} cannot be read: {error.strerror}.")
        else:
            added.append(Listed(names.get(path, str(path)), path, cover, added=True))
    cache.write()
    for path in sorted(files.added_folder().glob("[!.]*.[zZ][iI][pP]")):
        problems.append(f"{path.name} must be unpacked: {command_line('solo', 'add', str(path))}")
    added.sort(key=lambda listed: key(listed.cover.title))
    return Library([*bundled, *added], problems)


def _cover_of(path: Path) -> Cover:
    cover = loader.Draft(files.read_scripts(path), SYSTEMS).cover
    if not (cover.title and cover.system):
        raise ScriptError([])
    return cover
