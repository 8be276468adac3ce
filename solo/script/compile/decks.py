"""Compiles `@card` and `@draw`."""

from solo.errors import Refusal
from solo.rulebook import values
from solo.script import nodes
from solo.script.compile.blocks import branches_by_word
from solo.script.compile.context import Context
from solo.script.compile.lines import CHOICE_ONLY, no_body, no_jump
from solo.script.compile.marks import Allowed, read_marks
from solo.script.nodes import Card, Node
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import Statement, choice_parts
from solo.text.emphasis import unmarked
from solo.text.names import key

_MARKS = Allowed(("if",), ("once", "first"), "A card takes one @if, a bare @once and @first")


def card_rows(rows: list[Row]) -> list[Row]:
    """The `@card` lines that open a scene."""
    found = []
    for row in rows:
        if row.word == "card":
            found.append(row)
        elif row.word != "was":
            break
    return found


def read_cards(context: Context, scene: str, rows: list[Row]) -> None:
    for row in card_rows(rows):
        no_body(context, row)
        text, *parts = choice_parts(row)
        marks = read_marks(context, parts, _MARKS, row.where)
        condition = context.expression(marks["if"], row.where) if "if" in marks else None
        card = Card(row.where, scene, condition, "once" in marks, "first" in marks)
        try:
            for name in _deck_names(text, row):
                context.decks.setdefault(key(name), []).append(card)
        except Refusal as refusal:
            context.report.refused(row.where, refusal)


def draw(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    otherwise = branches_by_word(context, statement, after).get("else", after)
    if CHOICE_ONLY.search(head.text):
        raise Refusal("@draw takes only the names of decks. Put it under an @if.", "syntax")
    names = _deck_names(head.text, head)
    cards: list[Card] = []
    for name in names:
        if key(name) not in context.decks:
            hint = context.hints.offer(name, context.decks)
            hint = hint or f' Open a scene with "@card {name}" to put it in one.'
            raise Refusal(f'There is no deck called "{name}".{hint}', "unknown-deck")
        cards += context.decks[key(name)]
    node = nodes.Draw(head.where, after, place, tuple(names), tuple(cards), otherwise)
    context.places[place] = node
    return node


def _deck_names(text: str, row: Row) -> list[str]:
    no_jump(row, text)
    if not (names := values.entries(text)):
        raise Refusal(f"@{row.word} needs the name of a deck.", "syntax")
    return [unmarked(name) for name in names]
