"""Each kind of dice prompt says what the dice need."""

import pytest

from solo.model.needs import needed
from tests.support.cast import HERO, PAL, RAT
from tests.support.table import Table, script


def play(scene):
    return Table(script(HERO, PAL, RAT, f"## A\n{scene}\n@end win: Done"))


@pytest.mark.parametrize(
    ("form", "before", "words"),
    [
        ("brains 7", (), "It needs 5 or more."),
        ("brains 3", (), "Any throw is enough."),
        ("brains 16", (), "No throw is enough."),
        ("brains vs 8", (), "It must reach the event's d8. The game adds 2."),
        ("brains vs 8", (3,), "It needs 6 or more to foil it."),
        ("combat 5, opposed by Pal", (6,), "It needs 7 or more to foil it."),
        ("combat 5, helped by Pal", (), "Your roll or Pal's must reach 5."),
        ("combat 5, helped by Pal", (4,), "It needs 5 or more."),
        ("combat 5, helped by Pal", (5,), "Your roll or Pal's must reach 5."),
        ("combat vs 6, helped by Pal", (), "Your roll or Pal's must reach the event's d6."),
    ],
)
def test_a_check(form, before, words):
    assert needed(play(f"@check {form}").roll(*before).request) == words


@pytest.mark.parametrize(
    ("action", "ours", "theirs"),
    [
        ("Combat", "It must beat Rat's d6.", "It needs 4 or more to foil it."),
        ("Shout", "It must reach Rat's d6.", "It needs 5 or more to foil it."),
    ],
)
def test_a_tie_is_no_win_but_holds_a_foe_off(action, ours, theirs):
    table = play("@fight Rat\n  - Shout").choose(action)
    assert needed(table.request) == ours
    assert needed(table.roll(4).request) == theirs
    assert [who.failures for who in table.roll(4).world.present] == [{}, {}]
