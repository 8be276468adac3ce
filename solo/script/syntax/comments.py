"""Takes the comments out of a script."""

import re

from solo.errors import Report, Where

WAS_COMMENT = "\0"
"""Stands where a comment did. No script can hold it: it is a control code."""

# Looking behind only after the mark lets the search skip along to it, which is far quicker.
_COMMENT = re.compile(r"<!--(?<!\\<!--)")
_GUARD = re.compile(r"<!--\s*prettier-ignore-(start|end)\s*-->")


def check_guard(file: str, text: str, report: Report) -> None:
    """Warn of a comment that is meant to keep a formatter off, and would not."""
    marks = list(_GUARD.finditer(text)) if report.thorough else []
    if marks and marks[-1][1] == "start":
        where = Where(file, text.count("\n", 0, marks[-1].start()) + 1, marks[-1][0])
        message = 'This does nothing by itself. End the file with "<!-- prettier-ignore-end -->".'
        report.warning(where, "formatter", message)


def without_comments(file: str, text: str, report: Report) -> str:
    """Every line keeps its number. One that held only a comment is marked, as it is not blank."""
    kept, position = [], 0
    while opening := _COMMENT.search(text, position):
        start, end = opening.start(), text.find("-->", opening.end())
        kept.append(text[position:start])
        if end < 0:
            where = Where(file, text.count("\n", 0, start) + 1, text[start:].partition("\n")[0])
            report.error(where, "syntax", 'This comment is never closed with "-->".')
            return "".join(kept)
        lines = text.count("\n", start, end)
        # What follows a comment of several lines keeps the indentation of its opening.
        before = kept[-1].rpartition("\n")[2]
        indent = before[: len(before) - len(before.lstrip())] if lines else ""
        kept.append(f"{WAS_COMMENT}\n" * lines + indent + WAS_COMMENT)
        position = end + 3
    return "".join(kept) + text[position:]
