"""The plain keyboard, whose reading is done by a thread."""

import os
import sys
import threading
from contextlib import contextmanager
from itertools import count

from solo.ui import keyboard
from tests.support.terminal import PATIENCE


@contextmanager
def ctrl_c_after(lines):
    """Interrupts the keyboard's own code once it has run so many lines."""
    run = count()

    def trace(frame, event, _argument):
        if frame.f_code.co_filename != keyboard.__file__:
            return None
        if event == "line" and next(run) == lines:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)


def is_interrupted(plain, lines):
    """Makes a read that ends at once, and says whether it was long enough to meet the Ctrl-C."""
    plain.wake()
    try:
        with ctrl_c_after(lines):
            plain.read("> ", wakeable=True)
    except KeyboardInterrupt:
        plain.sleep(0)
        return True
    return False


def next_line(plain):
    """None if no line comes."""
    giving_up = threading.Timer(PATIENCE, plain.wake)
    giving_up.start()
    line = plain.read("> ", wakeable=True)
    giving_up.cancel()
    return line


def test_a_line_is_still_read_wherever_ctrl_c_fell_in_the_read_before(monkeypatch):
    for lines in count():
        near, far = os.pipe()
        with os.fdopen(near) as stdin, os.fdopen(far, "w") as typing:
            monkeypatch.setattr(sys, "stdin", stdin)
            plain = keyboard.PlainKeyboard()
            interrupted = is_interrupted(plain, lines)
            print("walk", file=typing, flush=True)
            assert next_line(plain) == "walk\n", f"deaf after a Ctrl-C at line {lines}"
        if not interrupted:
            break
    assert lines > 0
