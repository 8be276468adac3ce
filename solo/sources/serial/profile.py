"""Device profiles: TOML files that say how to find, start and read a kind of device."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct

from solo import folders, limits
from solo.sources.source import SourceError
from solo.text.english import listed
from solo.text.names import did_you_mean

Baud = Annotated[int, Meta(ge=50, le=12_000_000)]
UsbId = Annotated[str, Meta(pattern=r"^[0-9a-fA-F]{4}:[0-9a-fA-F]{4}$")]

_BOOTLOADER_BAUD = 1200
_ONLY_FOR = {
    "start": "bytes",
    "hash": "bytes",
    "sides": "lines",
    "pattern": "lines",
    "counts_from": "lines",
    "trigger": "lines",
}


class Knock(Struct, frozen=True, forbid_unknown_fields=True):
    """One opening and closing of the port, which some devices take as a signal."""

    baud: Baud
    hold: Annotated[float, Meta(ge=0, le=5)] = 0


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are explained in docs/devices.md."""

    name: str
    title: str
    read: Literal["solo", "bytes", "lines"]
    usb: tuple[UsbId, ...] = ()
    baud: Baud = 9600
    knock: tuple[Knock, ...] = ()
    open: str = ""
    close: str = ""
    start: str = ""
    hash: bool = False
    sides: Annotated[int, Meta(ge=2, le=limits.SIDES)] | None = None
    pattern: str = ""
    counts_from: Literal[0, 1] | None = None
    trigger: str = ""

    def __post_init__(self) -> None:
        if _BOOTLOADER_BAUD in (self.baud, *(knock.baud for knock in self.knock)):
            raise ValueError("1200 baud would put some boards into their bootloader")
        for field, read in _ONLY_FOR.items():
            if getattr(self, field) and self.read != read:
                raise ValueError(f'`{field}` is only for read = "{read}"')
        try:
            groups = re.compile(self.pattern).groups
        except re.error as error:
            raise ValueError(f"`pattern` is not a regular expression: {error}") from None
        if self.pattern and groups != 1:
            raise ValueError("`pattern` needs exactly one group, around the face")

    def matches(self, usb: str) -> bool:
        return usb in map(str.lower, self.usb)

    def check_sides(self) -> None:
        if self.read == "lines" and self.sides is None:
            raise SourceError("Say how many sides the device's die has, as in --sides 6.")

    def with_sides(self, sides: int | None, counts_from: Literal[0, 1] | None = None) -> Self:
        """The profile with what the player says of their die, which only `lines` has a use for."""
        if self.read != "lines":
            return self
        first = self.counts_from if counts_from is None else counts_from
        return msgspec.structs.replace(self, sides=sides or self.sides, counts_from=first)


def own_folder() -> Path:
    return folders.home() / "devices"


def profile_files() -> dict[str, Path]:
    """Every profile by name. The player's own replace bundled ones of the same name."""
    files = [*folders.bundled("devices").glob("*.toml"), *own_folder().glob("*.toml")]
    return dict(sorted({file.stem.lower(): file for file in files}.items()))


def load_profile(name: str) -> Profile:
    """The profile of that name, or in that TOML file."""
    files = profile_files()
    file = folders.typed_path(name) if name.endswith(".toml") else files.get(name.lower())
    if file is None:
        hint = did_you_mean(name, files) or f" Use {listed(files, 'or')}."
        raise SourceError(f'There is no device profile called "{name}".{hint}')
    try:
        fields = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        return msgspec.convert({"name": file.stem, "title": file.stem} | fields, Profile)
    except OSError as error:
        raise SourceError(f"The profile {file} cannot be read: {error.strerror}.") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise SourceError(f"The profile {file} is not right: {error}.") from None


def all_profiles() -> tuple[list[Profile], list[SourceError]]:
    """The profiles that load, and what is wrong with each of the rest."""
    profiles, errors = [], []
    for name in profile_files():
        try:
            profiles.append(load_profile(name))
        except SourceError as error:
            errors.append(error)
    return profiles, errors
