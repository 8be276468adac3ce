"""Compiles what is shown to the player: paragraphs, quotations, tables and fenced blocks."""

import re
from collections.abc import Iterator

from solo.script import nodes
from solo.script.compile.context import Context
from solo.script.nodes import Node
from solo.script.syntax.holes import open_braces
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import Statement
from solo.script.templates import Template
from solo.tables.cells import cells, is_rule
from solo.text.joining import joined
from solo.text.lines import NEXT_CELL, NEXT_ROW

_LINE_BREAK = re.compile(r"\s*(?:(?<!\\)<br\s*/?>\s*|(?<!\\)\\$)", re.IGNORECASE)
_PICTURE = r"(?<!\\)!\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)"


def say(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    if head.kind == "break":
        return nodes.Say(head.where, after, "break", Template(""))
    if head.kind == "block":
        return nodes.Say(head.where, after, "verbatim", Template(head.text))
    if len(statement.rows) == 1:
        return _paragraph(context, statement.rows, after)
    first, *others = _parts(statement.rows)
    for rows in reversed(others):
        after = _part(context, rows, after)
        context.nodes.append(after)
    return _part(context, first, after)


def as_shown(text: str) -> str:
    """A line with its breaks made, and with each picture as its words."""
    if "![" in text:
        text = re.sub(_PICTURE, r"\1", text).strip()
    if "\\" not in text and "<" not in text:
        return text
    # A backslash shows that a figure opens no list, as it does for any mark.
    if text.startswith("\\") and text[1:2].isdigit():
        text = text[1:]
    return _LINE_BREAK.sub("\n", text)


def _parts(rows: list[Row]) -> list[list[Row]]:
    """Split neighbouring lines of prose where a table starts or ends."""
    parts: list[list[Row]] = [[]]
    for row in rows:
        part = parts[-1]
        if _is_table(part):
            if "|" not in row.text:
                parts.append([])
        elif len(part) > 1 and is_rule(row.text):
            parts.append([part.pop()])
        parts[-1].append(row)
    return parts


def _is_table(rows: list[Row]) -> bool:
    return len(rows) > 1 and "|" in rows[0].text and is_rule(rows[1].text)


def _part(context: Context, rows: list[Row], after: Node) -> Node:
    return _table(context, rows, after) if _is_table(rows) else _paragraph(context, rows, after)


def _paragraph(context: Context, rows: list[Row], after: Node) -> Node:
    head = rows[0]
    context.prose += rows
    quoted = head.text[0] == ">"
    texts = [as_shown(row.text.removeprefix(">").lstrip() if quoted else row.text) for row in rows]
    text = joined(texts)
    if "{" in text:
        parts = list(_templates(context, rows, texts))
        holes = tuple([hole for part in parts for hole in part.holes])
        words = Template(joined([part.text for part in parts]).strip(), holes)
    else:
        words = Template(text.strip())
    if context.report.thorough and _is_verse(rows):
        message = 'Two spaces do not end a line here. To keep these lines apart, end each in "\\".'
        context.report.warning(head.where, "joined-lines", message)
    return nodes.Say(head.where, after, "quote" if quoted else "prose", words)


def _templates(context: Context, rows: list[Row], texts: list[str]) -> Iterator[Template]:
    """One for each line, or for several if a pair of braces is wrapped across them."""
    held: list[str] = []
    depth, where = 0, rows[0].where
    for row, text in zip(rows, texts, strict=True):
        where = where if held else row.where
        held.append(text)
        depth = open_braces(text, depth)
        if not depth or row is rows[-1]:
            yield context.template(joined(held), where, rolls="tables")
            held = []


def _table(context: Context, rows: list[Row], after: Node) -> Node:
    lines = []
    for row in (rows[0], *rows[2:]):
        texts = [" ".join(as_shown(cell).split()) for cell in cells(row.text)]
        lines.append(context.template(NEXT_CELL.join(texts), row.where, rolls="tables"))
    text = NEXT_ROW.join(line.text for line in lines)
    words = Template(text, tuple([hole for line in lines for hole in line.holes]))
    return nodes.Say(rows[0].where, after, "table", words)


def _is_verse(rows: list[Row]) -> bool:
    return len(rows) > 1 and all(row.ends_in_spaces for row in rows[:-1])
