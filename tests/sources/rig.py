"""The far end of a serial port, for tests to drive."""

import os
import select
import subprocess
import threading
import time
from contextlib import contextmanager

from serial.tools.list_ports_common import ListPortInfo

from solo.sources.source import SourceError
from tests.support.terminal import PATIENCE, SOLO, require_posix


@contextmanager
def running(command, **streams):
    with subprocess.Popen(list(map(str, command)), **streams) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def emulated(*options):
    """The port of a running `solo devices emulate`, and its process."""
    require_posix()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with running([*SOLO, "devices", "emulate", *options], **pipes) as process:
        yield process.stdout.readline().strip(), process


class Cable:
    """A pseudo-terminal behind a fixed name, with the test as the device."""

    def __init__(self, link):
        self._link = link
        self.port = str(link)
        self.plug_in()

    def plug_in(self):
        require_posix()
        import tty

        self.device_end, self.host_end = os.openpty()
        tty.setraw(self.host_end)
        self._link.symlink_to(os.ttyname(self.host_end))
        self._heard = b""

    def unplug(self):
        if self._link.is_symlink():
            self._link.unlink()
            os.close(self.device_end)
            os.close(self.host_end)

    def send(self, data):
        os.write(self.device_end, data if isinstance(data, bytes) else data.encode())

    def expect(self, word):
        """The other words of the host's next line that starts with this one."""
        while True:
            while b"\n" not in self._heard:
                assert select.select([self.device_end], [], [], PATIENCE)[0], f"no {word} came"
                self._heard += os.read(self.device_end, 4096)
            line, _, self._heard = self._heard.partition(b"\n")
            first, *rest = line.decode().split()
            if first == word:
                return rest

    def greet(self):
        """Answer the host's HELLO, and give the id of the roll that it then asks for."""
        self.expect("HELLO")
        self.send("SOLO 1 Bones\n")
        return self.expect("ROLL")[0]

    @contextmanager
    def streaming(self, make):
        """Send what `make` returns, over and over."""
        stop = threading.Event()

        def stream():
            while not stop.wait(0.005):
                if select.select([], [self.device_end], [], 0)[1]:
                    self.send(make())

        os.set_blocking(self.device_end, False)
        thread = threading.Thread(target=stream)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


def usb_port(name, usb, serial_number=None, location=None):
    port = ListPortInfo(name)
    port.vid, port.pid = (int(part, 16) for part in usb.split(":"))
    port.serial_number, port.location = serial_number, location
    return port


def news(source, dice):
    """The throw or the failure that a source comes up with next. It must call `wake` for it."""
    woken = threading.Event()
    source.watch(woken.set)
    try:
        while (throw := source.throw(dice)) is None:
            assert woken.wait(PATIENCE), "the source never woke its watcher"
            woken.clear()
    except SourceError as failure:
        return failure
    return throw


def until(condition):
    give_up_at = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up_at
        time.sleep(0.01)
    return result
