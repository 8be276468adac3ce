import json

import pytest

from tests.support.terminal import solo

ROAD = """\
# Road
| d8 | Meeting |
|---|---|
| 2 or less | a carter with {roll(Load)} |
| 4-6 | a [red]fox |
| 6+ | nobody |

# Load
- hay
- geese
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "road.md").write_text(ROAD)
    (tmp_path / "mine" / "cut.json").write_text("{")
    return tmp_path / "mine"


def test_a_folder_is_listed_as_json_with_its_warnings_apart(folder):
    result = solo("tables", folder, "--json")
    road, load = json.loads(result.stdout)
    assert road == {
        "name": "Road",
        "dice": "d8",
        "rows": [
            {"low": 1, "high": 2, "text": "a carter with {roll(Load)}"},
            {"low": 4, "high": 6, "text": "a [red]fox"},
            {"low": 6, "high": 8, "text": "nobody"},
        ],
    }
    assert (load["name"], result.returncode) == ("Load", 0)
    assert "road.md:4: warning: Road: There is a gap at 3" in result.stderr
    assert 'road.md:6: warning: Road: Row 6+ ("nobody") overlaps row 4-6' in result.stderr
    assert "cut.json: This cannot be read" in result.stderr


def test_a_bad_file_alone_fails(folder):
    assert solo("tables", folder / "cut.json").returncode == 1


def test_with_no_path_the_built_in_tables_are_listed():
    assert "weather d66, 36 rows" in " ".join(solo("tables").stdout.split())


def test_typed_dice_are_asked_for_by_their_table(folder):
    arguments = ("--table", "road", "--tables", folder, "--bag", "d2,d8", "--times", 2)
    result = solo("roll", *arguments, lines=["3", "2", "6"])
    assert result.stdout.splitlines() == [
        "a carter with geese  [d8: 3, d2: 2; typed]",
        "a [red]fox  [d8: 6; typed]",
    ]
    assert "Your roll on Load: d2." in result.stderr


def test_software_dice_reach_every_row(folder):
    arguments = ("--table", "load", "--tables", folder, "--seed", 1, "--times", 40, "--json")
    assert set(json.loads(solo("roll", *arguments).stdout)) == {"hay", "geese"}


@pytest.mark.parametrize("arguments", [(), ("d6", "--table", "idea"), ("d6", "--tables", ".")])
def test_a_roll_is_of_dice_or_of_a_table(arguments):
    result = solo("roll", *arguments)
    assert result.returncode == 2
    assert "--table NAME" in result.stderr
