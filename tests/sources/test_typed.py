from collections import Counter
from itertools import product

import pytest

from solo.core.dice import Dice, Throw
from solo.core.errors import Refusal
from solo.sources.typed import TypedDice, parse_bag, read


def enter(typed, dice, line):
    typed.enter(read(str(line), typed.wanted(dice)))
    return typed.throw(dice)


def test_dice_in_the_bag_are_thrown_together_and_serve_one_roll():
    typed, dice = TypedDice(), Dice(4, 6, 1)
    assert typed.wanted(dice) == dice
    assert typed.throw(dice) is None
    assert enter(typed, dice, "6 6 3 2") == Throw(15, (6, 6, 3, 2), "typed")
    assert typed.throw(dice) is None


def test_a_d7_is_a_d8_thrown_again_on_an_8():
    typed, dice = TypedDice(), Dice(2, 7)
    assert typed.wanted(dice) == Dice(1, 8)
    assert [enter(typed, dice, face) for face in (8, 3, 8)] == [None] * 3
    assert enter(typed, dice, 7) == Throw(10, (3, 7), "typed", "made from d8: 8, 3, 8, 7")


def test_a_d1_needs_no_throw():
    assert TypedDice().throw(Dice(3, 1, 1)) == Throw(2, (1, 1, 1), "typed")


def test_cancel_forgets_the_throws_so_far():
    typed, dice = TypedDice((6,)), Dice(1, 20)
    enter(typed, dice, 5)
    typed.cancel()
    enter(typed, dice, 2)
    assert enter(typed, dice, 4).total == 10


def test_a_die_made_with_the_computers_help_says_so():
    typed, dice = TypedDice((6,)), Dice(1, 20)
    enter(typed, dice, 2)
    typed.enter(Throw(4, (4,), "software"))
    assert typed.throw(dice).source == "typed and software"


@pytest.mark.parametrize("sides", [2, 3, 4, 5, 7, 8, 9, 10, 12, 20, 100])
def test_one_d6_gives_every_face_of_every_die_equally(sides):
    results = Counter()
    for run in product(range(1, 7), repeat=4):
        typed = TypedDice((6,))
        throws = (enter(typed, Dice(1, sides), face) for face in run)
        results.update(next(([throw.total] for throw in throws if throw), []))
    assert results == dict.fromkeys(range(1, sides + 1), 6**4 // sides)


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
