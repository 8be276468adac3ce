"""Dimmed choices, menus that repeat, shops, and what the player is told."""

import pytest

from tests.support.cast import HERO, RAT
from tests.support.table import Table, script

END = "\n@end win: Done"


def play(*parts, **options):
    return Table(script(HERO, RAT, *parts, **options))


def lines(table):
    return [(option.label, option.detail) for option in table.request.lines]


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("coins >= 5", "5 coins"),
        ("5 <= coins", "5 coins"),
        ("coins > coins + 1", "more than 4 coins"),
        ("coins <= 1", "at most 1 coin"),
        ("has(brass key)", "brass key"),
        ("count(arrow) >= 3", "arrow x3"),
        ("coins > 0 and has(rope) and old_map", "rope and old map"),
        ("has(rope) or not coins", "rope or no coins"),
        ("coins * 2 > 9", "coins * 2 > 9"),
        ("min(coins, 9) > 4, a fuller purse, or {coins} friends", "a fuller purse, or 3 friends"),
    ],
)
def test_a_choice_that_cannot_be_taken_says_why(condition, reason):
    table = play(f"## A\n@set coins = 3\n@set old_map = 0\n- Pay @needs {condition}\n- Go{END}")
    assert lines(table) == [("Pay", f"needs {reason}"), ("Go", "")]
    assert table.labels == ["Go"]


def test_a_dimmed_choice_opens_and_a_menu_of_only_those_is_passed():
    table = play(f"## A\n- Pay @needs n -> B\n@set n = 1\n-> A\n## B{END}")
    assert table.choose("Pay").ending == "Done"


@pytest.mark.parametrize("contest", ["@fight Rat", "@challenge Dig: 5 against 5"])
def test_a_contest_dims_its_choices_too(contest):
    table = play(f"## A\n{contest}\n  - Blast @needs has(powder)\n  - Shout{END}")
    assert ("Blast", "needs powder") in lines(table)
    assert "Blast" not in table.labels


TOPICS = """
## Quay
@repeat
  - Ask about the ferry @once
    "Sank."
  - Ask about the fog @once
    @repeat
      - Press him
        @set pressed += 1
      - Drop it
        @stop
  - Swim @if pressed = 2 -> Sea
  - Leave @if not pressed
    @stop
He turns away.
@end win: Ashore

## Sea
@end lose: Wet
"""


def test_a_menu_repeats_until_it_is_stopped_or_left_or_used_up():
    assert play(TOPICS).choose("ferry").labels == ["Ask about the fog", "Leave"]
    assert play(TOPICS).choose("ferry").choose("Leave").ending == "Ashore"
    pressed = play(TOPICS).choose("fog").choose("Press")
    assert pressed.choose("Press").choose("Drop").choose("Swim").ending == "Wet"
    used_up = play(TOPICS).choose("ferry").choose("fog").choose("Press").choose("Drop")
    assert "He turns away." in used_up.text


def test_lines_round_a_repeating_menu_run_each_time():
    table = play(
        f"## A\n@repeat\n  Turn {{n}}.\n  - Wait\n  @set n += 1\n  @if n = 2\n    @stop{END}"
    )
    assert table.choose("Wait").choose("Wait").text.startswith("A\nTurn 0.\nTurn 1.\nDone")


def test_stop_with_a_result_still_ends_the_fight_round_a_repeat():
    body = (
        "  - Talk\n    @repeat\n      - Threaten\n        @stop win\n      - Enough\n        @stop"
    )
    table = play(f"## A\n@fight Rat\n{body}{END}")
    assert table.choose("Talk").choose("Threaten").ending == "Done"


SHOP = f"""
## Item: Tonic
@use
  You drink.
  @take tonic

## A
@set coins = 20
@set greed = 1
@shop coins
  rope: 5
  lantern: 12/6
  candle x3: (greed + 1) / 1
  tonic: 0
  pelt: -/4
Goodbye.{END}
"""


def test_a_shop_sells_and_buys_back():
    table = play(SHOP, front="gear: pelt").choose("Buy lantern").choose("Buy rope")
    assert lines(table) == [
        ("Buy rope", "needs 5 coins"),
        ("Buy lantern", "needs 12 coins"),
        ("Buy candle x3", "2 coins"),
        ("Buy tonic", "free"),
        ("Sell lantern", "for 6 coins"),
        ("Sell pelt", "for 4 coins"),
        ("Leave", ""),
    ]
    table.choose("Sell lantern").choose("Buy candle").choose("Sell pelt")
    assert table.world.variables["coins"] == 20 - 12 - 5 + 6 - 2 + 4
    assert list(map(str, table.hero.pack.values()))[-2:] == ["rope", "candle x3"]
    assert "Gone: pelt.\nCoins: 11 (+4).\nGoodbye." in table.choose("Leave").text


def test_an_item_can_be_used_in_a_shop():
    table = play(SHOP).choose("Buy tonic").choose("Use Tonic")
    assert "You drink." in table.text
    assert table.labels[-1] == "Leave"


def test_each_change_to_a_shown_variable_is_told():
    sets = "coins = 5", "coins -= 2", "coins += 0", "tide += 1", "hidden = 9", "on_watch = true"
    story = "".join(f"@set {one}\n" for one in sets)
    table = play(
        f"## A\n{story}@ask coins: Bid?{END}", front="show: coins, tide/6 as high water, on_watch"
    )
    assert table.reply("4").text.split("\n")[:-1] == [
        "Coins: 5 (+5).",
        "Coins: 3 (-2).",
        "High water: 1/6 (+1).",
        "On watch: yes.",
        "Coins: 4 (+1).",
    ]


@pytest.mark.parametrize("line", ["show: true", "show: The Late Show, 1/2", "shot: 3", "shop: no"])
def test_another_programs_key_stops_nothing(line):
    assert play(f"## A{END}", front=line).adventure.shown == {}


def test_a_clue_is_written_once():
    table = play("## A\n@note {name} is *watched*.\n- Again -> A\n- Go" + END).choose("Again")
    assert table.world.clues == ["Ada is watched."]
    assert [line.kind for line in table.lines] == ["clue"]
