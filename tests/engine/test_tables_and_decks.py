import pytest

from solo.errors import ScriptError
from solo.model.rolls import Roll
from tests.support.cast import HERO
from tests.support.table import Table, script

END = "\n@end win: Done"
TROUBLE = """
## Table: Trouble
| d6  | Trouble                  |
|-----|--------------------------|
| 1-3 | a debt of {2d6} crowns   |
| 4-5 | {roll(Weather)} all week |
| 6   | a *wedding*              |

## Table: Weather
- fog
- sleet
"""


def play(*parts, **options):
    return Table(script(HERO, *parts, **options))


def shown(table, kind="prose"):
    return [line.text for line in table.lines if line.kind == kind]


@pytest.mark.parametrize(
    ("throws", "row"),
    [
        ([("d6", "Trouble", 3), ("2d6", "Trouble", 11)], "a debt of 11 crowns"),
        ([("d6", "Trouble", 4), ("d2", "Weather", 2)], "sleet all week"),
        ([("d6", "Trouble", 6)], "a wedding"),
    ],
)
@pytest.mark.parametrize(
    "line", ["@roll Trouble", "@set news = roll(trouble)\n{news}", "{roll(Trouble)}"]
)
def test_every_die_of_a_table_is_the_players_and_is_named_for_it(line, throws, row):
    table = play(f"## A\n{line}{END}", TROUBLE)
    for dice, name, total in throws:
        assert (table.request.who, table.request.secret) == ("", False)
        assert table.request.why.endswith(name)
        table.roll(total, dice=dice)
    assert shown(table) == [row]


def test_a_secret_roll_on_a_table_hides_the_inner_ones_too():
    table = play(f"## A\n@set news = roll(Trouble), secret{END}", TROUBLE).roll(4, 1)
    assert (shown(table, "roll"), table.world.variables) == ([], {"news": "fog all week"})


def test_a_row_can_be_a_number_or_an_item():
    tables = "## Table: Purse\n- {d4 * 10}\n- 3", "## Table: Loot\n- arrow x{d6}\n- rope"
    table = play(f"## A\n@set gold = 1 + roll(Purse)\n@give {{roll(Loot)}} x2{END}", *tables)
    table.roll(1, 4, 1, 5)
    assert table.world.variables["gold"] == 41
    assert table.hero.pack["arrow"].count == 10


@pytest.mark.parametrize(
    ("depth", "row"), [(-9, "dust"), (0, "dust"), (3, "rats"), (50, "a dragon")]
)
def test_a_table_can_scale(depth, row):
    rows = "| d6 + depth | X |\n|-|-|\n| 1-4 | dust |\n| 5-10 | rats |\n| 11+ | a dragon |"
    table = play(f"## A\n@set depth = {depth}\n@roll Deep{END}", f"## Table: Deep\n{rows}")
    assert shown(table.roll(2)) == [row]


def test_a_roll_on_a_table_can_branch_too():
    table = play(f"## A\n@roll Weather\n@on 2\n  Cold.{END}", TROUBLE)
    assert shown(table.roll(2)) == ["sleet", "Cold."]


def test_a_table_that_keeps_rolling_on_itself_is_stopped():
    table = play(f"## A\n@roll Twice{END}", "## Table: Twice\n- {roll(Twice)}!\n- end")
    with pytest.raises(ScriptError, match='"Twice" keep leading'):
        table.roll(*[1] * 50)


def test_scenes_and_variables_keep_the_words_table_and_roll():
    table = play(
        "## Table: Oak\n@set roll = 2\n@roll roll\n@on 2\n  @call Table: Pine\n- Go -> Table: Elm",
        "## Table: Pine\nResin, {roll}.",
        f"## Table: Elm\nBark.{END}",
    )
    assert table.choose("Go").text.startswith("Resin, 2.\nTable: Elm\nBark.")


ROAD = """
## Road
@draw Road, Marsh
@else
  Nothing happens.
- On -> Road
- Earn
  @set coins = 1
  -> Road
- Stop
@end win: Done

## Toll
@card Road @if coins > 0 @once @first
Pay up.

## Crows
@card Road, Marsh
Caw.

## Mist
@card Marsh @if coins = 0
Damp.

## Elsewhere
@card Town
Never.
"""


def cards(table):
    return [name for name in shown(table, "heading") if name != "Road"]


def test_the_world_rolls_among_the_least_seen_cards():
    table = play(ROAD)
    assert table.request.who
    table.roll(2, dice="d2").choose("On")
    assert cards(table) == ["Mist", "Crows"]
    assert cards(table.choose("On").roll(1, dice="d2")) == ["Mist", "Crows", "Crows"]


def test_a_first_card_comes_first_and_only_once():
    table = play(ROAD).roll(2).choose("Earn").choose("On").choose("On")
    assert cards(table) == ["Mist", "Toll", "Crows", "Crows"]


def test_else_runs_when_there_is_no_card():
    table = play(ROAD.replace("@card Road, Marsh", "@card Road @once")).roll(1)
    table.choose("Earn").choose("On")
    assert shown(table) == ["Caw.", "Pay up.", "Nothing happens."]
    assert not isinstance(table.request, Roll)


def test_a_card_drawn_in_a_called_scene_shows_its_heading_and_comes_back():
    table = play(
        f"## A\n@call B\nHome.{END}", "## B\nOut.\n@draw D\nBack.", "## C\n@card D\nHere.\n- Go on"
    )
    assert table.choose("Go on").text.startswith("A\nOut.\nC\nHere.\nBack.\nHome.")
