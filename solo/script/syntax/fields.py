"""Reads `key: value` rows: those of a definition, and those of a fight."""

import re

from solo.rulebook.definitions import Block
from solo.script.syntax.scanner import Row

FIELD = re.compile(r"([^\W\d][\w -]{0,30}):(.*)")


def add_field(block: Block, row: Row, otherwise: str) -> None:
    """Add a row to a block, or report with `otherwise` that it is no `key: value` line."""
    if row.kind == "prose" and (field := FIELD.fullmatch(row.text)):
        block.add(field[1].strip(), field[2].strip(), row.where)
    else:
        block.report.error(row.where, "syntax", otherwise)
