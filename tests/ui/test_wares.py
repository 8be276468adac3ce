"""What a shop says of the things that it sells."""

import pytest

from solo.engine.stage import Stage
from solo.ui.play import wares
from solo.ui.screen import Screen
from tests.support.cast import HERO
from tests.support.sitting import sit_down
from tests.support.table import script

SHOP = """
## Item: Loaf

@use
  @take loaf
  @heal {}

## Stall
@set size = 9
@set gold = 5
@shop gold
  Loaf: 1
@end win: Fed
"""


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("2d6 + 1", "2d6 + 1"),
        ("size / 4", "2"),
        ("1d6 + max(0, size - 24) / 4", "d6"),
        ("1d6 + max(0, size - 1) / 4", "d6+2"),
        ("size - (d4 + 1) + 2d6", "8-d4+2d6"),
        ("d8 - size / 3", "d8-3"),
        ("max(2, d6 - 2)", "2 to 4"),
        ("size * d4", "9 to 36"),
        ("min(1, d6)", "1"),
        ("size * 3d100", "about 1364"),
        ("size / (d6 - 1)", "about 4"),
    ],
)
def test_an_amount_is_worked_out_for_the_hero(tmp_path, capsys, written, shown):
    session = sit_down(tmp_path / "game", script(HERO, SHOP.format(written)))
    wares.menu(Screen(plain=True), Stage(session.adventure, session.world), session.request)
    assert f"Heals {shown}." in capsys.readouterr().out
