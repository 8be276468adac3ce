"""A pretend Pixels die: the bytes of each build, laid out as in the maker's firmware."""

import struct
from itertools import count

FACTORY = 1704150000
MARCH_2024 = 1711368000
AUGUST_2024 = 1723550400
NOVEMBER_2024 = 1730980800
NEWEST = 1741780800

HANDLED, ROLLING, CROOKED = 2, 3, 4
INFORMATION = "0000180a-0000-1000-8000-00805f9b34fb"

_TYPES_AND_LEDS = {
    "unknown": (0, 6),
    "d4": (1, 6),
    "d6": (2, 6),
    "d8": (3, 8),
    "d10": (4, 10),
    "d00": (5, 10),
    "d12": (6, 12),
    "d20": (7, 20),
    "pipped": (8, 21),
    "fudge": (9, 6),
}
_FACTORY_INDEXES = {"d6": {1: 0, 5: 1, 4: 2, 3: 3, 2: 4, 6: 5}, "d4": {1: 0, 3: 2, 2: 3, 4: 5}}
_ids = count(0xD1CE0001)


class PretendDie:
    def __init__(self, name, kind, built=NEWEST, battery=80, largest_message=125, id=None):
        self.name, self.kind, self.built, self.battery = name, kind, built, battery
        self.largest_message = largest_message
        self.id = id or next(_ids)
        self.type, self.leds = _TYPES_AND_LEDS[kind]
        self.is_new = built >= NOVEMBER_2024
        self.at_rest = 5 if self.is_new else 1
        self.state, self.index = self.at_rest, 0
        self.blinks = []

    @property
    def uuids(self):
        """Of its service, and of the characteristics that notify and that are written to."""
        if self.is_new:
            return (
                "a6b90001-7a5a-43f2-a962-350c8edc9b5b",
                "a6b90002-7a5a-43f2-a962-350c8edc9b5b",
                "a6b90003-7a5a-43f2-a962-350c8edc9b5b",
            )
        return (
            "6e400001-b5a3-f393-e0a9-e50e24dcca9e",
            "6e400001-b5a3-f393-e0a9-e50e24dcca9e",
            "6e400002-b5a3-f393-e0a9-e50e24dcca9e",
        )

    @property
    def manufacturer_data(self):
        facts = bytes([self.leds, self.type << 4 | 3, self.state, self.index, self.battery])
        return {0x0D39 if self.is_new else 0xFFFF: facts}

    @property
    def service_data(self):
        return {INFORMATION: struct.pack("<II", self.id, self.built)}

    def index_of(self, number):
        """What it sends when this number is up."""
        if self.built <= FACTORY and self.kind in _FACTORY_INDEXES:
            return _FACTORY_INDEXES[self.kind][number]
        return {"d10": number, "d00": number // 10}.get(self.kind, number - 1)

    def move(self, state, index):
        self.state, self.index = self.at_rest if state == 1 else state, index
        return bytes([3, state, index])

    def answer(self, message):
        match message[0]:
            case 1:
                return self._identity()[: self.largest_message]
            case 23:
                return bytes([3, self.state, self.index])
            case 33:
                return bytes([34, self.battery, 0])
            case 29:
                _, _, _, colour, _, _, for_ever = struct.unpack("<BBHIIBB", message)
                self.blinks.append("for ever" if for_ever else colour)
                return bytes([30])
        raise AssertionError(f"the game has no business sending {message}")

    def _identity(self):
        if not self.is_new:
            facts = self.leds, 3, self.type, 0xABCD, self.id, 4096, self.built
            return struct.pack("<BBBBIIHIBBBB", 2, *facts, self.state, self.index, self.battery, 0)
        chunks = [
            struct.pack("<HIHHHH", 0x100, self.built, 1, 0x100, 0x100, 0x100),
            struct.pack("<IBBBBB", self.id, 1, self.type, self.leds, 3, 0),
            bytes(31),
            struct.pack("31s", self.name.encode()),
            struct.pack("<III", 0xABCD, 4096, 8192),
            bytes([self.battery, 0, self.state, self.index]),
        ]
        return b"\x02" + b"".join(bytes([len(chunk) + 1]) + chunk for chunk in chunks)
