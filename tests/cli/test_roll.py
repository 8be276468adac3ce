import json
import os
import re
import select
import subprocess

import pytest

from tests.sources.rig import Cable, emulated, running
from tests.support.terminal import HURRIED, PATIENCE, SOLO, solo, solo_afresh

PROFILES = ["solo", "truerng", "truerng-pro", "onerng", "neug", "bytes", "lines"]


def totals(*arguments, lines=()):
    result = solo("roll", *arguments, "--json", lines=lines)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_a_seed_repeats_and_the_sum_shown_is_right():
    shown = solo_afresh("roll", "4D6", "kh3", "+", "2", "--seed", 4, "--times", 20).stdout
    sums = re.findall(r"(\d)\+(\d)\+(\d) \(dropped (\d)\) \+ 2 = (\d+)  \[software\]", shown)
    assert len(sums) == 20
    for *kept, dropped, total in [list(map(int, numbers)) for numbers in sums]:
        assert sum(kept) + 2 == total
        assert dropped <= min(kept)
    assert totals("4d6kh3+2", "--seed", 4, "--times", 20) == [int(parts[-1]) for parts in sums]


def test_without_a_seed_no_two_runs_are_alike():
    assert totals("d1000000", "--times", 3) != totals("d1000000", "--times", 3)


def test_typed_dice_are_asked_for_again_until_they_are_a_roll():
    result = solo("roll", "3d6+1", "--dice", "typed", "--json", lines=["3 4 7", "", "345"])
    assert json.loads(result.stdout) == [13]
    assert result.stderr.count("3d6> ") == 3
    assert "not 7" in result.stderr


def test_a_d20_from_a_bag_of_one_d6():
    assert totals("d20", "--bag", "d6", "--times", 2, lines=["2", "4", "5", "1", "3"]) == [10, 7]


def test_r_hands_a_roll_to_the_computer():
    lines = solo(
        "roll", "d6", "--dice", "typed", "--times", 2, lines=["r", "4"]
    ).stdout.splitlines()
    assert lines[0].endswith("[software]")
    assert lines[1] == "4  [typed]"


def test_the_end_of_input_keeps_the_rolls_so_far():
    assert totals("2d6", "--dice", "typed", "--times", 3, lines=["12"]) == [12]


@pytest.mark.parametrize("profile", PROFILES)
def test_every_profile_rolls_against_its_emulator(profile):
    with emulated("--profile", profile, "--seed", 1) as (port, _):
        rolled = totals("d3", "--dice", port, "--profile", profile, "--sides", 6, "--times", 50)
    assert len(rolled) == 50
    assert set(rolled) == {1, 2, 3}


def test_the_largest_roll_from_a_device():
    with emulated("--seed", 1) as (port, _):
        assert totals("1000d1000000", "--dice", port) == totals("1000d1000000", "--seed", 1)


@pytest.mark.parametrize(
    ("arguments", "status", "why"),
    [
        (["3x6"], 2, "is not dice"),
        (["d6", "--times", "0"], 2, "--times"),
        (["d6", "--bag", "six"], 2, "not a bag"),
        (["d6", "--sides", "1"], 2, "--sides"),
        (["d6", "--dice", "sofware"], 1, 'Did you mean "software"'),
        (["d6", "--dice", "./no-such-port"], 1, "no such port"),
        (["d6", "--dice", __file__], 1, "not a serial port"),
        (["d6", "--dice", "./port", "--profile", "truerng3"], 1, 'Did you mean "truerng"'),
    ],
)
def test_a_wrong_call_says_why(arguments, status, why):
    result = solo("roll", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert why in result.stderr


def babble(cable, process):
    with cable.streaming(lambda: os.urandom(64)):
        process.wait(PATIENCE)


def unplug(cable, _):
    cable.greet()
    cable.unplug()


@pytest.mark.parametrize(
    ("misbehave", "why"),
    [
        (lambda cable, _: cable.send(f"ROLLED {cable.greet()} 21\n"), "not a throw of d20"),
        (lambda cable, _: cable.send(f"ERROR {cable.greet()} jammed\n"), "jammed"),
        (lambda cable, _: cable.send(f"ROLLED {cable.greet()} 1"), "not the roll"),
        (babble, "not the solo protocol"),
        (unplug, "disconnected"),
    ],
    ids=["out of range", "error", "half a line", "garbage", "unplugged"],
)
def test_a_failing_device_gives_no_number(tmp_path, misbehave, why):
    cable = Cable(tmp_path / "port")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with running([*SOLO, "roll", "d20", "--json", "--dice", cable.port], **pipes) as process:
        misbehave(cable, process)
        output, errors = process.communicate(timeout=PATIENCE)
    cable.unplug()
    assert (process.returncode, output) == (1, "")
    assert why in errors


@pytest.mark.parametrize(
    ("kind", "why"),
    [([], "does not answer"), (["--profile", "lines", "--sides", 6], "No roll came")],
    ids=["solo", "printing"],
)
def test_a_device_that_stays_silent_gives_no_number(tmp_path, kind, why):
    cable = Cable(tmp_path / "port")
    result = solo("roll", "d6", "--dice", cable.port, *kind, program=HURRIED)
    cable.unplug()
    assert (result.returncode, result.stdout) == (1, "")
    assert why in result.stderr


def test_a_die_that_must_be_rolled_again_says_so():
    kind = ["--profile", "lines", "--sides", 6]
    with (
        emulated(*kind, "--button") as (port, die),
        running([*SOLO, "roll", "99d6", "--dice", port, *kind], stderr=subprocess.PIPE) as roll,
    ):
        assert b"Waiting for you" in roll.stderr.readline()
        # A line that comes as the port opens is not trusted, so press until one counts.
        while not select.select([roll.stderr], [], [], 1)[0]:
            print(file=die.stdin, flush=True)
        assert re.fullmatch(rb"So far: [1-6, ]+. Throw another.\n", roll.stderr.readline())
