"""Cutting a device's bytes into lines, so that no part of a line passes for a whole one."""

import re
from collections.abc import Iterator

LONGEST = 16_384
"""Room for the largest roll: 1,000 faces of seven digits."""
STALL = 2.0
"""The longest pause after a digit, in seconds. What follows a longer one may be another number."""

_LINE_END = re.compile(rb"[\r\n]")


class LineBuffer:
    def __init__(self) -> None:
        self._line = b""
        self._spoiled = False
        self._last_heard = 0.0

    def drop_unfinished(self) -> None:
        """Drop the line that has begun, if one has, together with what is still to come of it."""
        if self._line:
            self.skip_to_line_end()

    def skip_to_line_end(self) -> None:
        self._line, self._spoiled = b"", True

    def feed(self, data: bytes, now: float) -> Iterator[str]:
        """The lines that these bytes complete, trimmed, and without the empty ones."""
        if not data:
            return
        if self._line[-1:].isdigit() and now - self._last_heard > STALL:
            self.skip_to_line_end()
        self._last_heard = now
        *endings, rest = _LINE_END.split(data)
        for ending in endings:
            self._extend(ending)
            text = self._line.decode(errors="replace").strip(" \t")
            self._line, self._spoiled = b"", False
            if text:
                yield text
        self._extend(rest)

    def _extend(self, part: bytes) -> None:
        if len(self._line) + len(part) > LONGEST:
            self.skip_to_line_end()
        if not self._spoiled:
            self._line += part
