"""Fills two gaps in wine, which Windows does not have. It is installed as `sitecustomize`."""

import ctypes
import sys
import types

import serial.win32

_TIMED_OUT = 1460
_ABORTED = 995

# pyserial's lister needs CM_MapCrToWin32Err, which wine 8 lacks.
lister = types.ModuleType("serial.tools.list_ports_windows")
lister.comports = lambda include_links=False: []
sys.modules[lister.__name__] = lister


def last_error():
    """On Windows, a read that times out simply has no bytes. Wine calls that an error."""
    error = ctypes.GetLastError()
    return _ABORTED if error == _TIMED_OUT else error


serial.win32.GetLastError = last_error
