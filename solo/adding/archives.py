"""Unpacks the Markdown files of a zip. It comes from a stranger, so nothing in it is trusted."""

import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath

from solo import folders, limits
from solo.errors import SoloError

_MOST_FILES = 10_000
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Python unpacks the other methods with no limit on the memory that one read may take."""
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


def is_zip(path: Path) -> bool:
    return path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))


def markdown_in(path: Path) -> dict[PurePosixPath, bytes]:
    """Each Markdown file by its place in the zip, less any folders that hold them all."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            _check_size(path, members)
            found: dict[PurePosixPath, bytes] = {}
            for member in members:
                place = _place_of(path, member)
                if member.is_dir() or not _is_wanted(place):
                    continue
                _check_readable(path, member, place)
                if place in found:
                    raise SoloError(f'{path} holds "{place}" twice.')
                with archive.open(member) as file:
                    # Asking for the stated size means that a false one costs no more than that.
                    found[place] = file.read(member.file_size + 1)
    except _DAMAGE as error:
        raise SoloError(f"{path} is no zip, or is damaged: {error}.") from error
    except OSError as error:
        raise SoloError(f"{path} cannot be read: {error.strerror or error}.") from error
    if not found:
        raise SoloError(f"{path} holds no adventure: it has no .md files.")
    return _without_outer_folders(found)


def _check_size(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > _MOST_FILES:
        raise SoloError(f"{path} holds more than {_MOST_FILES:,} files.")
    if sum(member.file_size for member in members) > limits.SCRIPT_BYTES:
        most = f"{limits.SCRIPT_BYTES // 10**6} MB"
        raise SoloError(f"{path} would unpack to more than {most}, the most for an adventure.")


def _place_of(path: Path, member: zipfile.ZipInfo) -> PurePosixPath:
    place = PurePosixPath(member.filename.replace("\\", "/"))
    if place.is_absolute() or ".." in place.parts or PureWindowsPath(member.filename).drive:
        raise SoloError(f'{path} is refused: "{member.filename}" leads outside its own folder.')
    if stat.S_ISLNK(member.external_attr >> 16):
        raise SoloError(f'{path} is refused: "{member.filename}" is a link.')
    return place


def _is_wanted(place: PurePosixPath) -> bool:
    is_hidden = any(part.startswith(".") for part in place.parts)
    return place.suffix.lower() == ".md" and not is_hidden


def _check_readable(path: Path, member: zipfile.ZipInfo, place: PurePosixPath) -> None:
    if member.flag_bits & _ENCRYPTED:
        raise SoloError(f"{path} needs a password. Unpack it, and add the folder.")
    if member.compress_type not in _BOUNDED_METHODS:
        raise SoloError(f"{path} is compressed in an unusual way. Unpack it, and add the folder.")
    for part in place.parts:
        if reason := folders.why_not_a_file(Path(part)):
            raise SoloError(f'{path} is refused: it holds "{place}", and {reason}.')


def _without_outer_folders(found: dict[PurePosixPath, bytes]) -> dict[PurePosixPath, bytes]:
    while all(len(place.parts) > 1 for place in found):
        outermost = {place.parts[0] for place in found}
        if len(outermost) > 1:
            break
        outer = outermost.pop()
        found = {place.relative_to(outer): data for place, data in found.items()}
    return found
