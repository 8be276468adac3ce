"""A scene in outline: what a save keeps of it, to know its lines again after an edit."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from solo.errors import Report
from solo.script.syntax.forms import Grammar
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import Statement, choice_parts, statements
from solo.text.names import key

_MOST_WORDS = 200
"""The characters kept of a line or a paragraph."""


class Piece(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A statement, a branch or a choice."""

    kind: str
    """A command's word with its `@`, or else "menu", "choice", "prose", "jump" or "break"."""
    words: str
    place: str = ""
    body: "tuple[Piece, ...]" = ()
    """A menu holds its choices. A command holds its own body, and then its branches."""


Outline = tuple[Piece, ...]


def outline(rows: list[Row], parent: str, grammar: Grammar) -> Outline:
    """The outline of some sibling rows."""
    found = statements(rows, parent, grammar, Report())
    return tuple(_piece(statement, grammar) for statement in found)


def every_piece(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        yield from every_piece(piece.body)


def _piece(statement: Statement, grammar: Grammar) -> Piece:
    kind = statement.head.kind
    if kind not in ("choice", "command"):
        return Piece(kind, _words(" ".join(row.text for row in statement.rows)))
    rows = zip(statement.rows, statement.places, strict=True)
    first, *others = [_row_piece(row, place, grammar) for row, place in rows]
    if kind == "choice":
        return Piece("menu", "", statement.menu_place, (first, *others))
    return Piece(first.kind, first.words, first.place, (*first.body, *others))


def _row_piece(row: Row, place: str, grammar: Grammar) -> Piece:
    body = outline(row.body, place, grammar)
    if row.kind == "choice":
        return Piece("choice", _words(choice_parts(row)[0]), place, body)
    return Piece(f"@{row.word}", _words(row.text), place, body)


def _words(text: str) -> str:
    return key(text[:_MOST_WORDS])
