import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.dice.notation import Dice, parse_dice
from solo.errors import Refusal
from solo.sources.typed_line import read

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("dice", "line", "faces", "total"),
    [
        *[("3d6", line, (3, 4, 5), 12) for line in ["3 4 5", "3,4,5", "3+4+5", "345", " 3, 4 + 5"]],
        *[("3d6", line, (), 12) for line in ["12", "=12", "= 12"]],
        ("2d6", "12", (), 12),
        ("2d6", "5", (), 5),
        ("2d10", "0 0", (10, 10), 20),
        ("2d10", "10 10", (10, 10), 20),
        ("2d10", "20", (), 20),
        ("d10", "0", (10,), 10),
        ("d20", "17", (17,), 17),
        ("4d6kh3", "6 6 3 2", (6, 6, 3, 2), 15),
        ("4d6kh3", "2663", (2, 6, 6, 3), 15),
        ("2d100", "00 07", (100, 7), 107),
    ],
)
def test_faces_and_totals(dice, line, faces, total):
    throw = read(line, parse_dice(dice)).throw
    assert (throw.faces, throw.total, throw.source) == (faces, total, "typed")
    assert throw.reading == ("" if faces else "read as a total")


@pytest.mark.parametrize(
    ("face", "lines"),
    [
        (47, ["47", "40 7", "4 7"]),
        (7, ["00 7", "07", "7"]),
        (100, ["00 0", "0 0", "00", "100"]),
        (90, ["90 0"]),
        (10, ["10 0"]),
        (60, ["60 10"]),
    ],
)
def test_percentile_dice_always_show_their_reading(face, lines):
    for line in lines:
        throw = read(line, Dice(1, 100)).throw
        assert (throw.total, throw.faces) == (face, (face,))
        assert throw.reading.endswith(f"read as {face}")


@pytest.mark.parametrize(
    ("dice", "line", "why"),
    [
        ("3d6", "3 4 5 6", "4 numbers for 3 dice"),
        ("3d6", "3 4 7", "1 to 6, not 7"),
        ("3d6", "012", "1 to 6, not 0"),
        ("3d6", "19", "3 to 18, not 19"),
        ("3d6", "=345", "3 to 18, not 345"),
        ("3d6", "", "Type the 3 faces"),
        ("3d10", "345", "3 to 30, not 345"),
        ("2d6", "34", "2 to 12, not 34"),
        ("2d6", "05", "not 05"),
        ("2d10", "0", "2 to 20, not 0"),
        *[("2d6", line, "not a roll") for line in ["3+", "-3 4", "3.4", "3,,4", "=3 4", "³ ⁴"]],
        ("d6", "9" * 5000, "not a roll"),
        ("d20", "0", "1 to 20, not 0"),
        ("4d6kh3", "15", "all 4 faces"),
        ("4d6kh3", "=15", "all 4 faces"),
        *[("d100", line, "tens") for line in ["7 00", "45 7", "100 0", "40 11", "1 2 3"]],
        *[("d100", line, "1 to 100") for line in ["0", "101", "007"]],
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_roll_is_refused_with_the_reason(dice, line, why):
    with pytest.raises(Refusal, match=why):
        read(line, parse_dice(dice))


@st.composite
def any_dice(draw):
    count = draw(st.integers(1, 6))
    sides = draw(st.sampled_from([2, 4, 6, 9, 10, 12, 20, 100]))
    return Dice(count, sides, draw(st.integers(0, count - 1)))


@seeded
@given(any_dice(), st.sampled_from([" ", ",", "+", ", ", " + ", "\t"]), st.data())
def test_any_throw_typed_face_by_face_is_read_back(dice, separator, data):
    faces = data.draw(st.tuples(*[st.integers(1, dice.sides)] * dice.count))
    throw = read(separator.join(map(str, faces)), dice).throw
    assert throw.faces == faces
    assert throw.total == sum(sorted(faces, reverse=True)[: dice.keep])


@seeded
@given(any_dice(), st.text("0123456 ,+=", max_size=8) | st.text())
def test_any_line_is_refused_or_is_a_throw_that_the_dice_can_make(dice, line):
    try:
        part = read(line, dice)
    except Refusal:
        return
    assert part.dice == dice or (part.dice.sides == dice.sides and part.dice.count < dice.count)
    dice, throw = part.dice, part.throw
    assert dice.keep <= throw.total <= dice.keep * dice.sides
    assert len(throw.faces) in (0, dice.count)
    assert all(1 <= face <= dice.sides for face in throw.faces)
