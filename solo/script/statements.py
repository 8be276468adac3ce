"""Gathers sibling rows into statements, and gives each row its place."""

import re
from zlib import crc32

from solo.core.errors import Report
from solo.core.text import key
from solo.script.context import Context, Statement
from solo.script.nodes import COUNT, STEP
from solo.script.scanner import Row

_GRADES = ("critical", "success", "failure", "fumble")
_BRANCHES = {
    "if": ("elif", "else"),
    "roll": ("on", "else"),
    "challenge": ("success", "failure"),
    "fight": ("win", "lose", "flee"),
}
BRANCH_WORDS = frozenset(_GRADES).union(*_BRANCHES.values())
FLATTENED = "If a Markdown formatter has been over this file, it may have removed the indentation."

_MAY_JUMP = BRANCH_WORDS | {"if", "once", "round", "when", "use"}
ARROW = re.compile(r"->(?<!\\->)|→(?<!\\→)")
_CHOICE_MARK = re.compile(r"(?:^|(?<=\s))@(\w+)")


def statements(rows: list[Row], parent: str, context: Context) -> list[Statement]:
    found: list[Statement] = []
    seen: dict[str, int] = {}
    for row in rows:
        if row.kind == "choice" or row.word in _MAY_JUMP:
            _move_jump_to_body(row, context.report)
        if found and _continues(found[-1], row, context):
            statement = found[-1]
        else:
            statement = Statement([], [])
            found.append(statement)
        statement.rows.append(row)
        if row.kind == "command" and statement.places:
            statement.places.append(f"{statement.place}{STEP}{_name(f'@{row.word} {row.text}')}")
        elif row.kind in ("command", "choice"):
            name = f"@{row.word} {row.text}" if row.word else f"- {choice_parts(row)[0]}"
            name = _name(name)
            seen[name] = count = seen.get(name, 0) + 1
            statement.places.append(f"{parent}{STEP}{name}{f'{COUNT}{count}' if count > 1 else ''}")
    return found


def _name(line: str) -> str:
    """A line's part in a place. Every place under it repeats that, so a long one is shortened."""
    name = key(line)
    return name if len(name) <= 250 else f"{name[:240]} {crc32(name.encode()):x}"


def choice_parts(row: Row) -> list[str]:
    """A choice's text, then the word and the argument of each `@` mark on it."""
    return _CHOICE_MARK.split(row.text) if "@" in row.text else [row.text]


def _continues(statement: Statement, row: Row, context: Context) -> bool:
    head, last = statement.head, statement.rows[-1]
    if head.kind == "command":
        words = _GRADES if head.word in context.rules.checks else _BRANCHES.get(head.word, ())
        return row.word in words and last.word != "else"
    if head.kind == row.kind == "prose":
        # A quotation starts a paragraph, and a line of ">" alone ends one.
        starts_quote = row.text[0] == ">" and head.text[0] != ">"
        return not (row.after_blank or starts_quote or last.text == ">")
    return head.kind == row.kind == "choice"


def _move_jump_to_body(row: Row, report: Report) -> None:
    """Turn `- Run -> Bridge` into a choice whose body is the jump."""
    # An arrow inside quotes is no jump. Looking at only the last few keeps a long line cheap.
    for arrow in list(ARROW.finditer(row.text))[:-10:-1]:
        before, after = row.text[: arrow.start()], row.text[arrow.end() :]
        if before.count('"') % 2 and after.count('"') % 2:
            continue
        if row.body:
            message = "This has both a jump and a body. Make the jump the body's last line."
            report.error(row.where, "syntax", message)
        if before.endswith("-"):
            report.error(row.where, "syntax", 'A jump\'s arrow has one dash: "->".')
        row.text = before.rstrip()
        row.body.append(Row("jump", row.where, after.strip(), "", False, []))
        return
