"""Odds are counted over classes of throws, which must give what counting every throw does."""

import pytest

from solo.model.odds import Trial
from solo.model.rolls import Roll, Term
from solo.systems.percentile import rolls


def under(target):
    return Roll(rolls.D100, "test", terms=(Term("target", target),), under=True)


def over_every_throw(trial):
    return Trial(trial.rule, trial.arguments, trial.budget).odds()


@pytest.mark.parametrize("rule", [rolls.unopposed, rolls.to_hit])
def test_one_roll_has_the_odds_of_its_hundred_throws(rule):
    for target in range(-20, 131):
        trial = rolls.trial(rule, under(target))
        assert trial.odds() == over_every_throw(trial)


@pytest.mark.parametrize(("ours", "theirs"), [(0, 50), (37, 41), (64, 29), (105, 98)])
def test_opposed_rolls_have_the_odds_of_every_pair_of_throws(ours, theirs):
    trial = rolls.trial(rolls.opposed, under(ours), (under(theirs),))
    assert trial.odds().exact
    assert trial.odds() == over_every_throw(trial)
