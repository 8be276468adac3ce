"""The device source through pyserial, on real pseudo-terminals and a local socket."""

import errno
import hashlib
import random
import socket
import termios
import threading
import time
from contextlib import ExitStack, closing

import pytest
import serial

from solo.dice.notation import Dice, Throw
from solo.sources.choice import DiceChoice, open_device
from solo.sources.serial import link, nudges, solo_reader
from solo.sources.source import SourceError
from tests.sources.rig import news, until
from tests.support.terminal import PATIENCE

D6, TWO_D6 = Dice(1, 6), Dice(2, 6)


@pytest.fixture
def attach(cable):
    with ExitStack() as held:

        def attach(profile=None, sides=None, port=cable.port):
            choice = DiceChoice(port, profile, sides)
            return held.enter_context(closing(open_device(choice, pytest.fail)))

        yield attach


def test_a_roll_is_asked_for_and_answered(cable, attach):
    device, dice = attach(), Dice(4, 6, 1)
    assert device.throw(dice) is None
    cable.expect("HELLO")
    cable.send("booting...\r\nSOLO 1 Old Bones\r\n")
    roll_id, count, sides = cable.expect("ROLL")
    assert (count, sides) == ("4", "6")
    cable.send(f"ROLLED {roll_id} 6 2 6 3\r\n")
    assert news(device, dice) == Throw(15, (6, 2, 6, 3), "device Old Bones")
    assert not device.by_hand
    assert termios.tcgetattr(cable.host_end)[4] == termios.B115200


def test_wait_wakes_the_game_and_makes_the_device_one_by_hand(cable, attach):
    device, woken = attach(), threading.Event()
    device.watch(woken.set)
    device.throw(D6)
    cable.send(f"WAIT {cable.greet()}\n")
    assert woken.wait(PATIENCE)
    assert device.by_hand
    assert device.throw(D6) is None


def test_the_answer_to_a_cancelled_roll_serves_no_other(cable, attach):
    device = attach()
    device.throw(D6)
    first = cable.greet()
    device.cancel()
    assert cable.expect("CANCEL") == [first]
    device.throw(D6)
    cable.send(f"ROLLED {first} 1\nROLLED {cable.expect('ROLL')[0]} 5\n")
    assert news(device, D6).faces == (5,)


def test_closing_cancels_the_open_roll_and_frees_the_port(cable, attach):
    device = attach()
    device.throw(D6)
    roll_id = cable.greet()
    with pytest.raises(SourceError, match="another program is using it"):
        attach()
    device.close()
    assert cable.expect("CANCEL") == [roll_id]
    attach()


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        # As pyserial words them on Windows, where the system's own words may be in any language.
        ("could not open port 'COM5': PermissionError(13, 'Zugriff verweigert', None, 5)", "using"),
        ("could not open port 'COM5': FileNotFoundError(2, \"n'existe\", None, 2)", "no such port"),
        ("Original message: OSError(22, 'The parameter is incorrect.', None, 87)", "baud rate"),
        ("could not open port 'COM5': OSError(22, 'It timed out.', None, 121)", ": It timed out.$"),
    ],
)
def test_what_windows_says_of_a_port_is_put_plainly(attach, monkeypatch, said, reason):
    def refuse(_port):
        raise serial.SerialException(said)

    monkeypatch.setattr(serial.Serial, "open", refuse)
    with pytest.raises(SourceError, match=reason) as failure:
        attach()
    assert "Error" not in str(failure.value)


def test_a_port_that_a_serial_monitor_has_locked_is_said_to_be_in_use(attach, monkeypatch):
    def refuse(_port):  # TIOCEXCL itself would not stop a test that runs as root.
        raise serial.SerialException(errno.EBUSY, "could not open port")

    monkeypatch.setattr(serial.Serial, "open", refuse)
    monkeypatch.setattr(link, "_BUSY_FOR", 0)
    with pytest.raises(SourceError, match="another program is using it, such as a serial monitor"):
        attach()


def test_each_unplugging_is_told_once_and_the_roll_stays_open(cable, attach):
    device = attach()
    device.throw(TWO_D6)
    for _ in range(2):
        cable.send(f"ROLLED {cable.greet()} 1 1")
        cable.unplug()
        assert "disconnected" in str(news(device, TWO_D6))
        assert device.throw(TWO_D6) is None
        cable.plug_in()
    cable.send(f"ROLLED {cable.greet()} 3 4\n")
    assert news(device, TWO_D6).faces == (3, 4)


