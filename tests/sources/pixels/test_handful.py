from collections import Counter
from itertools import product

import pytest

from solo.dice.notation import Dice
from solo.sources.pixels.die import Die
from solo.sources.pixels.handful import Handful, serving
from tests.sources.pixels.firmware import NEWEST

D6, D8, D10, D00, D20 = (Die(kind, "Red", kind, 0, NEWEST, 50) for kind in (2, 3, 4, 5, 7))


def total(dice, *throws):
    handful = Handful(dice)
    for die, face in throws:
        assert die in handful.wanted({die for die, _ in throws})
        handful.add(die, face)
    return handful.tray.result().total


@pytest.mark.parametrize(
    ("sides", "at_hand", "wanted"),
    [
        (6, [D6, D8, D20], [D6]),
        (10, [D00, D10, D20], [D10]),
        (10, [D00, D6], [D00]),
        (100, [D00, D10, D20], [D00, D10]),
        (4, [D6, D8], [D8]),
        (12, [D6, D20], [D20]),
        (6, [], []),
    ],
)
def test_the_dice_that_serve(sides, at_hand, wanted):
    assert serving(sides, at_hand) == wanted


def test_a_d00_and_a_d10_are_read_as_at_the_table_in_either_order():
    for tens, units in product(range(10), repeat=2):
        throws = (D00, tens or 10), (D10, units or 10)
        expected = int(f"{tens}{units}") or 100
        assert total(Dice(1, 100), *throws) == total(Dice(1, 100), *throws[::-1]) == expected


@pytest.mark.parametrize("die", [D10, D00])
def test_one_die_of_ten_sides_gives_the_tens_and_then_the_units(die):
    assert total(Dice(1, 100), (die, 4), (die, 7)) == 47
    assert total(Dice(2, 100), (die, 10), (die, 3), (die, 10), (die, 10)) == 103


def test_a_d00_cannot_be_thrown_again_for_better_tens():
    handful = Handful(Dice(1, 100))
    handful.add(D00, 9)
    assert handful.wanted([D00, D10]) == [D10]


@pytest.mark.parametrize("sides", [3, 7, 12, 20, 100])
def test_a_made_die_is_fair_over_every_way_that_four_throws_can_fall(sides):
    counts = Counter()
    (die,) = serving(sides, [D6, D8])
    for faces in product(range(1, die.kind.sides + 1), repeat=4):
        handful = Handful(Dice(1, sides))
        for face in faces:
            if handful.wanted([D6, D8]) == [die]:
                handful.add(die, face)
        if throw := handful.tray.result():
            counts[throw.total] += 1
    assert sorted(counts) == [*range(1, sides + 1)]
    assert len(set(counts.values())) == 1
