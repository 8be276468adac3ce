import pytest

from solo.dice.formula import Formula, parse_formula
from solo.dice.notation import Dice, Throw
from solo.errors import Refusal


@pytest.mark.parametrize("text", ["4d6kh3+2-d4", " 4 D6 KH 3 + 2 − 1d4", "+5+4d6kh3-d4-3"])
def test_a_sum_of_dice_and_numbers(text):
    assert parse_formula(text) == Formula(((1, Dice(4, 6, 1)), (-1, Dice(1, 4))), 2)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no dice"),
        ("20", "no dice"),
        ("d6+", "nothing after"),
        ("d6--2", "nothing after"),
        ("2*d6", "not dice"),
        ("d6+²", "not dice"),
        ("600d6+401d4", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("d6+1000000000000000+1", "at most"),
    ],
)
def test_refusals(text, why):
    with pytest.raises(Refusal, match=why):
        parse_formula(text)


def test_the_working_adds_up_to_the_total():
    formula = parse_formula("4d6kh3-2d4-1")
    throws = [Throw(15, (6, 2, 6, 3), "typed"), Throw(5, (1, 4), "typed")]
    assert formula.working(throws) == "6+6+3 (dropped 2) - (1+4) - 1"
    assert formula.total(throws) == 9
