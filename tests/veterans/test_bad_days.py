"""No veteran is lost to a kill, a full disk, a read-only folder or a damaged file."""

import json
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from tests.saves.test_bad_days import obey_permissions
from tests.support.careers import heroes, said
from tests.support.terminal import Player, solo

ADA = "--hero", "Ada"
VETERAN = "--veteran", "Ada"

DYING = """
import os, signal, sys
from solo.cli import main

left = int(sys.argv.pop(1))

def watch(event, arguments):
    global left
    touches_a_file = event in ("open", "os.rename", "os.remove", "os.mkdir")
    if touches_a_file and f"{os.sep}heroes" in str(arguments[0]) and ".py" not in str(arguments[0]):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(watch)
main()
"""
"""The program, killed just before it touches the folder of veterans for the nth time."""


def test_a_kill_at_any_point_of_keeping_loses_nothing(fork, solo_home, tmp_path):
    said(*fork, *ADA, lines=["win"])
    said(*fork, *VETERAN, lines=["draw", "undo"])
    before = shutil.copytree(solo_home, tmp_path / "before")
    for touches in range(100):
        shutil.rmtree(solo_home)
        shutil.copytree(before, solo_home)
        command = [sys.executable, "-c", DYING, str(touches), "play", "--save", "test-2"]
        result = subprocess.run(command, input=b"win\n", capture_output=True)
        listed = solo("heroes", "--json")
        (ada,) = json.loads(listed.stdout)
        assert [line["ending"] for line in ada["chronicle"]] == ["Won", "Won"]
        assert (ada["variables"], listed.stderr) == ({"coins": 20}, "")
        if result.returncode != -signal.SIGKILL:
            break
    assert 5 < touches < 99


def test_a_full_disk_loses_neither_the_old_veteran_nor_the_new(fork, solo_home):
    said(*fork, *ADA, lines=["win"])
    said(*fork, *VETERAN, lines=["draw"])
    newer = max((solo_home / "heroes").iterdir(), key=lambda file: file.stat().st_mtime)
    newer.unlink()

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    result = solo("heroes", "--json", preexec_fn=fill)
    assert "Ada cannot be kept as a veteran for now" in result.stderr
    assert [len(one["chronicle"]) for one in json.loads(result.stdout)] == [1]
    assert len(list((solo_home / "heroes").iterdir())) == 1
    assert heroes() == {"Ada": ["Won", "Drawn"]}


def test_a_folder_that_cannot_be_written_is_reported_at_the_ending(fork, solo_home):
    (solo_home / "heroes").mkdir(parents=True, mode=0o555)
    words = said(*fork, *ADA, lines=["win"], preexec_fn=obey_permissions)
    assert "cannot be kept as a veteran for now" in words
    assert "Take this hero" not in words

    deleting = ["delete", "1", "yes", "no"]
    assert "all the same?" in said("play", lines=deleting, preexec_fn=obey_permissions)
    (solo_home / "heroes").chmod(0o755)
    said("play", lines=deleting[:3])
    assert list((solo_home / "saves").iterdir()) == []
    assert heroes() == {"Ada": ["Won"]}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_does_not_take_the_choice_of_a_veteran(fork):
    said(*fork, *ADA, lines=["win"])
    unlimited = resource.RLIM_INFINITY
    with Player(*fork) as player:
        player.prompt()
        resource.prlimit(player.child.pid, resource.RLIMIT_FSIZE, (1000, unlimited))
        player.answer("veteran")
        assert player.sees("the disk is full")
        resource.prlimit(player.child.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        player.answer("veteran")
        assert player.sees("10 coins")


DAMAGE = {
    "empty": (lambda data: b"", "damaged"),
    "cut off": (lambda data: data[:-40], "damaged"),
    "not text": (lambda data: data.replace(b"Ada", b"\xff\xfe"), "damaged"),
    "another shape": (lambda data: b"[1, 2]", "damaged"),
    "other rules": (lambda data: data.replace(b'"sure"', b'"chess"'), "damaged"),
    "newer": (lambda data: data.replace(b'"format": ', b'"format": 9'), "newer version"),
    "a newer sheet": (lambda data: data.replace(b't_format": ', b't_format": 9'), "newer version"),
}


@pytest.mark.parametrize(("spoil", "words"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_named_and_kept_and_costs_no_other_hero(fork, solo_home, spoil, words):
    said(*fork, *ADA, lines=["win"])
    (file,) = (solo_home / "heroes").iterdir()
    save = (solo_home / "saves/test-1.solo").rename(solo_home / "away")
    file.write_bytes(spoilt := spoil(file.read_bytes()))

    assert words in said(*fork, lines=["ada", "draw"])
    result = solo("heroes")
    assert (result.returncode, str(file) in result.stderr) == (0, True)
    assert list(heroes().values()) == [["Drawn"]]
    assert file.read_bytes() == spoilt

    # With its save at hand, the veteran is made again.
    save.rename(solo_home / "saves/restored.solo")
    assert sorted(heroes().values()) == [["Drawn"], ["Won"]]


def test_a_damaged_file_is_put_aside_when_its_save_makes_it_again(fork, solo_home):
    said(*fork, *ADA, lines=["win"])
    (file,) = (solo_home / "heroes").iterdir()
    file.write_text("Spoilt.")
    assert "10 coins" in said(*fork, *VETERAN)
    assert [one.read_text() for one in file.parent.glob("*.unreadable")] == ["Spoilt."]


def test_a_damaged_sheet_is_refused_before_any_game_is_made(fork, solo_home):
    said(*fork, *ADA, lines=["win"])
    (file,) = (solo_home / "heroes").iterdir()
    file.write_text(file.read_text().replace('"scores"', '"sores"'))
    result = solo(*fork, *VETERAN)
    assert (result.returncode, "sheet of Ada is damaged" in result.stderr) == (1, True)
    assert len(list((solo_home / "saves").iterdir())) == 1


def test_the_players_folder_can_be_moved(fork, solo_home, tmp_path):
    said(*fork, *ADA, lines=["win"])
    moved = {"SOLO_HOME": str(shutil.move(solo_home, tmp_path / "moved"))}
    said("play", "--save", "test-1", lines=["undo", "draw"], env=moved)
    (ada,) = json.loads(solo("heroes", "--json", env=moved).stdout)
    assert [line["ending"] for line in ada["chronicle"]] == ["Drawn"]
