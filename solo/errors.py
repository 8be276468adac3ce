"""What can go wrong, in words meant for the player or the author."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct


class SoloError(Exception):
    """A failure that is no fault of the program. Its message names the cause."""


class Refusal(SoloError):
    """Some text was not understood or not allowed, and nothing has changed.

    The code names the diagnostic to report when the text came from a script.
    """

    def __init__(self, message: str, code: str = "bad-value") -> None:
        super().__init__(message)
        self.code = code


class Where(Struct, frozen=True, order=True, gc=False):
    """A line of a script."""

    file: str
    line: int
    text: str


Severity = Literal["error", "warning"]


class Diagnostic(Struct, frozen=True, order=True):
    where: Where
    severity: Severity
    code: str
    message: str

    def __str__(self) -> str:
        where, text = self.where, self.where.text.strip()
        shown = f"\n    {text[:200]}{'...' if len(text) > 200 else ''}" if text else ""
        return f"{where.file}:{where.line}: {self.severity}: {self.message} [{self.code}]{shown}"


class ScriptError(SoloError):
    """An adventure cannot be played, or cannot go on."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__("\n".join(map(str, self.diagnostics)))


class Report:
    """Gathers diagnostics, so that one pass over a script finds them all."""

    MOST_ERRORS = 200

    def __init__(self, *, thorough: bool = False) -> None:
        self.thorough = thorough
        """Whether warnings that are slow to find are wanted. Play would only throw them away."""
        self._found: set[Diagnostic] = set()
        self.errors = 0

    def error(self, where: Where, code: str, message: str) -> None:
        """Record an error. A file with too many to read is given up on, with `ScriptError`."""
        self._found.add(Diagnostic(where, "error", code, message))
        self.errors += 1
        if self.errors > self.MOST_ERRORS:
            stop = Diagnostic(where, "error", "limit", "Stopped here: there are too many errors.")
            raise ScriptError([*self.diagnostics(), stop])

    def refused(self, where: Where, refusal: Refusal) -> None:
        self.error(where, refusal.code, str(refusal))

    def warning(self, where: Where, code: str, message: str) -> None:
        self._found.add(Diagnostic(where, "warning", code, message))

    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found)
