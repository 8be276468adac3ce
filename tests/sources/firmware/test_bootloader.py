"""A Mega 2560 from the moment that opening its port resets it, with Arduino's own bootloader.

The reader runs on the board's clock, so the load on this computer changes nothing.
"""

import subprocess
from pathlib import Path

import pytest

from solo.dice.notation import Dice, Throw
from solo.sources.serial.line_reader import LineReader
from solo.sources.serial.profile import Profile
from solo.sources.serial.reader import Problem
from solo.sources.serial.solo_reader import SoloReader
from tests.sources.rig import running

STEP_MS = 50


def first_news(command, reader, deaf_until=0.0):
    """The first throw or problem, and the second at which it came."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with running([*command, "stepped"], **pipes) as board:
        reader.ask(Dice(1, 6), 0)
        heard = b""
        for ms in range(0, 12_000, STEP_MS):
            now, sent = ms / 1000, b""
            for act in reader.hear(heard.replace(b"\0", b""), now):
                if isinstance(act, Throw | Problem):
                    return act, now
                if isinstance(act, bytes) and now >= deaf_until:
                    sent += act
            board.stdin.write(sent.ljust(STEP_MS, b"\0"))
            heard = b""
            while heard.count(0) < STEP_MS:
                more = board.stdout.read(4096)
                assert more, "the board has crashed"
                heard += more
    pytest.fail("the reader neither rolled nor complained")


def test_a_mega_that_hears_the_first_hello_is_let_out_of_its_bootloader(arduino):
    news, at = first_news(arduino("mega"), SoloReader(1))
    assert isinstance(news, Throw), news
    assert at > 5, "the bootloader should have held it for a while"


def test_a_mega_that_is_still_in_reset_at_the_first_hello_is_left_to_start(arduino):
    news, at = first_news(arduino("mega"), SoloReader(1), deaf_until=0.065)
    assert isinstance(news, Throw), news
    assert at < 1.5


def test_a_trigger_does_not_hold_a_mega_in_its_bootloader(arduino):
    command = arduino("mega", sketch=Path(__file__).with_name("printing_die.ino"))
    news, _ = first_news(command, LineReader(Profile("die", "Die", "lines", sides=6, trigger="r")))
    assert news == Throw(4, (4,), "device d6")
