"""Finds the fenced blocks of a file, whose lines are shown as written and are never script."""

import re
from collections.abc import Sequence

from msgspec import Struct

from solo.errors import Report, Where

_FENCE = re.compile(r"([ \t]*)(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))(.*)")
_SCRIPT = re.compile(r"\s*(?:@(?:end|set|if|call|check|fight)\b|(?:- .*)?-> \w)")


class Fenced(Struct, frozen=True):
    text: str
    end: int
    """The index of the closing line."""


def fenced_blocks(file: str, lines: Sequence[str], start: int, report: Report) -> dict[int, Fenced]:
    """Each block by the index of its opening line."""
    fences = [
        (index, fence)
        for index in range(start, len(lines))
        if (fence := _FENCE.fullmatch(lines[index]))
    ]
    found: dict[int, Fenced] = {}
    unclosed: set[str] = set()
    after = 0
    for at, (index, opening) in enumerate(fences):
        indent, marks, _ = opening.groups()
        if index < after:
            continue
        where = Where(file, index + 1, lines[index].strip())
        end = None if marks in unclosed else _closing(marks, fences, at + 1)
        if end is None:
            unclosed.add(marks)
            if marks[0] == "`":
                message = f"This is shown as prose, because no later line of {marks} closes it."
                report.warning(where, "misread", message)
            continue
        inside = [line.expandtabs(4).rstrip() for line in lines[index + 1 : end]]
        code = next((n for n, line in enumerate(inside, index + 2) if _SCRIPT.match(line)), None)
        # Lines of tildes also serve to divide prose, and then have space or script between them.
        if marks[0] == "~" and (code or not (inside and inside[0] and inside[-1])):
            continue
        if code:
            message = f"This block runs to line {end + 1}, so line {code} is shown, and is not run."
            report.warning(where, "shown-code", message)
        found[index] = Fenced(_unindented(inside, len(indent.expandtabs(4))), end)
        after = end + 1
    return found


def _closing(marks: str, fences: Sequence[tuple[int, re.Match[str]]], start: int) -> int | None:
    for at in range(start, len(fences)):
        index, fence = fences[at]
        if fence[2].startswith(marks) and not fence[3].strip():
            return index
    return None


def _unindented(lines: Sequence[str], margin: int) -> str:
    return "\n".join(line[:margin].lstrip() + line[margin:] for line in lines)
