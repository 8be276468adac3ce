import itertools
import random
import re
import signal
import subprocess

import pexpect
import pytest
from click.testing import CliRunner

from solo.cli.devices import command
from tests.sources.rig import Cable, emulated, running, usb_port
from tests.support.terminal import PATIENCE, SOLO, solo, terminal_environment


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "port")
    yield cable
    cable.unplug()


def test_the_list_matches_ports_to_profiles(monkeypatch):
    ports = [usb_port("COM3", "2341:0043"), usb_port("COM4", "1d50:6086")]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    listing = CliRunner().invoke(command).stdout
    assert "COM3  2341:0043  no match" in listing
    assert "COM4  1d50:6086  profile onerng" in listing


def test_the_udev_rules_are_printed():
    assert "ID_MM_DEVICE_IGNORE" in solo("devices", "--udev").stdout


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_the_emulators_link_lasts_as_long_as_it_does(tmp_path, ending):
    link = tmp_path / "dice"
    link.symlink_to(tmp_path / "port of a killed emulator")
    with emulated("--link", link) as (port, emulator):
        assert port == str(link)
        assert solo("roll", "d6", "--dice", port).returncode == 0
        emulator.send_signal(ending)
        assert emulator.wait(PATIENCE) == 0
    assert not link.is_symlink()


def test_the_emulators_link_replaces_no_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert solo("devices", "emulate", "--link", tmp_path / "notes").returncode == 1
    assert (tmp_path / "notes").read_text() == "mine"


def test_enter_presses_the_emulators_button():
    with (
        emulated("--button") as (port, emulator),
        running([*SOLO, "roll", "d6", "--dice", port], stderr=subprocess.PIPE) as roll,
    ):
        assert b"Waiting for you" in roll.stderr.readline()
        print(file=emulator.stdin, flush=True)
        assert roll.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("options", "throws", "finding"),
    [
        ([], "6,000", "did not repeat"),
        (["--profile", "onerng"], "25,600", "Health tests: passed"),
        (["--profile", "lines", "--sides", 4], "60", "did not repeat"),
    ],
)
def test_a_sound_device_passes(options, throws, finding):
    with emulated(*options, "--seed", 1) as (port, _):
        result = solo("devices", "test", "--dice", port, *options)
    assert result.returncode == 0
    assert f"in {throws} throws" in result.stdout
    assert finding in result.stdout


def test_a_terminal_gets_a_progress_bar_and_a_histogram_that_fits():
    arguments = [*SOLO[1:], "devices", "test", "--dice", "software", "--seed", "1"]
    env = terminal_environment()
    with pexpect.spawn(SOLO[0], arguments, dimensions=(24, 30), encoding="utf-8", env=env) as test:
        shown = test.read()
    assert "6000/6000" in shown
    bars = re.findall(r"[1-6] +[0-9,]+  █+", shown)
    assert len(bars) == 6
    assert max(map(len, bars)) <= 30


def test_a_players_loaded_die_fails():
    lines = ["1 2 3 4 5 7", "1, 2, 3, 4, 5", "6 " * 30, "done"]
    result = solo("devices", "test", "--dice", "typed", "--plain", lines=lines)
    assert result.returncode == 1
    assert result.stdout.startswith("1   1\n2   1\n3   1\n4   1\n5   1\n6  30\n")
    assert "Biased" in result.stdout
    assert "not 7" in result.stderr


def test_a_stuck_generator_fails_its_health_test(cable):
    with cable.streaming(lambda: b"\xff" * 64):
        result = solo("devices", "test", "--dice", cable.port, "--profile", "bytes")
    assert (result.returncode, result.stdout) == (1, "")
    assert "health test" in result.stderr


def test_an_unseeded_arduino_is_noticed(cable):
    arguments = ["--dice", cable.port, "--profile", "lines", "--sides", "6", "--times", "30"]
    rolls = (b"%d\n" % (pow(16807, step, 2**31 - 1) % 6 + 1) for step in itertools.count(1))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with running([*SOLO, "devices", "test", *arguments], **pipes) as test:
        test.stderr.readline()
        with cable.streaming(lambda: next(rolls)):
            assert "randomSeed" in test.communicate(timeout=PATIENCE)[0]
    assert test.returncode == 1


def test_a_device_that_repeats_after_a_restart_is_noticed(cable):
    with running(
        [*SOLO, "devices", "test", "--dice", cable.port, "--times", "60"], stdout=subprocess.PIPE
    ) as test:
        for count in (60, 14):
            faces = random.Random(1).choices("123456", k=count)
            cable.send(f"ROLLED {cable.greet()} {' '.join(faces)}\n")
        assert b"repeats the same rolls" in test.communicate(timeout=PATIENCE)[0]
    assert test.returncode == 1
