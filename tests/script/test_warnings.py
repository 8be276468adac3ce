import pytest

from solo.script import loader
from solo.systems import SYSTEMS
from tests.support.cast import HERO, PAL, RAT
from tests.support.table import script

END = "\n@end win: Done"


def codes(scene, front=""):
    text = script(HERO, RAT, PAL, f"## Start\n{scene}", front=front)
    return [found.code for found in loader.examine({"a.md": text}, SYSTEMS, thorough=True)[1]]


@pytest.mark.parametrize(
    "line",
    [
        "Go north → Start",
        "Go north => Start",
        "You take it. @give rope",
        "###  Cellar",
        "##Cellar",
        "1. Go north",
        "-Go north",
        "[Go north](#start)",
        "flee: after round 2",
        "@give 3 arrows",
    ],
)
def test_a_line_that_could_be_misread(line):
    assert codes(line + END) == ["misread"]


@pytest.mark.parametrize(
    "scene",
    [
        r"The sign says \-> Start. Write to post@give.example, or \@give up.",
        r"\- Who goes there?",
        "- Go on",
        "1984 was a wet year, and 3 > 2.",
        "@join Pal\n@if has(Pal) and has(picks) and has(gadget)\n  @take gadget",
        "- Once @once -> Start\nThere is nothing left to do.",
        "@roll 2d6 + 1\n@on 3-7\n  Low.\n@on 8-13\n  High.",
        "@roll d6\n@on 1\n  Low.\n@else\n  High.",
    ],
)
def test_what_is_plainly_meant_gets_no_warning(scene):
    assert codes(scene + END) == []


def test_scenes_are_reached_by_calls_items_and_defeat():
    others = f"\n## Aside\n-> Further\n## Further\nHm.\n## Cell{END}\n## Sky{END}"
    item = "\n## Item: Kite\n@use -> Sky"
    assert codes(f"@call Aside{END}{others}{item}", "defeat: Cell") == []


def test_scenes_that_lead_only_to_each_other_are_unreachable():
    assert codes(f"{END}\n## A\n- On -> B\n## B\n- Back -> A") == ["unreachable"] * 2


def test_a_check_is_no_way_out_of_a_trap_but_a_fight_is():
    assert codes("- Try\n  @check brains 7\n-> Start") == ["no-ending"]
    assert codes("@fight Rat\n-> Start") == []


def test_a_dead_stretch_is_named_once():
    assert codes(f"{END}\nOne.\n\nTwo.\n@if true\n  Three.") == ["never-runs"]


def test_a_row_that_the_dice_cannot_give_never_runs():
    assert codes(f"@roll 2d6\n@on 1\n  Never.\n@else\n  Always.{END}") == ["never-runs"]


def test_a_broken_line_does_not_make_what_follows_it_unreachable():
    found = codes(f"@hrut 1\n-> B\n## B{END}\n## C{END}")
    assert found == ["unknown-command", "unreachable"]
