from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from solo.dice import distribution
from solo.dice.notation import Dice, Throw, parse_dice
from solo.errors import Refusal
from solo.model.grades import Grade, Outcome, percent
from solo.model.odds import trial
from solo.model.rolls import Roll


@pytest.mark.parametrize(("count", "sides"), list(product(range(1, 6), (1, 2, 3, 6))))
def test_ways_agree_with_counting_every_throw(count, sides):
    for keep in range(1, count + 1):
        throws = product(range(1, sides + 1), repeat=count)
        expected = Counter(sum(sorted(throw, reverse=True)[:keep]) for throw in throws)
        dice = Dice(count, sides, count - keep)
        assert dict(zip(dice.totals, distribution.ways(dice), strict=True)) == expected


@pytest.mark.parametrize(("count", "sides", "keep"), [(20, 6, 10), (100, 6, 100), (9, 20, 2)])
def test_large_pools_agree_with_icepool(count, sides, keep):
    expected = icepool.d(sides).highest(count, keep)
    assert distribution.ways(Dice(count, sides, count - keep)) == tuple(expected.quantities())


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2d6", Dice(2, 6)), ("D20", Dice(1, 20)), ("4 d6 KH 3", Dice(4, 6, 1)), ("d%", Dice(1, 100))],
)
def test_notation(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize("text", ["", "d", "0d6", "d0", "1001d6", "d1000001", "2d6kh3", "2d6kh0"])
def test_bad_notation_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


def test_working_shows_dropped_dice():
    assert Throw(6, (5, 1, 1), "typed").working(Dice(3, 6, 1)) == "5+1 (dropped 1)"


def test_percentages_round_half_up():
    assert [percent(Fraction(n, 200)) for n in (0, 1, 5, 197)] == ["0%", "1%", "3%", "99%"]


def beat(sides):
    ours = yield Roll(Dice(1, sides), "ours")
    if ours == 1:
        return Outcome(Grade.FUMBLE)
    return Outcome(
        Grade.SUCCESS if ours > (yield Roll(Dice(1, sides), "theirs")) else Grade.FAILURE
    )


def test_odds_follow_a_rule_whose_rolls_depend_on_each_other():
    odds = trial(beat, 4).odds()
    assert odds.exact
    assert list(odds.grades.values()) == [0, Fraction(6, 16), Fraction(6, 16), Fraction(1, 4)]


def test_a_rule_too_large_to_count_gets_a_marked_estimate():
    odds = trial(beat, 5000).odds()
    assert str(odds).startswith("about")
    assert odds.chance == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/216", "<1%"),
        ("1/200", "1%"),
        ("99/100", "99%"),
        ("215/216", ">99%"),
        ("1", "100%"),
    ],
)
def test_only_a_certainty_is_shown_as_one(chance, shown):
    assert percent(Fraction(chance)) == shown
