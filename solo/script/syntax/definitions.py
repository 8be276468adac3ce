"""Reads the lines under the heading of a hero, a foe, an item or a spell."""

import re

from msgspec import Struct

from solo.rulebook.definitions import Block
from solo.script.syntax import fields
from solo.script.syntax.scanner import Row
from solo.script.templates import Template
from solo.text.names import key

HABITS = ("move", "on", "each")
"""The commands that a foe's definition may hold."""


class RawDefinition(Struct):
    """A hero, foe, item or spell as it is written."""

    block: Block
    description: str
    use: Row | None
    habits: list[Row] = []


def read_definition(block: Block, rows: list[Row]) -> RawDefinition:
    raw = RawDefinition(block, "", None)
    description: list[str] = []
    in_fields = opens_with_fields(rows)
    for row in rows:
        in_fields &= row is rows[0] or not row.after_blank
        if row.word == "use" and block.kind == "item" and raw.use is None:
            raw.use = row
        elif row.word in HABITS and block.kind == "foe":
            raw.habits.append(row)
            in_fields = False
        elif in_fields:
            needs = 'This is no "key: value" line. A blank line goes before a description.'
            fields.add_field(block, row, needs)
        elif row.kind == "prose":
            if row.text[0].islower() and row.after_blank and fields.FIELD.fullmatch(row.text):
                message = "This is read as description, because a blank line comes before it."
                block.report.warning(row.where, "stray-key", message)
            description += ["\n" if row.after_blank else " ", row.text]
        elif row.kind == "block":
            description += ["\n", re.sub(r"[*_\\]", r"\\\g<0>", row.text)]
        elif row.kind != "break":
            message = f'This is inside the {block.kind} "{block.name}". Start a scene with "##".'
            block.report.error(row.where, "syntax", message)
    raw.description = Template("".join(description[1:])).outline
    return raw


def opens_with_fields(rows: list[Row]) -> bool:
    if not (rows and rows[0].kind == "prose" and (field := fields.FIELD.fullmatch(rows[0].text))):
        return False
    # Formatters put a blank line under a heading, so that alone does not start the description.
    is_sentence = field[1][0].isupper() and (field[1].count(" ") > 1 or field[0][-1] in ".!?")
    return not (rows[0].after_blank and is_sentence)


def laid_over(raw: RawDefinition, under: RawDefinition) -> RawDefinition:
    """A definition, with whatever it does not say taken from another of the same thing."""
    inherited = [] if "habits" in raw.block.fields else under.habits
    raw.block.lay_over(under.block)
    habits = {_habit_name(row): row for row in inherited}
    own = {_habit_name(row) for row in raw.habits}
    kept = [row for name, row in habits.items() if name not in own]
    description = raw.description or under.description
    return RawDefinition(raw.block, description, raw.use or under.use, kept + raw.habits)


def _habit_name(row: Row) -> tuple[str, str]:
    return row.word, re.split("[,:]| every | @if ", key(row.text))[0]
