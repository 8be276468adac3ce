"""Continuous health tests on a stream of random bytes. They catch gross faults only.

The first two are the repetition count and adaptive proportion tests of NIST SP 800-90B, with
cut-offs for 7 bits of entropy a byte and a false alarm once in 2**40.
"""

import re

from solo.sources.source import SourceError

WINDOW = 512
RUN = 7
PROPORTION = 26

_STUCK = re.compile(rb"(.)\1{%d}" % (RUN - 1), re.DOTALL)


class Unhealthy(SourceError):
    def __init__(self, finding: str) -> None:
        super().__init__(
            f"The device failed a health test: {finding}. Its numbers are not being used. "
            "Unplug it and plug it in again, and check that --profile is right for it."
        )


class HealthTests:
    def __init__(self) -> None:
        self._held = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The whole windows that have now passed. Raises `Unhealthy` on any failure."""
        self._held += data
        if _STUCK.search(self._held):
            raise Unhealthy(f"it sent the same byte {RUN} times in a row")
        passed = []
        # A window waits for a few bytes more, in case it ends on the start of a stuck run.
        while len(self._held) >= WINDOW + RUN - 1:
            window, self._held = self._held[:WINDOW], self._held[WINDOW:]
            if window.isascii():
                raise Unhealthy("it is sending text, not random bytes")
            if window.count(window[0]) >= PROPORTION:
                raise Unhealthy("one byte comes up far too often")
            passed.append(window)
        return passed
