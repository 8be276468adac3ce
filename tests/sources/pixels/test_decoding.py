"""The bytes of each firmware, written out from the maker's layouts, with no radio."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.sources.pixels.die import Die
from solo.sources.pixels.events import Landed
from solo.sources.pixels.messages import Battery, Identity, State, advertised, blink, decode
from solo.sources.pixels.motion import Motion
from tests.sources.pixels.firmware import (
    AUGUST_2024,
    FACTORY,
    INFORMATION,
    MARCH_2024,
    NEWEST,
    NOVEMBER_2024,
    PretendDie,
)

NOVEMBER_2023, OCTOBER_2024, JANUARY_2025 = 1700222400, 1729857600, 1735905600
OLD_BUILDS = [NOVEMBER_2023, FACTORY, MARCH_2024, AUGUST_2024]
NEW_BUILDS = [NOVEMBER_2024, JANUARY_2025, NEWEST]
OLD_UUID, NEW_UUID = "6e400001-b5a3-f393-e0a9-e50e24dcca9e", "a6b90001-7a5a-43f2-a962-350c8edc9b5b"
CHARGER_UUID = "a8b90001-7a5a-43f2-a962-350c8edc9b5b"
FACTS = bytes.fromhex("14 73 01 13 d5")
ORIGIN = {INFORMATION: bytes.fromhex("78563412 f0439365")}

OLD_IDENTITY = bytes.fromhex("02 14 03 07 aabbccdd 78563412 0010 f0439365 01 13 55 00")
VERSION = bytes.fromhex("0f 0001 4077d167 0100 0001 0001 0001")
DIE = bytes.fromhex("0a 78563412 01 05 0a 03 00")
REST = (
    b"\x20"
    + bytes(31)
    + b"\x20"
    + b"x" * 31
    + bytes.fromhex("0d aabbccdd 00100000 00200000 05 55 00 05 02")
)


def seen(kind, built):
    die = PretendDie("Red", kind, built)
    return advertised(die.name, die.uuids[:1], die.manufacturer_data, die.service_data)


def thrown(die, *states, index=0):
    """The faces that these states give, with None for a crooked throw."""
    motion = Motion()
    events = [motion.hear(die, decode(bytes([3, state, index])), 0) for state in states]
    return [event.face for event in events if isinstance(event, Landed)]


@pytest.mark.parametrize(("uuid", "company"), [(OLD_UUID, 0xFFFF), (NEW_UUID, 0x0D39)])
def test_an_advertisement(uuid, company):
    die = advertised("Red", [uuid], {company: FACTS}, ORIGIN)
    assert die == Die(0x12345678, "Red", 7, 20, 1704150000, battery=85, charging=True)
    assert str(die) == "Red (d20)"


@pytest.mark.parametrize(
    ("uuid", "facts", "origin"),
    [
        (CHARGER_UUID, {0x0D39: FACTS}, ORIGIN),
        (OLD_UUID, {}, ORIGIN),
        (OLD_UUID, {0x004C: FACTS}, ORIGIN),
        (OLD_UUID, {0xFFFF: FACTS[:4]}, ORIGIN),
        (OLD_UUID, {0xFFFF: FACTS}, {}),
        (OLD_UUID, {0xFFFF: FACTS}, {INFORMATION: bytes(7)}),
    ],
)
def test_other_products_are_not_dice(uuid, facts, origin):
    assert advertised("Watch", [uuid], facts, origin) is None


@pytest.mark.parametrize(
    ("name", "shown"), [("\x1b[2JRed\n\x07one", "[2JRed one"), ("", "Pixel12345678")]
)
def test_a_name_is_only_text(name, shown):
    assert advertised(name, [NEW_UUID], {0x0D39: FACTS}, ORIGIN).name == shown


def test_both_layouts_of_identity():
    assert decode(OLD_IDENTITY) == Identity(0x12345678, 7, 20, 1704150000)
    new = b"\x02" + VERSION + DIE + REST
    assert len(new) == 108
    assert decode(new) == Identity(0x12345678, 5, 10, 1741780800)


def test_chunks_may_grow_and_shrink():
    longer, shorter = b"\x12" + VERSION[1:] + b"new", b"\x08" + DIE[1:8]
    assert decode(b"\x02" + longer + shorter) == Identity(0x12345678, 5, 10, 1741780800)


@pytest.mark.parametrize("message", [OLD_IDENTITY, b"\x02" + VERSION + DIE + REST])
def test_an_identity_that_a_small_packet_has_cut_short_says_nothing(message):
    assert decode(message[:20]) is None


def test_the_short_messages():
    assert decode(bytes([3, 1, 19])) == State(1, 19)
    assert decode(bytes([34, 9, 1])) == Battery(9, charging=False)
    assert decode(bytes([34, 60, 2])) == Battery(60, charging=True)
    assert decode(bytes([30])) is decode(bytes([99, 1, 2])) is decode(bytes([3, 1])) is None
    assert blink(0x112233) == bytes.fromhex("1d 02 e803 33221100 ffffffff 80 00")


@settings(derandomize=True, database=None, max_examples=300)
@given(st.sampled_from([b"", b"\x02", b"\x03", b"\x22"]), st.binary(max_size=130))
def test_no_bytes_give_a_face_that_a_die_lacks(start, rest):
    message, die, motion = decode(start + rest), seen("d8", NEWEST), Motion()
    if isinstance(message, State):
        motion.hear(die, State(3, 0), 0)
        assert getattr(motion.hear(die, message, 0), "face", None) in (None, *range(1, 9))


@pytest.mark.parametrize("built", OLD_BUILDS + NEW_BUILDS)
@pytest.mark.parametrize(
    ("kind", "faces"),
    [
        ("pipped", [1, 2, 3, 4, 5, 6]),
        ("d8", [*range(1, 9)]),
        ("d10", [10, *range(1, 10)]),
        ("d00", [10, *range(1, 10)]),
        ("d12", [*range(1, 13)]),
        ("d20", [*range(1, 21)]),
        ("fudge", [3, 1, 2, 2, 1, 3]),
    ],
)
def test_the_faces_that_are_the_same_on_every_build(kind, faces, built):
    die = seen(kind, built)
    assert not die.unusable
    assert [*map(die.face, range(len(faces) + 1))] == [*faces, None]


@pytest.mark.parametrize(
    ("kind", "builds", "faces"),
    [
        ("d6", [NOVEMBER_2023, FACTORY], [1, 5, 4, 3, 2, 6]),
        ("d6", [FACTORY + 1, MARCH_2024, AUGUST_2024, *NEW_BUILDS], [1, 2, 3, 4, 5, 6]),
        ("d4", [NOVEMBER_2023, FACTORY], [1, None, 3, 2, None, 4]),
        ("d4", NEW_BUILDS, [1, 2, 3, 4, None, None]),
    ],
)
def test_the_faces_that_differ(kind, builds, faces):
    for built in builds:
        assert not seen(kind, built).unusable
        assert [*map(seen(kind, built).face, range(6))] == faces


@pytest.mark.parametrize(
    ("kind", "built", "why"),
    [
        ("d4", MARCH_2024, "Update"),
        ("d4", AUGUST_2024, "Update"),
        ("d20", 1690000000, "Update"),
        ("unknown", NEWEST, "does not know"),
    ],
)
def test_a_die_whose_faces_are_in_doubt_is_refused(kind, built, why):
    assert why in seen(kind, built).unusable


@pytest.mark.parametrize("built", OLD_BUILDS + NEW_BUILDS)
@pytest.mark.parametrize(
    ("states", "faces"),
    [
        ([2, 3, 3, 1], [7]),
        ([3, 1, 1], [7]),
        ([3, 1, 2, 3, 1], [7, 7]),
        ([1], []),
        ([2, 1], []),
        ([2, 5], []),
        ([2, 3, 2, 1], []),
        ([2, 3, 5], []),
        ([2, 3, 0, 1], []),
    ],
)
def test_only_a_rest_straight_after_rolling_is_a_throw(built, states, faces):
    assert thrown(seen("d20", built), *states, index=6) == faces


@pytest.mark.parametrize(
    ("kind", "built", "faces"),
    [
        ("d6", FACTORY, [6]),
        ("d6", 1716382799, [6]),
        ("d6", 1716382800, [None]),
        ("pipped", FACTORY, [None]),
        ("d4", NEWEST, [None]),
    ],
)
def test_crooked_is_believed_unless_the_sensor_is_askew(kind, built, faces):
    assert thrown(seen(kind, built), 2, 3, 4, 2, 1, index=5) == faces


def test_a_die_that_is_slid_until_it_is_crooked_has_not_been_thrown():
    assert thrown(seen("d6", FACTORY), 2, 4) == []


@pytest.mark.parametrize(("rest", "faces"), [(1, []), (4, [3]), (5, [None])])
def test_the_states_of_late_october_2024(rest, faces):
    assert thrown(seen("d8", OCTOBER_2024), 3, rest, index=2) == faces
