"""Each command in an interpreter of its own, which must import what it needs and leave cleanly.

Other tests run a fork that has imported everything, so they would not see a circle of imports.
"""

import pytest

from solo import cli
from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import solo, solo_afresh

RUNS = {
    "play": ("well.md --hero Ada --dice typed", "Who is down there?"),
    "free": ("--dice typed --rules sure", "Who will you be?"),
    "list": ("", "The Sunday Job"),
    "heroes": ("", "Ada"),
    "add": ("well.md", "solo play well"),
    "journal": ("test-1", "Who is down there?"),
    "roll": ("3d1", "= 3"),
    "tables": ("", "weather"),
    "odds": ("brains 7 --in well.md", "success"),
    "devices": ("test --dice software --seed 1", "No sign of bias"),
    "bestiary": ("goblin", "Goblin"),
    "new": ("mill", "mill.md"),
    "check": ("well.md", "0 errors"),
    "playtest": ("well.md --runs 2", "Hauled up"),
    "map": ("well.md", "Well"),
}
"""Each command's arguments, and something that it says."""


@pytest.mark.parametrize("command", cli.solo.list_commands(None))
def test_a_command_starts_and_stops(command, tmp_path):
    well = "## Well\nWho is down there?\n- Haul\n@end win: Hauled up"
    (tmp_path / "well.md").write_text(script(HERO, well))
    solo("play", "well.md", "--hero", "Ada", "--dice", "typed", lines=["haul"], cwd=tmp_path)
    arguments, words = RUNS[command]
    result = solo_afresh(command, *arguments.split(), cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert words in " ".join(result.stdout.split())
    assert "Traceback" not in result.stderr
