"""Profiles, and finding devices by them. The system's list of ports is stood in for."""

import re
import sys
from contextlib import closing
from pathlib import Path

import pexpect
import pytest
from serial.tools import list_ports

from solo import folders
from solo.dice.notation import Dice
from solo.sources.choice import DiceChoice, open_device
from solo.sources.serial.discovery import Address, find_again, find_known, identify
from solo.sources.serial.profile import all_profiles, load_profile
from solo.sources.source import SourceError
from tests.sources.rig import Cable, news, usb_port

TRUERNG, ONERNG, UNO = "04d8:f5fe", "1d50:6086", "2341:0043"


@pytest.fixture
def plugged(monkeypatch):
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    return ports


@pytest.mark.parametrize(
    ("usb", "name"),
    [
        (TRUERNG, "truerng"),
        ("16d0:0aa0", "truerng-pro"),
        ("04d8:ebb5", "truerng-pro"),
        (ONERNG, "onerng"),
        ("234b:0001", "neug"),
    ],
)
def test_a_known_device_is_found_with_no_question(plugged, usb, name):
    plugged += [usb_port("COM3", UNO), usb_port("COM4", usb)]
    address, profile = find_known(None, pytest.fail)
    assert (address.port, profile.name) == ("COM4", name)


def test_the_player_picks_among_several_unless_a_profile_settles_it(plugged):
    plugged += [usb_port("COM3", TRUERNG), usb_port("COM4", ONERNG)]
    assert find_known(None, lambda found: found.index("OneRNG on COM4"))[0].port == "COM4"
    assert find_known("truerng", pytest.fail)[0].port == "COM3"


def test_a_bare_board_is_mentioned_and_not_opened(plugged):
    plugged.append(usb_port("COM3", UNO))
    with pytest.raises(SourceError, match="--dice COM3"):
        open_device(DiceChoice("device"), pytest.fail)


def test_a_named_port_takes_the_players_profile_then_its_ids_then_solo(plugged):
    plugged += [usb_port("COM3", UNO), usb_port("COM4", TRUERNG)]
    assert identify("com4", "neug")[1].name == "neug"
    assert identify("com4", None)[1].name == "truerng"
    assert identify("COM3", None)[1].name == "solo"
    assert identify("/dev/tty.usbmodem1", None)[0].port == "/dev/cu.usbmodem1"


def test_a_device_of_the_players_own_is_found_again_under_another_name(
    plugged, cable, own_profiles, tmp_path
):
    (own_profiles / "mine.toml").write_text('read = "solo"\nusb = ["2E8A:0005"]')
    plugged.append(usb_port(cable.port, "2e8a:0005", "A1"))
    with closing(open_device(DiceChoice("device"), pytest.fail)) as device:
        cable.unplug()
        assert "disconnected" in str(news(device, Dice(1, 6)))
        other = Cable(tmp_path / "other")
        plugged[:] = [usb_port(other.port, "2e8a:0005", "A1")]
        other.send(f"ROLLED {other.greet()} 3\n")
        assert news(device, Dice(1, 6)).total == 3
    other.unplug()


def test_another_device_is_not_taken_for_the_lost_one(plugged):
    plugged += [usb_port("COM3", UNO, "B2", "1-1"), usb_port("COM4", UNO, None, "1-2")]
    assert find_again(Address("COM3", UNO, "A1", "1-1")) is None
    assert find_again(Address("COM4", UNO, "", "1-3")) is None
    assert find_again(Address("COM9", UNO, "", "1-2")).port == "COM4"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_terminal_that_takes_over_an_emulators_name_is_left_alone():
    with pexpect.spawn("cat") as window:
        name = str(Path(f"/proc/{window.pid}/fd/0").readlink())
        assert find_again(Address(name)) is None
        with pytest.raises(SourceError, match="terminal that is in use"):
            identify(name, None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "`read`"),
        ("read = lines", "line 1"),
        ('read = "words"', "words"),
        ('read = "lines"\nbuad = 300', "buad"),
        ('read = "lines"\nbaud = 1200', "bootloader"),
        ('read = "bytes"\nknock = [{baud = 1200}]', "bootloader"),
        ('read = "bytes"\nusb = ["4d8:f5fe"]', "usb"),
        ('read = "bytes"\ntrigger = "r"', "only for"),
        ('read = "lines"\npattern = "("', "regular expression"),
        ('read = "lines"\npattern = "[0-9]+"', "one group"),
    ],
)
def test_a_bad_profile_is_explained_and_spoils_no_other(own_profiles, text, why):
    (own_profiles / "mine.toml").write_text(text)
    with pytest.raises(SourceError, match=f"mine.toml.*{why}"):
        load_profile("mine")
    profiles, faults = all_profiles()
    assert (len(profiles), len(faults)) == (7, 1)


def test_a_players_profile_replaces_a_bundled_one_or_is_named_by_its_file(own_profiles):
    file = own_profiles / "lines.toml"
    file.write_text('read = "lines"\nbaud = 57600')
    assert load_profile("lines").baud == load_profile(str(file)).baud == 57600


def test_the_udev_rules_cover_exactly_the_bundled_usb_ids():
    rules = (folders.bundled("devices") / "70-solo-dice.rules").read_text()
    ids = re.findall(r'idVendor}=="(\w+)", ATTRS{idProduct}=="(\w+)"', rules)
    assert set(map(":".join, ids)) == {usb for known in all_profiles()[0] for usb in known.usb}
