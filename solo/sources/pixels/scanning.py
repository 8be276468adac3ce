"""Listening for the advertisements of Pixels dice, and saying why Bluetooth cannot be used."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import bleak
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError
from bleak.exc import BleakBluetoothNotAvailableReason as Reason
from msgspec import Struct

from solo.sources.pixels import messages
from solo.sources.pixels.die import Die
from solo.sources.source import SourceError
from solo.text.printing import printable

# In seconds.
_START_WITHIN = 30.0
"""Long enough to answer the system's question about permission."""
_STOP_WITHIN = 2.0
_CHECK_EVERY = 0.05

_DENIED = "The game is not allowed to use Bluetooth."
_REASONS = {
    Reason.NO_BLUETOOTH: "This computer has no Bluetooth adapter.",
    Reason.NO_BLE_CENTRAL_ROLE: "This computer's adapter does not have Bluetooth Low Energy.",
    Reason.POWERED_OFF: "Bluetooth is turned off. Turn it on.",
    Reason.DENIED_BY_USER: f"{_DENIED} Allow it for your terminal in the privacy settings.",
    Reason.DENIED_BY_SYSTEM: f"{_DENIED} Ask whoever looks after this computer.",
    Reason.DENIED_BY_UNKNOWN: f"{_DENIED} Look in the system's privacy settings.",
}
_NO_SERVICE = "Bluetooth is not running. Install BlueZ, and start its bluetooth service."


class Sighting(Struct, frozen=True):
    die: Die
    device: BLEDevice


Sightings = dict[int, Sighting]
"""By the die's id."""


class _Heard(Struct):
    """All that one device has advertised, since a die's facts come in two packets."""

    name: str = ""
    uuids: set[str] = set()
    manufacturer_data: dict[int, bytes] = {}
    service_data: dict[str, bytes] = {}


async def scan(enough: Callable[[Sightings, float], bool]) -> Sightings:
    """Listen until the dice found and the seconds spent are `enough`. May raise `SourceError`."""
    heard: dict[str, _Heard] = {}
    found: Sightings = {}

    def hear(device: BLEDevice, packet: AdvertisementData) -> None:
        known = heard.setdefault(device.address, _Heard())
        known.name = packet.local_name or known.name or device.name or ""
        known.uuids.update(map(str.lower, packet.service_uuids))
        known.manufacturer_data.update(packet.manufacturer_data)
        known.service_data.update(packet.service_data)
        die = messages.advertised(
            known.name, known.uuids, known.manufacturer_data, known.service_data
        )
        if die:
            found[die.id] = Sighting(die, device)

    try:
        scanner = bleak.BleakScanner(hear)
        async with asyncio.timeout(_START_WITHIN):
            await scanner.start()
    except Exception as error:  # Each system's Bluetooth library has failures of its own.
        raise SourceError(_reason(error)) from None
    started = time.monotonic()
    try:
        while not enough(found, time.monotonic() - started):
            await asyncio.sleep(_CHECK_EVERY)
    finally:
        with suppress(Exception):  # It has stopped already, if Bluetooth has been turned off.
            async with asyncio.timeout(_STOP_WITHIN):
                await scanner.stop()
    return dict(found)


def _reason(error: Exception) -> str:
    if isinstance(error, BleakBluetoothNotAvailableError):
        return _REASONS.get(error.reason, "Bluetooth is not available just now.")
    code = error.dbus_error if isinstance(error, BleakDBusError) else ""
    if isinstance(error, PermissionError) or code.endswith(".AccessDenied"):
        return _REASONS[Reason.DENIED_BY_SYSTEM]
    no_bus = isinstance(error, FileNotFoundError | ConnectionError)
    if code.endswith(".ServiceUnknown") or (no_bus and sys.platform == "linux"):
        return _NO_SERVICE
    return f"Bluetooth cannot be used: {printable(str(error)).rstrip('.') or 'it does not answer'}."
