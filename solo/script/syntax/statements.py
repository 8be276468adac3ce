"""Gathers sibling rows into statements, and gives each row its place."""

import re

from msgspec import Struct

from solo.errors import Report
from solo.script import places
from solo.script.syntax.forms import UNKNOWN, Grammar
from solo.script.syntax.scanner import Row

_SENTENCE_ENDS = tuple('.!?:…"”»。！？*')
FLATTENED = "If a Markdown formatter has been over this file, it may have removed the indentation."

ARROW = re.compile(r"->(?<!\\->)|-\\>(?<!\\-\\>)|→(?<!\\→)")
_CHOICE_MARK = re.compile(r"(?:^|(?<=\s))@(\w+)")


class Statement(Struct):
    """A row with the rows that belong with it: a paragraph, a menu, or a command's branches."""

    rows: list[Row]
    places: list[str]
    """That of each row, unless they are prose or a jump."""
    menu_place: str = ""
    follows: str = ""
    """The word of the command before it, leaving out any branches that are astray."""

    @property
    def head(self) -> Row:
        return self.rows[0]

    @property
    def place(self) -> str:
        return self.places[0]


def statements(rows: list[Row], parent: str, grammar: Grammar, report: Report) -> list[Statement]:
    if len(rows) == 1 and rows[0].kind == "jump":
        # Most bodies are only this, which has no place and no neighbour.
        return [Statement(rows, [])]
    found: list[Statement] = []
    seen: dict[str, int] = {}
    for row in rows:
        if row.kind == "choice" or grammar.get(row.word, UNKNOWN).may_jump:
            _move_jump_to_body(row, report)
        if found and _continues(found[-1], row, grammar):
            statement = found[-1]
            row.in_a_sentence = not statement.rows[-1].text.endswith(_SENTENCE_ENDS)
        else:
            statement = Statement([], [], follows=_last_command(found, grammar) if row.word else "")
            found.append(statement)
        statement.rows.append(row)
        if row.kind == "command" and statement.places:
            statement.places.append(places.inside(statement.place, _name(row)))
        elif row.kind in ("command", "choice"):
            name = _name(row)
            seen[name] = seen.get(name, 0) + 1
            statement.places.append(places.inside(parent, places.counted(name, seen[name])))
    menus = [statement for statement in found if statement.rows[0].kind == "choice"]
    for number, menu in enumerate(menus, 1):
        name = places.menu_name(number, len(menus), places.name_of(menu.place))
        menu.menu_place = places.inside(parent, name)
    return found


def _last_command(found: list[Statement], grammar: Grammar) -> str:
    if not found:
        return ""
    last = found[-1]
    form = grammar.get(last.head.word, UNKNOWN)
    if form.branches:
        return last.head.word
    return last.follows if form.may_jump else ""


def _name(row: Row) -> str:
    if row.word:
        return places.command_name(row.word, row.text)
    return places.choice_name(choice_parts(row)[0])


def choice_parts(row: Row) -> list[str]:
    """A choice's text, then the word and the argument of each `@` mark on it."""
    return _CHOICE_MARK.split(row.text) if "@" in row.text else [row.text]


def _continues(statement: Statement, row: Row, grammar: Grammar) -> bool:
    head, last = statement.head, statement.rows[-1]
    if head.kind == "command":
        return row.word in grammar.get(head.word, UNKNOWN).branches and last.word != "else"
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
