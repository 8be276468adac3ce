from collections import Counter
from itertools import product
from math import prod

import pytest

from solo.dice.notation import Dice, Throw
from solo.errors import Refusal
from solo.sources.tray import Part, Tray
from solo.sources.typed import TypedDice, parse_bag
from solo.sources.typed_line import read


def enter(typed, tray, line):
    real = typed.wanted(tray.remaining)
    tray.add(read(str(line), real))
    return tray.result()


def test_dice_in_the_bag_are_thrown_together():
    typed, dice = TypedDice(), Dice(4, 6, 1)
    assert typed.wanted(dice) == dice
    assert typed.throw(dice) is None
    assert enter(typed, Tray(dice), "6 6 3 2") == Throw(15, (6, 6, 3, 2), "typed")


def test_a_d7_is_a_d8_thrown_again_on_an_8():
    typed, tray = TypedDice(), Tray(Dice(2, 7))
    assert typed.wanted(tray.dice) == Dice(1, 8)
    assert [enter(typed, tray, face) for face in (8, 3, 8)] == [None] * 3
    assert enter(typed, tray, 7) == Throw(10, (3, 7), "typed", "made from d8: 8, 3, 8, 7")


def test_a_d1_needs_no_throw():
    assert TypedDice().throw(Dice(3, 1, 1)) == Throw(2, (1, 1, 1), "typed")


def from_a_device(face):
    return Part(Dice(1, 6), Throw(face, (face,), "device d6"))


@pytest.mark.parametrize(("line", "faces"), [("4 5", (2, 4, 5)), ("9", ())])
def test_the_rest_of_a_roll_can_be_typed(line, faces):
    throw = enter(TypedDice(), Tray(Dice(3, 6), [from_a_device(2)]), line)
    assert (throw.total, throw.faces, throw.source) == (11, faces, "device d6 and typed")


def test_the_rest_of_a_roll_that_drops_dice_cannot_be_a_total():
    with pytest.raises(Refusal, match="each face"):
        enter(TypedDice(), Tray(Dice(4, 6, 1), [from_a_device(2), from_a_device(3)]), "9")


@pytest.mark.parametrize("sides", [2, 3, 4, 5, 7, 8, 9, 10, 12, 20, 100])
@pytest.mark.parametrize("dice", [(6, 6, 6, 6), (6, 8, 4, 6)])
def test_any_real_dice_give_every_face_of_every_die_equally(sides, dice):
    results = Counter()
    for run in product(*[range(1, size + 1) for size in dice]):
        tray = Tray(Dice(1, sides))
        for size, face in zip(dice, run, strict=True):
            if throw := enter(TypedDice((size,)), tray, face):
                results[throw.total] += 1
                break
    assert results == dict.fromkeys(range(1, sides + 1), prod(dice) // sides)


def test_a_d10_serves_for_percentile_dice():
    assert TypedDice((6, 10)).wanted(Dice(1, 100)) == Dice(1, 100)
    assert TypedDice((6,)).wanted(Dice(1, 100)) == Dice(1, 6)


def test_which_dice_to_fetch():
    assert TypedDice().fetch({1, 3, 7, 20, 100}) == [6, 8, 10, 20]
    assert TypedDice((6,)).fetch({7, 20, 100}) == [6]


@pytest.mark.parametrize("text", ["d6,d20,d100", "D20, d6 d%", "d100,d6,d6,d 20,"])
def test_a_bag(text):
    assert parse_bag(text) == (6, 20, 100)


@pytest.mark.parametrize("text", ["", "6", "2d6", "d6,six", "d0", "d1", "d6kh1", "d1000001"])
def test_not_a_bag(text):
    with pytest.raises(Refusal):
        parse_bag(text)
