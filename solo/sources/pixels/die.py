"""What a Pixels die is, and what its faces mean on each build of its firmware."""

from datetime import UTC, datetime

from msgspec import Struct


def _midnight(year: int, month: int, day: int) -> int:
    return int(datetime(year, month, day, tzinfo=UTC).timestamp())


# Build times, in Unix seconds.
_ADVERTISES_ITS_KIND = _midnight(2023, 9, 23)
_FACTORY = 1704150000
_SENSOR_SET_STRAIGHT = 1716382800
_STATES_RENUMBERED = _midnight(2024, 10, 21)
_STATES_SETTLED = _midnight(2024, 11, 2)

_UPDATE = "Update its firmware in the Pixels app."

Faces = tuple[int | None, ...]
"""The face for each index that a die sends. None is a way up that has no number."""


class Kind(Struct, frozen=True):
    name: str
    sides: int
    faces: Faces


def _numbered(sides: int) -> Kind:
    return Kind(f"d{sides}", sides, tuple(range(1, sides + 1)))


D4 = _numbered(4)
D6 = _numbered(6)
D10 = Kind("d10", 10, (10, *range(1, 10)))
D00 = Kind("d00", 10, D10.faces)
"""Its faces are counted in tens: 30 is 3, and 00 is 10."""

_KINDS = {
    1: D4,
    2: D6,
    3: _numbered(8),
    4: D10,
    5: D00,
    6: _numbered(12),
    7: _numbered(20),
    8: Kind("pipped d6", 6, D6.faces),
    # A minus is 1, a blank 2 and a plus 3.
    9: Kind("Fudge die", 3, (3, 1, 2, 2, 1, 3)),
}
_UNKNOWN = Kind("unknown kind", 0, ())
_FACTORY_FACES: dict[Kind, Faces] = {D6: (1, 5, 4, 3, 2, 6), D4: (1, None, 3, 2, None, 4)}


class Die(Struct, frozen=True):
    id: int
    """The same on every computer, unlike its Bluetooth address."""
    name: str
    type: int
    leds: int
    built: int
    """When its firmware was built, in Unix seconds."""
    battery: int
    """In per cent."""
    charging: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.kind.name})"

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.type, _UNKNOWN)

    @property
    def unusable(self) -> str:
        """Why its rolls cannot be trusted, or ""."""
        if self.built < _ADVERTISES_ITS_KIND:
            return f"It does not say what size it is. {_UPDATE}"
        if self.kind is _UNKNOWN:
            return "The game does not know its faces."
        if self.kind is D4 and _FACTORY < self.built < _STATES_SETTLED:
            return f"It does not number its faces as a d4 should. {_UPDATE}"
        return ""

    @property
    def sensor_is_askew(self) -> bool:
        """Whether it calls itself crooked when it lies flat."""
        return self.leds == 6 and self.built < _SENSOR_SET_STRAIGHT

    @property
    def has_interim_states(self) -> bool:
        return _STATES_RENUMBERED <= self.built < _STATES_SETTLED

    def face(self, index: int) -> int | None:
        faces = self.kind.faces
        if self.built <= _FACTORY:
            faces = _FACTORY_FACES.get(self.kind, faces)
        return faces[index] if index < len(faces) else None
