"""The real program with a pretend `Air`, which a test works from another process.

Run as a script, it takes the name of the test's socket and then the arguments of `solo`.
"""

import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path


class RemoteAir:
    """Has the methods of `Air`, for the one program that is started with `program`."""

    def __init__(self, *dice, asleep=(), failure=None):
        self._listener = Listener()
        self.program = [sys.executable, __file__, self._listener.address]
        self._started = threading.Thread(target=self._start, args=[dice, asleep, failure])
        self._started.daemon = True
        self._started.start()

    def _start(self, *state):
        with self._listener:
            self._line = self._listener.accept()
        self._line.send(state)

    def __getattr__(self, method):
        def call(*arguments):
            self._started.join()
            self._line.send((method, arguments))
            try:
                result = self._line.recv()
            except (EOFError, ConnectionError):  # A last throw ends the program at once.
                return None
            if isinstance(result, Exception):
                raise result
            return result

        return call


def _obey(line, air):
    with suppress(EOFError, OSError, RuntimeError):
        while True:
            method, arguments = line.recv()
            try:
                line.send(getattr(air, method)(*arguments))
            except (AssertionError, KeyError) as failure:
                line.send(failure)


def _main():
    project = str(Path(__file__).parents[3])
    sys.path[:] = [project, *[one for one in sys.path[1:] if not one.endswith("without_bleak")]]
    from solo.cli import main
    from tests.sources.pixels.air import Air

    line = Client(sys.argv.pop(1))
    dice, asleep, failure = line.recv()
    air = Air(*dice)
    air.asleep.update(asleep)
    air.fail(failure)
    air.install(setattr)
    threading.Thread(target=_obey, args=[line, air], daemon=True).start()
    main()


if __name__ == "__main__":
    _main()
