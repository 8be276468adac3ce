"""The bytes that a Pixels die advertises, sends and takes. What makes no sense gives None."""

import struct
from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from solo.sources.pixels.die import Die
from solo.text.printing import printable


class Service(Struct, frozen=True):
    uuid: str
    notify: str
    write: str


SERVICES = (
    Service(*[f"a6b9000{last}-7a5a-43f2-a962-350c8edc9b5b" for last in (1, 2, 3)]),
    # Before October 2024. Many other products have this service too.
    Service(*[f"6e40000{last}-b5a3-f393-e0a9-e50e24dcca9e" for last in (1, 1, 2)]),
)
_INFORMATION = "0000180a-0000-1000-8000-00805f9b34fb"
_COMPANIES = (0x0D39, 0xFFFF)
"""The newer comes first: a computer may still remember what a die sent before its update."""

ASK_IDENTITY = bytes([1])
ASK_STATE = bytes([23])
ASK_BATTERY = bytes([33])

_IDENTITY, _STATE, _BLINK, _BATTERY = 2, 3, 29, 34
_OLD_IDENTITY = struct.Struct("<xBxB4xI2xI4x")
_VERSION_CHUNK = struct.Struct("<3xI")
_DIE_CHUNK = struct.Struct("<xIxBB")
_CHARGING_OR_FULL = (2, 3)
_ALL_FACES = 0xFFFFFFFF
_LONGEST_NAME = 32


class Identity(Struct, frozen=True):
    id: int
    type: int
    leds: int
    built: int


class State(Struct, frozen=True):
    code: int
    index: int
    """Which face is up."""


class Battery(Struct, frozen=True):
    level: int
    charging: bool


def advertised(
    name: str,
    uuids: Collection[str],
    manufacturer_data: Mapping[int, bytes],
    service_data: Mapping[str, bytes],
) -> Die | None:
    """The die that an advertisement and its scan response describe."""
    facts = next((manufacturer_data[one] for one in _COMPANIES if one in manufacturer_data), b"")
    origin = service_data.get(_INFORMATION, b"")
    if len(facts) < 5 or len(origin) < 8 or not any(one.uuid in uuids for one in SERVICES):
        return None
    die_id, built = struct.unpack_from("<II", origin)
    leds, type_and_colour, _state, _index, battery = facts[:5]
    return Die(
        die_id,
        " ".join(printable(name).split())[:_LONGEST_NAME] or f"Pixel{die_id:08x}",
        type_and_colour >> 4,
        leds,
        built,
        battery=min(battery & 0x7F, 100),
        charging=bool(battery & 0x80),
    )


def decode(message: bytes) -> Identity | State | Battery | None:
    if len(message) < 3:
        return None
    if message[0] == _STATE:
        return State(message[1], message[2])
    if message[0] == _BATTERY:
        return Battery(min(message[1], 100), message[2] in _CHARGING_OR_FULL)
    return _identity(message) if message[0] == _IDENTITY else None


def blink(colour: int) -> bytes:
    """Two flashes of every face, in a colour written 0xRRGGBB."""
    flashes, milliseconds, fade = 2, 1000, 128
    # The last byte is 0, since factory firmware takes anything else to mean "for ever".
    return struct.pack("<BBHIIBB", _BLINK, flashes, milliseconds, colour, _ALL_FACES, fade, 0)


def _identity(message: bytes) -> Identity | None:
    if len(message) == _OLD_IDENTITY.size:
        leds, die_type, die_id, built = _OLD_IDENTITY.unpack(message)
        return Identity(die_id, die_type, leds, built)
    try:
        version, die, *_ = _chunks(message[1:])
        (built,) = _VERSION_CHUNK.unpack_from(version)
        die_id, die_type, leds = _DIE_CHUNK.unpack_from(die)
    except (ValueError, struct.error):  # A link with small packets cuts it short.
        return None
    return Identity(die_id, die_type, leds, built)


def _chunks(data: bytes) -> Iterator[bytes]:
    """Each begins with its own size, which may differ from one build to the next."""
    while data and data[0]:
        yield data[: data[0]]
        data = data[data[0] :]
