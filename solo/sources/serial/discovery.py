"""Listing serial ports and matching them to profiles, without opening any."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from serial.tools import list_ports

from solo.sources.serial.profile import Profile, all_profiles, load_profile
from solo.sources.source import SourceError
from solo.text.english import listed
from solo.text.printing import printable

_COM_PORT = re.compile(r"(?:\\\\\.\\)?(COM[0-9]+)", re.IGNORECASE)


class Address(Struct, frozen=True):
    """A port, and what is known of the USB device behind it."""

    port: str
    usb: str = ""
    """Vendor and product, as in "04d8:f5fe"."""
    serial_number: str = ""
    socket: str = ""
    """Where in the tree of USB hubs it is plugged in."""
    description: str = ""


def ports() -> list[Address]:
    return [
        Address(
            found.device,
            "" if found.vid is None else f"{found.vid:04x}:{found.pid:04x}",
            found.serial_number or "",
            found.location or "",
            printable(found.product or found.description).removeprefix("n/a"),
        )
        for found in sorted(list_ports.comports())
    ]


def profile_for(address: Address, profiles: Sequence[Profile]) -> Profile | None:
    return next((profile for profile in profiles if profile.matches(address.usb)), None)


def same_port(one: str, other: str) -> bool:
    return _true_name(one) == _true_name(other)


def _true_name(port: str) -> str:
    # On Windows, to look a port up as a file is to open it.
    if com := _COM_PORT.fullmatch(port):
        return com[1].upper()
    return os.path.realpath(port)


def identify(port: str, profile_name: str | None) -> tuple[Address, Profile]:
    """A port that the player has named. Its profile is theirs, its USB id's, or else `solo`."""
    # On macOS the tty. name waits for a carrier signal that dice never send.
    port = port.replace("/dev/tty.", "/dev/cu.", 1)
    if is_somebodys_terminal(port):
        raise SourceError(
            f"{port} is a terminal that is in use, not a dice device. "
            "If it was an emulator's port, start the emulator again."
        )
    address = next((found for found in ports() if same_port(found.port, port)), Address(port))
    known = None if profile_name or not address.usb else profile_for(address, all_profiles()[0])
    return address, known or load_profile(profile_name or "solo")


def find_known(
    profile_name: str | None, pick: Callable[[Sequence[str]], int]
) -> tuple[Address, Profile]:
    """The device whose USB id is in a profile, or the one that `pick` chooses of several."""
    profiles, errors = ([load_profile(profile_name)], []) if profile_name else all_profiles()
    present = ports()
    known = [(at, profile) for at in present if (profile := profile_for(at, profiles))]
    if len(known) > 1:
        return known[pick([f"{profile.title} on {at.port}" for at, profile in known])]
    if known:
        return known[0]
    # A home-made die has its board's USB id, which a printer or a robot may share.
    if others := [at.port for at in present if at.usb]:
        advice = f"If yours is on {listed(others, 'or')}, name it, as in --dice {others[0]}."
    else:
        advice = "Plug one in, name its port with --dice PORT, or try 'solo devices emulate'."
    raise SourceError("\n".join([f"No known dice device was found. {advice}", *map(str, errors)]))


def find_again(lost: Address) -> Address | None:
    """The same device after it was unplugged: it may be back under another name, or not at all."""
    if not lost.usb:
        return None if is_somebodys_terminal(lost.port) else lost
    twins = [at for at in ports() if (at.usb, at.serial_number) == (lost.usb, lost.serial_number)]
    for twin in twins:
        if (twin.socket or twin.port) == (lost.socket or lost.port):
            return twin
    # In another socket, only a serial number tells the player's device from others of its make.
    return twins[0] if lost.serial_number and len(twins) == 1 else None


def is_somebodys_terminal(port: str) -> bool:
    """Whether a stopped emulator's name has gone to a terminal window, as far as Linux tells."""
    if sys.platform != "linux":
        return False
    try:
        number = str(Path(port).stat().st_rdev)
    except OSError:
        return False
    return number != "0" and any(
        _controlling_terminal(status) == number for status in Path("/proc").glob("[0-9]*")
    )


def _controlling_terminal(process: Path) -> str:
    try:
        return (process / "stat").read_text(errors="replace").rpartition(")")[2].split()[4]
    except (OSError, IndexError):  # The process has just ended.
        return ""
