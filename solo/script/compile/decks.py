"""Compiles `@card` and `@draw`."""

from solo.errors import Refusal
from solo.rulebook import values
from solo.script import nodes
from solo.script.compile.blocks import branches_by_word
from solo.script.compile.context import Context
from solo.script.compile.lines import CHOICE_ONLY
from solo.script.nodes import Card, Node
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import ARROW, Statement, choice_parts
from solo.text.emphasis import unmarked
from solo.text.names import did_you_mean, key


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
        if row.body:
            message = "@card takes no body, so the lines under it should not be indented."
            context.report.error(row.body[0].where, "indentation", message)
        text, *marks = choice_parts(row)
        card = _card(context, scene, row, marks)
        try:
            for name in _deck_names(text, row):
                context.decks.setdefault(key(name), []).append(card)
        except Refusal as refusal:
            context.report.refused(row.where, refusal)


def _card(context: Context, scene: str, row: Row, marks: list[str]) -> Card:
    condition, flags = None, set()
    for word, argument in zip(marks[::2], marks[1::2], strict=True):
        if word.lower() == "if" and condition is None:
            condition = context.expression(argument, row.where)
        elif word.lower() in ("once", "first") and not argument.strip():
            flags.add(word.lower())
        else:
            hint = did_you_mean(word, {"if", "once", "first"} - {word.lower()})
            message = f"A card takes one @if, a bare @once and @first, not @{word} like this.{hint}"
            context.report.error(row.where, "unknown-command", message)
    return Card(row.where, scene, condition, "once" in flags, "first" in flags)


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
    if ARROW.search(text):
        raise Refusal(f"@{row.word} cannot end in a jump. Put it on the next line.", "syntax")
    if not (names := values.entries(text)):
        raise Refusal(f"@{row.word} needs the name of a deck.", "syntax")
    return [unmarked(name) for name in names]
