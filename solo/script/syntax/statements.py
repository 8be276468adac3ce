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
_CHOICE_MARK = re.compile(r"@(?<!\S@)(\w+)")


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
    menus: list[Statement] = []
    seen: dict[str, int] = {}
    for row in rows:
        kind = row.kind
        if kind == "choice" or (row.word and grammar.get(row.word, UNKNOWN).may_jump):
            _move_jump_to_body(row, report)
        if found and found[-1].rows[0].kind == kind and _continues(found[-1], row, grammar):
            statement = found[-1]
            if kind == "prose":
                row.in_a_sentence = not statement.rows[-1].text.endswith(_SENTENCE_ENDS)
            statement.rows.append(row)
        else:
            statement = Statement([row], [], "", _last_command(found, grammar) if row.word else "")
            found.append(statement)
            if kind == "choice":
                menus.append(statement)
        if kind == "command" and statement.places:
            statement.places.append(places.inside(statement.places[0], _name(row)))
        elif kind in ("command", "choice"):
            name = _name(row)
            count = seen[name] = seen.get(name, 0) + 1
            statement.places.append(places.inside(parent, places.counted(name, count)))
    for number, menu in enumerate(menus, 1):
        name = places.menu_name(number, len(menus), places.name_of(menu.place))
        menu.menu_place = places.inside(parent, name)
    return found


def _last_command(found: list[Statement], grammar: Grammar) -> str:
    if not found:
        return ""
    word = found[-1].rows[0].word
    form = grammar.get(word, UNKNOWN)
    if form.branches:
        return word
    return found[-1].follows if form.may_jump else ""


def _name(row: Row) -> str:
    if row.word:
        return places.command_name(row.word, row.text)
    return places.choice_name(choice_parts(row)[0])


def choice_parts(row: Row) -> list[str]:
    """A choice's text, then the word and the argument of each `@` mark on it."""
    return _CHOICE_MARK.split(row.text) if "@" in row.text else [row.text]


def _continues(statement: Statement, row: Row, grammar: Grammar) -> bool:
    """Whether a row belongs with a statement of its own kind."""
    head, last = statement.rows[0], statement.rows[-1]
    if row.kind == "command":
        return row.word in grammar.get(head.word, UNKNOWN).branches and last.word != "else"
    if row.kind == "prose":
        # A quotation starts a paragraph, and a line of ">" alone ends one.
        starts_quote = row.text[0] == ">" and head.text[0] != ">"
        return not (row.after_blank or starts_quote or last.text == ">")
    return row.kind == "choice"


def _move_jump_to_body(row: Row, report: Report) -> None:
    """Turn `- Run -> Bridge` into a choice whose body is the jump."""
    parts = ARROW.split(row.text)
    if len(parts) == 1:
        return
    if len(parts) > 2 or '"' in parts[1]:
        parts = _round_the_jump(row.text)
    if not parts:
        return
    before, after = parts
    if row.body:
        message = "This has both a jump and a body. Make the jump the body's last line."
        report.error(row.where, "syntax", message)
    if before.endswith("-"):
        report.error(row.where, "syntax", 'A jump\'s arrow has one dash: "->".')
    row.text = before.rstrip()
    row.body.append(Row("jump", row.where, after.strip(), "", False, []))


def _round_the_jump(text: str) -> list[str]:
    """What stands before and after the last arrow that is outside quotes, if any is."""
    # Looking at only the last few keeps a long line cheap.
    for arrow in list(ARROW.finditer(text))[:-10:-1]:
        before, after = text[: arrow.start()], text[arrow.end() :]
        if not (before.count('"') % 2 and after.count('"') % 2):
            return [before, after]
    return []
