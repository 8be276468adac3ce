"""Each kind of dice prompt says what the dice need."""

import pytest

from solo.model.needs import needed
from tests.systems.percentile.cast import foe, play


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("@check strength + athletics", "It needs 57 or less."),
        ("@check strength +53", "Any throw is enough."),
        ("@check strength -47", "No throw is enough."),
        ("@fear 3", "It needs 13 or less."),
        ("@terror 2", "It needs 13 or less."),
        ("@fight Bandit", "It needs 23 or less."),
    ],
)
def test_a_test(line, words):
    assert needed(play(line, foe(fear=1)).request) == words


def test_both_sides_of_an_opposed_test():
    # The bandit's target is 20, which gives at most 2 degrees.
    table = play("@check strength, opposed by Bandit", foe())
    assert (
        needed(table.request) == "It needs 19 or less to be sure, and 47 or less to have a chance."
    )
    assert needed(table.roll(35).request) == "It needs 19 or less to foil it."


def test_both_sides_attacks():
    table = play("@fight Bandit", foe(strength=70)).roll(10, 1).choose("guarded")
    assert needed(table.request) == "It needs 47 or less."
    assert table.roll(48).request.why == "attack on you"
    assert needed(table.request) == "It needs 60 or less."
