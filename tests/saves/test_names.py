"""Any name that the game prints opens that game, and no game is lost to another."""

import json
import shlex

import pytest

from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import Player, solo

BOOK = script(HERO, "## A\nStep {steps}.\n- Walk\n  @set steps += 1\n-> A")


@pytest.fixture
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    (folder / "book.md").write_text(BOOK)
    monkeypatch.chdir(folder)
    return folder


NEW = "play", "book.md", "--hero", "Ada", "--dice", "software"


def listed():
    return {game["name"]: game for game in json.loads(solo("list", "--json").stdout)["saves"]}


def printed_command(output):
    return shlex.split(next(row for row in output.splitlines() if "solo play --save" in row))[1:]


@pytest.mark.parametrize(
    "name", ["boss", "boss.solo", "./boss", "before boss 1/2", "Documents", "book.md", "a: b?"]
)
def test_the_command_that_save_prints_opens_a_copy_that_stays_as_it_is(here, name):
    (here / "Documents").mkdir()
    command = printed_command(solo(*NEW, lines=["1", f"save {name}", "1"]).stdout)
    for _ in range(2):
        output = solo(*command, lines=["1"]).stdout
        assert "Step 2." in output
        assert "Step 3." not in output


def test_a_name_with_a_stroke_in_it_is_listed_and_makes_no_folder(here):
    solo(*NEW, lines=["save before boss 1/2"])
    assert "before boss 1-2" in listed()
    assert [path.name for path in here.iterdir()] == ["book.md"]
    assert "Where you left off" in solo("play", "--save", "before boss 1/2").stdout


def test_a_name_that_windows_keeps_for_a_device_gets_a_file_that_it_can_hold(here, solo_home):
    solo(*NEW, lines=["1", "save con", "save Aux.2", "save console"])
    files = {path.name for path in (solo_home / "saves").iterdir()}
    assert files == {"test-1.solo", "con-.solo", "Aux-.2.solo", "console.solo"}
    assert "Step 1." in solo("play", "--save", "con").stdout


def test_every_listed_name_opens_its_own_game(here):
    solo(*NEW, lines=["1", "save f", "1", "save g"])
    solo(*NEW, "--save", "elsewhere/f.solo", lines="111")
    solo(*NEW, "--save", "./g", lines="1111")
    solo("play", "--save", "elsewhere/f.solo")
    games = listed()
    assert len(games) == 4
    for name, game in games.items():
        assert solo("journal", name).stdout == solo("journal", game["path"]).stdout


def test_the_last_game_is_found_by_its_listed_name_wherever_it_is(here):
    solo(*NEW, "--save", "f.solo", lines="11")
    assert list(listed()) == ["f"]
    assert "Step 2." in solo("play", "--save", "f").stdout


@pytest.mark.parametrize("last_lines", [["quit"], ["1", "quit"]])
def test_a_game_whose_name_another_has_taken_moves_to_a_new_one(here, solo_home, last_lines):
    with Player(*NEW) as first:
        first.answer("1", "1", "1")
        (solo_home / "saves/test-1.solo").unlink()
        solo(*NEW, lines="1")
        for line in last_lines:
            first.press(f"{line}\r")
        assert first.exit_status() == 0
        assert first.sees("is now another file")
    assert solo("journal", "test-1").stdout.endswith("Step 1.\n")
    assert "Step 3." in solo("journal", "test-2").stdout
    assert "test-2" in solo().stdout


def test_a_note_outlasts_undoing_everything():
    solo("play", "sunday", "--seed", 1, lines=["1", "1", "note Mine.", "undo", "undo", "quit"])
    assert "Mine." in solo("journal", "the-sunday-job-1").stdout


def test_looking_at_the_heroes_never_deletes_what_another_terminal_has_played():
    with Player("play", "sunday", "--seed", 1) as idler:
        idler.prompt()
        solo("play", "--save", "the-sunday-job-1", lines="11")
        idler.press("quit\r")
        assert idler.exit_status() == 0
    assert "Len Flinch" in solo("journal", "the-sunday-job-1").stdout
