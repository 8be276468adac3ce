"""An adventure's files, read from a file, a folder or a zip, and found to be playable."""

import re
import tempfile
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from solo import folders
from solo.adding import archives
from solo.errors import Diagnostic, Refusal, ScriptError, SoloError
from solo.script import files, loader
from solo.script.adventure import Cover
from solo.systems import SYSTEMS
from solo.text.names import key

_LONGEST_NAME = 60


class Package(Struct, frozen=True):
    contents: bytes | dict[PurePosixPath, bytes]
    """One file, or the files of a folder by their places in it."""
    cover: Cover
    warnings: int


def read_package(source: Path) -> Package:
    """Raises `ScriptError` with every error that `solo check` would find."""
    if not source.exists():
        raise SoloError(f'There is no file, folder or zip called "{source}".')
    if archives.is_zip(source):
        contents = archives.markdown_in(source)
        with tempfile.TemporaryDirectory() as scratch:
            unpacked = Path(scratch, "adventure")
            try:
                write(unpacked, contents)
            except OSError as error:
                raise SoloError(f"{source} cannot be unpacked: {error.strerror}.") from error
            return Package(contents, *_checked(unpacked, called=source))
    cover, warnings = _checked(source, called=source)
    return Package(contents_of(source), cover, warnings)


def contents_of(path: Path) -> bytes | dict[PurePosixPath, bytes]:
    """A file, or a folder's scripts and its README, which may say whose work they are."""
    if not path.is_dir():
        return path.read_bytes()
    readmes = [file for file in path.glob("*.[mM][dD]") if file.stem.lower() == "readme"]
    plain_readmes = [file for file in readmes if file.is_file() and not file.is_symlink()]
    return {
        PurePosixPath(file.relative_to(path).as_posix()): file.read_bytes()
        for file in [*files.scripts_of(path), *plain_readmes]
    }


def write(path: Path, contents: bytes | dict[PurePosixPath, bytes]) -> None:
    """Make a new file or folder. Two names that this system takes for one are an error."""
    whole = {PurePosixPath(): contents} if isinstance(contents, bytes) else contents
    for place, data in whole.items():
        file = path / place
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as opened:
            opened.write(data)


def name_for(source: Path, package: Package) -> str:
    """The source's own name, or failing that the title's, as a word for the command line."""
    own = source.resolve().name if source.is_dir() else source.stem
    for words in (own, package.cover.title):
        name = "-".join(re.findall(r"\w+", key(words)))[:_LONGEST_NAME]
        if _is_usable(name):
            return name
    return "adventure"


def read_name(text: str) -> str:
    name = files.name_key(text)
    if not (re.fullmatch(r"\w[\w-]*", name) and len(name) <= _LONGEST_NAME and _is_usable(name)):
        raise Refusal(f'"{text[:80]}" cannot be a name. Use letters, digits and hyphens.')
    return name


def _is_usable(name: str) -> bool:
    return name not in ("", "readme") and not folders.WINDOWS_DEVICE.match(name)


def _checked(path: Path, called: Path) -> tuple[Cover, int]:
    """An adventure's cover, and the count of its warnings. Messages use the name that is given."""

    def renamed(found: Diagnostic) -> Diagnostic:
        where = replace(found.where, file=found.where.file.replace(str(path), str(called)))
        return replace(found, where=where, message=found.message.replace(str(path), str(called)))

    try:
        adventure, diagnostics = loader.check(path, SYSTEMS)
    except SoloError as error:
        raise SoloError(str(error).replace(str(path), str(called))) from error
    errors = [renamed(found) for found in diagnostics if found.severity == "error"]
    if errors or adventure is None:
        raise ScriptError(errors)
    return adventure.cover, len(diagnostics)
