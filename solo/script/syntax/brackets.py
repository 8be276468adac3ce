"""Splitting a command's line around its brackets."""

import re

_MARK = re.compile(r'"[^"]*"|“[^“”]*”|[(){},/-]')


def split_outside(text: str, separator: str = ",") -> list[str]:
    """The parts between the commas, slashes or dashes that are outside brackets and quotes."""
    parts, start, depth = [], 0, 0
    for mark in _MARK.finditer(text):
        if mark[0] in "({":
            depth += 1
        elif mark[0] in ")}":
            depth -= 1
        elif mark[0] == separator and not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]


def outermost(text: str) -> list[tuple[int, int]]:
    """Where each pair of brackets that is in no other starts and ends."""
    found, start, depth = [], 0, 0
    for mark in _MARK.finditer(text):
        if mark[0] == "(":
            start = start if depth else mark.start()
            depth += 1
        elif mark[0] == ")" and depth:
            depth -= 1
            if not depth:
                found.append((start, mark.end()))
    return found
