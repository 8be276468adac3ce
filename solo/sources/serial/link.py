"""An open serial port. Every way that pyserial has of failing comes out as a `PortError`."""

import errno
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from solo.sources.serial.profile import Profile
from solo.sources.source import SourceError

if sys.platform == "win32":
    _FAILURES = (OSError,)
else:
    import termios

    _FAILURES = (OSError, termios.error)

# In seconds.
_TICK = 0.25
"""The longest that a read lasts, so that time-outs are noticed. Bytes end it at once."""
_NETWORK_TICK = 0.02
"""The same for ports on which `interrupt` cannot work."""
_WRITE_WITHIN = 2.0
_BUSY_FOR = 4.0

_CHUNK = 1024

_IN_USE = "another program is using it, such as a serial monitor. Close that one first."
_REASONS = {
    errno.ENOENT: "there is no such port. Plug the device in; 'solo devices' lists the ports.",
    errno.EACCES: (
        "permission is denied. On Linux, join the group dialout (uucp on Arch) and log in again, "
        "or install the rules that 'solo devices --udev' prints."
    ),
    errno.EBUSY: f"{_IN_USE} If you have only just plugged it in, wait a minute.",
    errno.EAGAIN: _IN_USE,
    errno.EISDIR: "it is a folder, not a serial port.",
    errno.ENOTTY: "it is not a serial port.",
}
_WINDOWS_REASONS = {
    1: _REASONS[errno.ENOTTY],
    2: _REASONS[errno.ENOENT],
    3: _REASONS[errno.ENOENT],
    5: _IN_USE,  # "Access is denied": a port has no permissions there, and one user at a time.
    32: _IN_USE,
    87: "it is not a serial port, or does not take this baud rate.",
}
_WINDOWS_ERROR = re.compile(r"""Error\([0-9]+, ['"](?P<words>.*)['"], None, (?P<number>[0-9]+)\)""")


class PortError(SourceError):
    """A port cannot be opened, or has been lost."""


class Link:
    """Only `interrupt` may be called from another thread."""

    def __init__(self, port: str, profile: Profile) -> None:
        self._name = port
        self._profile = profile
        self._closing = threading.Lock()
        try:
            for knock in profile.knock:
                with _open(port, knock.baud):
                    time.sleep(knock.hold)
            # Opening raises DTR, sets no parity and drains the input, as the generators need.
            self._port = _open(port, profile.baud)
        except (*_FAILURES, ValueError, KeyError) as error:
            raise PortError(f"Cannot open {port}: {_reason(error)}") from None
        try:
            self.write(profile.open.encode())
        except PortError:
            self.close()
            raise

    def waiting(self) -> int:
        """How many bytes have arrived. Like the other calls, it fails once the port is lost."""
        with self._guarded():
            return self._port.in_waiting

    def read(self) -> bytes:
        """The next bytes to arrive, or none after a short while or an `interrupt`."""
        with self._guarded():
            return self._port.read(min(self._port.in_waiting, _CHUNK) or 1)

    def write(self, data: bytes) -> None:
        if data:
            with self._guarded():
                self._port.write(data)

    def interrupt(self) -> None:
        with self._closing:
            if isinstance(self._port, serial.Serial):
                self._port.cancel_read()

    def close(self) -> None:
        """Leave the device at rest, if it is still there, and let go of the port."""
        with suppress(PortError):
            self.write(self._profile.close.encode())
        if self._profile.read == "bytes":
            with suppress(*_FAILURES):  # A pseudo-terminal has no DTR.
                self._port.dtr = False
        with self._closing, suppress(*_FAILURES):
            self._port.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES:
            raise PortError(
                f"The device on {self._name} is disconnected. Plug it in again."
            ) from None


def _open(name: str, baud: int) -> serial.Serial:
    port = serial.serial_for_url(name, baud, exclusive=True, do_not_open=True)
    port.timeout = _TICK if isinstance(port, serial.Serial) else _NETWORK_TICK
    if not name.lower().startswith("rfc2217:"):  # which refuses the setting
        port.write_timeout = _WRITE_WITHIN
    give_up_at = time.monotonic() + _BUSY_FOR
    while True:
        try:
            port.open()
        except serial.SerialException as error:
            if error.errno != errno.EBUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(_TICK)
        else:
            return port


def _reason(error: Exception) -> str:
    # On Windows, pyserial keeps the system's error only as text within its own message.
    if found := _WINDOWS_ERROR.search(str(error)):
        return _WINDOWS_REASONS.get(int(found["number"])) or f"{found['words'].rstrip('.')}."
    # Elsewhere it often keeps the system's error number only in the exception that it replaces.
    for cause in (error, error.__context__):
        if cause and cause.args and isinstance(number := cause.args[0], int):
            return _REASONS.get(number) or f"{os.strerror(number)}."
    return f"{error}."
