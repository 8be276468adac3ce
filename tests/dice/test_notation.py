"""Dice as players of other tools write them."""

from collections import Counter
from itertools import product

import pytest

from solo.dice import distribution
from solo.dice.formula import parse_formula
from solo.dice.notation import parse_dice
from solo.errors import Refusal
from tests.support.terminal import solo


@pytest.mark.parametrize(
    ("text", "count", "sides", "result"),
    [
        ("2d20kl1", 2, 20, min),
        ("2d20kl", 2, 20, min),
        ("2d20dh1", 2, 20, min),
        ("2d20kh", 2, 20, max),
        ("2D20 K H 1", 2, 20, max),
        ("4d6k3", 4, 6, lambda faces: sum(faces) - min(faces)),
        ("4d6dl1", 4, 6, lambda faces: sum(faces) - min(faces)),
        ("4d6d1", 4, 6, lambda faces: sum(faces) - min(faces)),
        ("4d6kl2", 4, 6, lambda faces: sum(sorted(faces)[:2])),
        ("3W20", 3, 20, sum),
        ("w6", 1, 6, sum),
        ("３ｄ６", 3, 6, sum),
        ("٣d٦", 3, 6, sum),
        ("d00", 1, 100, sum),
        ("d66", 2, 6, lambda faces: 10 * faces[0] + faces[1]),
        ("1D66", 2, 6, lambda faces: 10 * faces[0] + faces[1]),
        ("d666", 3, 6, lambda faces: 100 * faces[0] + 10 * faces[1] + faces[2]),
        ("d66kh1", 1, 66, sum),
    ],
)
def test_the_totals_and_odds_are_those_of_counting_every_throw(text, count, sides, result):
    dice, throws = parse_dice(text), list(product(range(1, sides + 1), repeat=count))
    assert [dice.total(faces) for faces in throws] == list(map(result, throws))
    ways = dict(zip(dice.totals, distribution.ways(dice), strict=True))
    assert ways == Counter(map(result, throws))
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    "text", ["1d20 -5", "1d20 − 5", "1d20–5", "d20 + -5", "d20 －５", "-5+d20"]
)
def test_signs_as_people_type_and_paste_them(text):
    assert parse_formula(text) == parse_formula("d20-5")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("6 4d6", "Put + or -"),
        ("1d20 5", "Put + or -"),
        ("1d2 0", "Put + or -"),
        ("2d6 d8", "Put + or -"),
        ("d6 + 1 2", "Put + or -"),
        ("d6²", "is not dice"),
        ("2d66", "d66 + d66"),
        ("3d6!", "Exploding"),
        ("4dF", "4d3-8"),
        ("2d6r1", "Rerolls"),
        ("5d10>7", "successes"),
        ("3d6*10", "added and subtracted"),
        ("d20 adv", "2d20kh1"),
        ("1d6+1 plus paralysis", '"1d6+1 plus paralysis" is not dice'),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(Refusal) as refusal:
        parse_formula(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("words", "lines", "result"),
    [
        (["1d20", "-5"], ["12"], "12 - 5 = 7"),
        (["-1d20kh", "+30"], ["12"], "- 12 + 30 = 18"),
        (["d20", "-d4", "--seed", "-5"], ["12", "3"], "12 - 3 = 9"),
        (["d66"], ["4 2"], "42"),
        (["d66"], ["42"], "42"),
        (["d66"], ["4", "2"], "42"),
        (["3d6"], ["３ ４ ５"], "3+4+5 = 12"),
        (["3d6"], ["3 4", "5"], "3+4+5 = 12"),
        (["4d6kh3"], ["6 1", "9", "2 5"], "6+2+5 (dropped 1) = 13"),
        (["2d20kl1"], ["17 4"], "4 (dropped 17) = 4"),
    ],
)
def test_rolling_them(words, lines, result):
    assert solo("roll", *words, "--dice", "typed", lines=lines).stdout == f"{result}  [typed]\n"


def test_a_space_joins_no_numbers_on_the_command_line():
    assert [solo(command, "6", "4d6").returncode for command in ("roll", "odds")] == [2, 2]


def test_the_first_percentile_prompt_says_which_die_comes_first():
    assert "the tens and then the units" in solo("roll", "d%", "--dice", "typed").stderr
