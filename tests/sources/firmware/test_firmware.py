"""The real sketch in simavr and the real script in MicroPython, each on a pseudo-terminal."""

import json
import signal
import subprocess
from contextlib import closing, contextmanager

import pytest
import serial

from solo.analysis.fairness import judge
from solo.dice.notation import Dice
from solo.sources.choice import DiceChoice, open_device
from tests.sources.rig import running, until
from tests.support.terminal import PATIENCE, solo

# A pin that goes low for a moment whenever a file appears.
WITH_BUTTON = """
import os, sys, time
sys.path.insert(0, {folder!r})
import main
class Pin:
    def value(self):
        try:
            os.remove({press!r})
        except OSError:
            return 1
        return 0
main.serve(main.Button(Pin()))
"""


@pytest.fixture(params=["uno", "mega", "MicroPython"])
def board(request, cable, tmp_path):
    """Starts the firmware on the cable, and gives a function that presses its button."""
    press = tmp_path / "press"
    arduino = request.param != "MicroPython"

    def command(button):
        if arduino:
            return request.getfixturevalue("arduino")(request.param, button)
        interpreter, script = request.getfixturevalue("micropython")
        program = WITH_BUTTON.format(folder=str(script.parent), press=str(press))
        return [interpreter, "-c", program] if button else [interpreter, script]

    @contextmanager
    def start(button=False):
        with running(command(button), stdin=cable.device_end, stdout=cable.device_end) as process:
            yield (lambda: process.send_signal(signal.SIGUSR1)) if arduino else press.touch

    start.name = "Arduino" if arduino else "MicroPython"
    return start


def rolled(cable, dice, times=1):
    result = solo("roll", dice, "--dice", cable.port, "--times", times, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def replies(port, lines):
    """What the firmware says to these lines, greetings aside."""
    port.write(lines + b"ROLL 0 0 0\n")
    said = []
    while not (line := port.readline().decode().strip()).startswith("ERROR 0 "):
        assert line, "the firmware fell silent"
        said += [] if line.startswith("SOLO 1 ") else [line]
    return said


def test_solo_roll_names_the_board_and_takes_any_die(board, cable):
    with board():
        assert solo("roll", "d7", "--dice", cable.port).stdout.endswith(f"[device {board.name}]\n")
        assert set(rolled(cable, "d3", 60)) == {1, 2, 3}
        assert 800_000 < max(rolled(cable, "d1000000", 100)) <= 1_000_000


def test_a_thousand_faces_show_no_gross_bias(board, cable):
    with serial.Serial(cable.port, timeout=PATIENCE) as port, board():
        port.write(b"ROLL 1 1000 7\n")
        line = next(line for line in port if line.startswith(b"ROLLED"))
    found = judge([int(face) for face in line.split()[2:]], 7)
    assert found.throws == 1000
    assert min(found.faces.p, found.steps.p) > 1e-7


def test_a_restart_does_not_repeat_the_rolls(board, cable):
    runs = []
    for _ in range(2):
        with board():
            runs.append(rolled(cable, "d1000000", 3))
    assert runs[0] != runs[1]


def test_bad_requests_get_an_error_and_unknown_lines_nothing(board, cable):
    # The port is opened first, since opening it could cut the greeting short.
    with serial.Serial(cable.port, timeout=PATIENCE) as port, board():
        for request in (b"0 6", b"1001 6", b"1 0", b"1 1000001", b"1 -6", b"1 4294967302", b"1"):
            assert replies(port, b"ROLL 5 %s\n" % request) == [
                "ERROR 5 count or sides out of range"
            ]
        assert replies(port, b"\n\xff\xfe\nAT+CGMI\r\nROLL\nROLL x 1 6\nCANCEL\n") == []
        assert replies(port, b"ROLL 6 1 6" + b" " * 300 + b"0\n") == []
        assert replies(port, b"ROLL 2147483647 2 1\r\n") == ["ROLLED 2147483647 1 1"]


def test_with_a_button_a_roll_waits_for_a_press(board, cable):
    dice = Dice(2, 6)
    with board(button=True) as press, closing(open_device(DiceChoice(cable.port), min)) as device:
        until(lambda: device.throw(dice) or device.by_hand)
        assert device.by_hand
        assert device.throw(dice) is None
        press()
        assert len(until(lambda: device.throw(dice)).faces) == 2


def test_the_sketch_draws_on_the_noise_at_its_pin(arduino, tmp_path):
    # From a file, the request arrives on the same clock cycle every time: only the noise differs.
    (tmp_path / "request").write_text("ROLL 1 4 1000000\n")

    def answer(noise):
        with (tmp_path / "request").open() as request:
            return subprocess.check_output(arduino(noise=noise), stdin=request, timeout=PATIENCE)

    assert b"ROLLED 1 " in answer(1)
    assert answer(1) == answer(1) != answer(2)


def test_the_script_throws_away_the_values_that_would_favour_low_faces(micropython):
    interpreter, script = micropython
    program = f"""
import sys
sys.path.insert(0, {str(script.parent)!r})
import main
values = [16777215, 16000000, 15999999]
class Noise:
    def urandom(self, size):
        return values.pop(0).to_bytes(size, "big")
main.os = Noise()
print(main.roll_die(1000000))
"""
    assert subprocess.check_output([interpreter, "-c", program]) == b"1000000\n"
