"""The lines of a Markdown table."""

import re

# A bar inside braces or in a wiki link belongs to those, and does not end the cell.
_PART = re.compile(r"\\.|\[\[[^\[\]]*\]\]|[{}|]")
_GUARDS_A_BAR = re.compile(r"[\\{]|\[\[")
_RULE = re.compile(r"[|\s]*:?[-–—]+:?(?:\s*[|+]\s*:?[-–—]+:?)*[|\s]*")


def is_rule(line: str) -> bool:
    """Whether a line is the one of dashes that stands under a table's header."""
    return "|" in line and _RULE.fullmatch(line) is not None


def cells(line: str) -> list[str]:
    """The cells of a row, in which an escaped bar has become a plain one."""
    line = line.strip()
    if not _GUARDS_A_BAR.search(line):
        return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
    has_braces = line.count("{") - line.count("\\{") == line.count("}") - line.count("\\}")
    found, start, depth = [], 0, 0
    for part in _PART.finditer(line):
        if part[0] == "{" and has_braces:
            depth += 1
        elif part[0] == "}" and depth:
            depth -= 1
        elif part[0] == "|" and not depth:
            found.append(line[start : part.start()])
            start = part.end()
    if start < len(line):
        found.append(line[start:])
    if line.startswith("|"):
        del found[0]
    return [cell.strip().replace("\\|", "|") for cell in found]
