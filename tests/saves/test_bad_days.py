"""Full disks, read-only folders, and files that are not what they should be."""

import ctypes
import os
import resource
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.cast import HERO
from tests.support.table import script
from tests.support.terminal import Player, solo

BOOK = script(HERO, "## A\nStep {steps}.\n- Walk\n  @set steps += 1\n-> A")


@pytest.fixture
def game(tmp_path):
    """The arguments that resume a game in which two steps have been taken."""
    (tmp_path / "games").mkdir()
    book, save = tmp_path / "games" / "book.md", tmp_path / "games" / "game.solo"
    book.write_text(BOOK)
    arguments = ["play", book, "--hero", "Ada", "--dice", "software", "--save", save]
    assert "Step 2." in solo(*arguments, lines="11").stdout
    return arguments


def refused(arguments, words, **options):
    save = arguments[-1]
    before = save.read_bytes()
    result = solo(*arguments, lines="1", **options)
    assert result.returncode == 1
    assert words in result.stderr
    assert save.read_bytes() == before
    return True


@pytest.mark.parametrize("content", [b"", b"My diary.\n" * 500])
def test_a_file_that_is_no_save(game, content):
    game[-1].write_bytes(content)
    assert refused(game, "not a saved game")


def test_another_programs_database(game):
    game[-1].unlink()
    with closing(sqlite3.connect(game[-1])) as db:
        db.execute("CREATE TABLE game (x)")
    assert refused(game, "not a saved game")


@pytest.mark.parametrize("lost", [1, 4096, 10_000])
def test_a_save_that_is_cut_off(game, lost):
    game[-1].write_bytes(game[-1].read_bytes()[:-lost])
    assert refused(game, "damaged")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("PRAGMA user_version = 999", "newer version"),
        ("UPDATE entries SET snapshot = x'80' WHERE snapshot NOTNULL", "damaged"),
        ("UPDATE entries SET lines = x'c1'", "damaged"),
        ("DELETE FROM game", "damaged"),
    ],
)
def test_a_save_from_the_future_or_with_spoilt_contents(game, change, words):
    with closing(sqlite3.connect(game[-1])) as db, db:
        db.execute(change)
    assert refused(game, words)


def test_a_save_of_another_adventure(game):
    assert refused(["play", "sunday", *game[2:]], 'is a game of "Test"')


def test_a_save_copied_elsewhere_finds_its_adventure_beside_it(game, tmp_path):
    moved = shutil.move(tmp_path / "games", tmp_path / "other computer")
    result = solo("play", "--save", moved / "game.solo", lines="1")
    assert "Step 3." in result.stdout


def test_a_save_whose_adventure_is_gone_says_how_to_find_it(game):
    game[1].unlink()
    assert refused(["play", *game[2:]], "solo play ADVENTURE --save")
    assert "cannot go on" in solo().stdout
    assert "Step 2." in solo("journal", game[-1]).stdout


def test_going_back_after_an_edit_is_the_players_choice(game):
    game[1].write_text(BOOK.replace("# A", "# B").replace("-> A", "-> B"))
    before = game[-1].read_bytes()
    assert "your place in it is gone" in " ".join(solo(*game, lines=["no"]).stdout.split())
    assert game[-1].read_bytes() == before
    assert "Step 1." in solo(*game, lines=["yes", "1"]).stdout.partition("> yes")[2]


def obey_permissions():
    """Have root give up CAP_DAC_OVERRIDE, so that a read-only folder is read-only to it too."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)


def test_a_read_only_folder(game):
    game[-1].parent.chmod(0o555)
    assert refused(game, "read-only", preexec_fn=obey_permissions)
    new = solo(*game[:-1], game[-1].with_name("new"), preexec_fn=obey_permissions)
    assert (new.returncode, "Permission denied" in new.stderr) == (1, True)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_takes_no_answer_until_there_is_room(game):
    unlimited = resource.RLIM_INFINITY
    with Player(*game) as player:
        player.prompt()
        resource.prlimit(player.child.pid, resource.RLIMIT_FSIZE, (1000, unlimited))
        player.answer("1")
        assert player.sees("the disk is full")
        assert "Step 3." not in player.text
        resource.prlimit(player.child.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        player.answer("1")
    assert solo("journal", game[-1]).stdout.endswith("Step 2.\n\n**→ Walk**\n\nStep 3.\n")


def test_a_save_deleted_during_play_is_put_back(game):
    with Player(*game) as player:
        player.prompt()
        game[-1].unlink()
        player.answer("1")
        game[-1].unlink()
        player.press("quit\r")
        assert player.exit_status() == 0
    assert solo("journal", game[-1]).stdout.endswith("Step 2.\n\n**→ Walk**\n\nStep 3.\n")


def test_a_save_that_cannot_be_put_back_takes_no_answer_until_it_can(game, tmp_path):
    folder = tmp_path / "saves"
    folder.mkdir()
    save = Path(shutil.move(game[-1], folder))
    with Player(*game[:-1], save) as player:
        player.prompt()
        shutil.rmtree(folder)
        folder.write_text("In the way.")
        player.answer("1")
        assert player.sees("That answer was not taken")
        folder.unlink()
        player.answer("1")
    assert solo("journal", save).stdout.endswith("Step 2.\n\n**→ Walk**\n\nStep 3.\n")


def rollback_journal_of(save):
    """What a kill in the middle of a large change would leave beside a save."""
    with closing(sqlite3.connect(save)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("DELETE FROM entries")
        db.execute("UPDATE game SET status = hex(zeroblob(500000))")
        return Path(f"{save}-journal").read_bytes()


def test_a_new_game_is_not_rolled_back_by_the_journal_of_one_that_was_deleted(game):
    save = game[-1]
    orphan = rollback_journal_of(save)
    save.unlink()
    Path(f"{save}-journal").write_bytes(orphan)
    assert "Step 1." in solo(*game, lines="1").stdout
    assert solo("journal", save).stdout.endswith("Step 0.\n\n**→ Walk**\n\nStep 1.\n")


def test_a_kept_copy_is_not_rolled_back_by_the_journal_of_the_file_that_it_replaces(game):
    copy = Path(shutil.copy(game[-1], game[-1].with_name("copy.solo")))
    Path(f"{copy}-journal").write_bytes(rollback_journal_of(copy))
    solo(*game, lines=["1", f"save {copy}", "yes"])
    assert solo("journal", copy).stdout.endswith("Step 3.\n")


def test_two_terminals(game):
    with Player(*game) as first, Player(*game) as second:
        second.prompt()
        first.answer("1")
        second.answer("1")
        assert second.sees("another terminal")
        second.answer("1")
    assert solo("journal", game[-1]).stdout.endswith("Step 3.\n\n**→ Walk**\n\nStep 4.\n")


def test_undo_says_how_far_it_went_before_the_player_declined_to_pass_an_edit(game):
    game[1].write_text(BOOK.replace("-> A", "-> B") + "\n## B\n- Run\n-> B")
    solo(*game, lines=["walk", "run", "run"])
    game[1].write_text(script(HERO, "## B\n- Run\n-> B"))
    shown = solo(*game, lines=["undo 5", "no"]).stdout
    assert "Undone: 2 answers." in shown
    assert "Nothing is changed" not in shown