def test_every_new_roll_hears_that_the_device_is_still_gone(cable, attach):
    device = attach()
    cable.unplug()
    for _ in range(2):
        assert "disconnected" in str(news(device, D6))
        device.cancel()


def test_a_silent_device_fails_and_is_picked_up_when_it_speaks(cable, attach, monkeypatch):
    monkeypatch.setattr(solo_reader, "HELLO_WITHIN", 0.1)
    monkeypatch.setattr(nudges, "GRACE", 0)
    device = attach()
    assert "does not answer" in str(news(device, D6))
    monkeypatch.undo()
    cable.send(f"ROLLED {cable.greet()} 2\n")
    assert news(device, D6).faces == (2,)


def test_a_stuck_generator_is_refused_until_it_recovers(cable, attach):
    device, healthy = attach("truerng"), random.Random(1)
    with cable.streaming(lambda: bytes(64)):
        assert "health test" in str(news(device, D6))
    with cable.streaming(lambda: healthy.randbytes(256)):
        assert news(device, D6).source == "device TrueRNG"


def test_bytes_in_hand_do_not_hide_an_unplugged_generator(cable, attach):
    device, healthy = attach("bytes"), random.Random(1)
    with cable.streaming(lambda: healthy.randbytes(256)):
        assert isinstance(news(device, D6), Throw)
    cable.unplug()
    assert "disconnected" in str(news(device, D6))


def test_a_onerng_is_stopped_emptied_started_and_stopped_again(cable, attach):
    device = attach("onerng")
    device.throw(D6)
    assert [cable.expect(word) for word in ("cmdo", "cmdw", "cmd0", "cmdO")] == [[]] * 4
    device.close()
    assert cable.expect("cmdo") == []


def test_what_a_onerng_sent_before_it_stopped_decides_no_roll_however_late(cable, attach):
    stale, fresh = random.Random(1).randbytes(3000), random.Random(2).randbytes(600)
    device, dice = attach("onerng"), Dice(32, 256)
    cable.send(stale)
    time.sleep(0.5)  # The player reads the first scene.
    device.throw(dice)
    cable.expect("cmdO")
    cable.send(fresh)
    assert [face - 1 for face in news(device, dice).faces] == [*hashlib.sha256(fresh[:64]).digest()]


def test_a_truerng_pro_is_knocked_into_its_normal_mode(cable, attach, monkeypatch):
    speeds, really_open = [], link._open

    def spy(name, baud):
        port = really_open(name, baud)
        speeds.append(termios.tcgetattr(cable.host_end)[4])
        return port

    monkeypatch.setattr(link, "_open", spy)
    attach("truerng-pro")
    assert speeds == [termios.B110, termios.B300, termios.B110, termios.B300, termios.B9600]


def test_what_a_die_printed_before_the_roll_is_dropped(cable, attach, own_profiles):
    (own_profiles / "mine.toml").write_text('read = "lines"\nsides = 20\ntrigger = "roll\\n"')
    device, dice = attach("mine"), Dice(1, 20)
    device.throw(dice)
    cable.expect("roll")
    cable.send("Dice: 9\nDice: 3\nDice: 1")
    assert news(device, dice).faces == (9,)
    device.throw(dice)
    cable.expect("roll")
    cable.send("7\nDice: 12\n")
    assert news(device, dice).faces == (12,)


def test_a_die_that_prints_needs_its_size(attach):
    with pytest.raises(SourceError, match="--sides"):
        attach("lines")
    assert attach("lines", 6).by_hand


def test_a_pyserial_url(attach):
    with socket.create_server(("127.0.0.1", 0)) as server:
        device = attach(port=f"socket://127.0.0.1:{server.getsockname()[1]}")
        device.throw(D6)
        with server.accept()[0] as connection, connection.makefile("rb") as lines:
            assert lines.readline() == b"HELLO\n"
            connection.sendall(b"SOLO 1 far\n")
            roll_id = next(line for line in lines if line.startswith(b"ROLL")).split()[1]
            connection.sendall(b"ROLLED %s 4\n" % roll_id)
            assert news(device, D6).faces == (4,)


def test_a_fault_on_the_devices_thread_reaches_the_caller(attach, monkeypatch):
    monkeypatch.setattr(solo_reader.SoloReader, "ask", lambda *_: 1 / 0)
    device = attach()
    with pytest.raises(ZeroDivisionError):
        until(lambda: device.throw(D6))
