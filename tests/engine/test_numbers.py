"""A number that is worked out does just what the same number does when it is written."""

from random import Random

import pytest

from solo.errors import ScriptError
from solo.model.events import Ending
from solo.model.requests import Choose
from solo.systems import SYSTEMS
from tests.support.systems import under
from tests.support.table import Table

END = "\n@end win: Done"
CHECKS = {
    "sure": [
        "brains <7>",
        "brains vs <6>",
        "brains 7, threshold <4>",
        "brains 7, -<2> the (deep) dark",
    ],
    "3d6": ["stealth <12>", "stealth 12, +<3> fog"],
    "2d10": ["agility + stealth <14>", "agility <9>, -<1> mud"],
    "d20": ["climb <15>", "knowledge (history) <12>, +<2> a book"],
    "d100": ["agility -<20>", "agility + stealth +<10>", "agility, -<10> ice"],
}
ANYWHERE = [
    "@fight Rat x<2>\n  flee: after round <1>\n  modifier: -<2> gloom\n"
    "  @round <2>\n    @enter Rat x<1>\n@flee\n  Away.",
    "@challenge Dig: <8> against <7>\n  - Dig\n    @set progress += d4\n"
    "  - Rest\n    @set setbacks += 3",
    "@roll d6\n@on <1>-<2>, <4>\n  Low.\n@on <5>+\n  High.\n@else\n  Three.",
]
CASES = [(rules, f"- Try\n  @check {check}") for rules in CHECKS for check in CHECKS[rules]]
CASES += [(rules, lines) for rules in SYSTEMS for lines in ANYWHERE]
CASES += [("3d6", "@fight Rat\n  distance: <6>")]


def played(rules, lines, seed):
    table, chance, menus = (
        Table(under(rules, f"## A\n@set depth = 3\n{lines}{END}")),
        Random(seed),
        [],
    )
    for _ in range(60):
        request = table.request
        if isinstance(request, Ending):
            break
        if isinstance(request, Choose):
            menus.append(
                [(one.label, one.trial and one.trial.odds().chance) for one in request.options]
            )
            table.send(chance.choice(request.options))
        else:
            table.roll(chance.choice(request.dice.totals))
    return menus, table.text


@pytest.mark.parametrize(("rules", "lines"), CASES)
def test_a_sum_in_brackets_stands_for_its_number(rules, lines):
    written = lines.replace("<", "").replace(">", "")
    worked = lines.replace("<", "(depth + ").replace(">", " - min(3, 4))")
    for seed in range(3):
        assert played(rules, worked, seed) == played(rules, written, seed)


def test_a_sum_takes_its_own_sign():
    lines = "- Try\n  @check agility {}, -{} wind"
    assert played("d100", lines.format("(depth * -10)", "(-depth)"), 1) == played(
        "d100", "- Try\n  @check agility -30, +3 wind", 1
    )


def test_brackets_that_hold_a_topic_stay_words_beside_a_variable_of_that_name():
    check = "- Try\n  @check knowledge (history) 12"
    assert played("d20", f"@set history = 1\n{check}", 1) == played("d20", check, 1)


def play(lines):
    return Table(under("sure", f"## A\n{lines}{END}"))


def test_foes_can_be_rolled_for_and_none_is_no_fight():
    assert len(play("@fight Rat x1d4").roll(3, dice="d4").world.others) == 3
    assert play("@fight Rat x(d4 - 1)\n@win\n  Quiet.").roll(1).lines[-2].text == "Quiet."


def test_too_many_foes_is_an_error_at_the_line():
    with pytest.raises(ScriptError, match="At most 100"):
        play("@fight Rat x(10 * 1000000000)")


def test_a_challenge_keeps_the_numbers_that_it_began_with():
    table = play(
        "@set n = 2\n@challenge Dig: (n) against 9\n  - Dig\n    @set n += 9\n"
        "    @set progress += 1"
    )
    assert table.choose("Dig").choose("Dig").ending == "Done"


@pytest.mark.parametrize(("total", "row"), [(6, "Some."), (7, "Else."), (8, "Some."), (12, "Top.")])
def test_on_takes_lists_and_open_ends(total, row):
    table = play("@roll 2d6, for the weather\n@on 6, 8\n  Some.\n@on 11+\n  Top.\n@else\n  Else.")
    assert table.request.why == "roll for the weather"
    assert table.roll(total).lines[-2].text == row


def test_a_secret_is_not_shown():
    table = play("@set traitor = 1d3 + 1, secret")
    assert table.request.secret
    assert (table.roll(2).world.variables, len(table.lines)) == ({"traitor": 3}, 1)


def test_an_item_can_be_named_by_a_variable():
    table = play(
        '@set loot = "Old Key"\n@give {loot} x2\n@take {loot}\n@if has(old key)\n  Jingle.'
    )
    assert table.text.startswith("A\nGained: Old Key x2.\nGone: Old Key.\nJingle.")


@pytest.mark.parametrize(("left", "right"), [(7, 3), (-7, 3), (7, -3), (6, 3)])
def test_a_remainder_agrees_with_python(left, right):
    assert play(f"@set x = {left} % {right}").world.variables["x"] == left % right


@pytest.mark.parametrize(
    ("face", "row"), [(1, "Under."), (3, "Under."), (4, "Over."), (5, "Over.")]
)
def test_on_takes_numbers_below_nothing(face, row):
    table = play("@roll d6 - 4\n@on -3--1\n  Under.\n@else\n  Over.")
    assert table.roll(face).lines[-2].text == row
