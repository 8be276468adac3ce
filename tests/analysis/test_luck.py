from fractions import Fraction

import icepool
import pytest

from solo.analysis.luck import luck_of
from solo.dice.notation import Throw, parse_dice
from solo.saves.records import Given, Rolled, RollKey
from solo.starters import starter
from tests.support.sitting import choose, sit_down
from tests.support.table import script


def rolled(dice, total, better="high", own=True):
    key = RollKey(own, "", parse_dice(dice), 0, None)
    return Given(Rolled(key, Throw(total, (), "test"), better=better))


@pytest.mark.parametrize(
    ("dice", "die", "total"),
    [
        ("d20", icepool.d20, 17),
        ("3d6", 3 @ icepool.d6, 8),
        ("4d6kh3", icepool.d6.highest(4, 3), 15),
    ],
)
def test_one_roll_agrees_with_icepool(dice, die, total):
    def beaten(result):
        return die.probability("<", result) + Fraction(die.probability(result), 2)

    spread = float(die.map(beaten).variance()) ** 0.5
    high, low = (luck_of([rolled(dice, total, better)]) for better in ("high", "low"))
    assert (high.beaten, low.beaten) == pytest.approx((beaten(total), 1 - beaten(total)))
    assert high.deviations == pytest.approx((beaten(total) - 0.5) / spread)


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        ([1, 2, 3, 4, 5, 6], "about average"),
        ([5, 5, 5], "lucky"),
        ([6, 6, 6], "very lucky"),
        ([1, 1, 1], "very unlucky"),
    ],
)
def test_the_words(totals, words):
    assert luck_of(rolled("d6", total) for total in totals).words == words


def test_only_the_players_rolls_with_a_better_end_count():
    others = [rolled("d6", 6, own=False), rolled("d6", 6, "unknown"), rolled("d1", 1), Given(None)]
    assert luck_of(others) is None


def test_a_low_roll_is_lucky_where_the_rules_roll_under(tmp_path):
    hero = starter("Test", "d100").split("\n## ")[1]
    text = script(f"## {hero}", "## A\n- Try\n  @check strength\n-> A", rules="d100")
    session = sit_down(tmp_path / "game", text, "typed")
    choose(session, "Try")
    session.type_dice("11")
    luck = luck_of(entry.given for entry in session.save.entries(1, session.save.last))
    assert (luck.rolls, luck.beaten) == (1, pytest.approx(0.895))
