"""Reads `key: value` rows: those of a definition, and a fight's terms."""

import re

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.script.compile.checks import clauses
from solo.script.compile.context import Context
from solo.script.expressions import Expression
from solo.script.syntax.scanner import Row
from solo.text.names import key

FIELD = re.compile(r"([^\W\d][\w -]{0,30}):(.*)")


def add_field(block: Block, row: Row, otherwise: str) -> None:
    """Add a row to a block, or report with `otherwise` that it is no `key: value` line."""
    if row.kind == "prose" and (field := FIELD.fullmatch(row.text)):
        block.add(field[1].strip(), field[2].strip(), row.where)
    else:
        block.report.error(row.where, "syntax", otherwise)


def flee_after(text: str) -> int | None:
    """Read a fight's `flee:` as the round after which flight is allowed, if it ever is."""
    if after := re.fullmatch(r"after round (\S+)", key(text)):
        return values.whole(after[1], 0)
    if key(text) not in ("yes", "always", "no", "never"):
        raise Refusal('Write "flee: after round 2", "flee: always" or "flee: never".')
    return 0 if key(text) in ("yes", "always") else None


def modifiers(context: Context, block: Block) -> tuple[tuple[Term, Expression | None], ...]:
    """Read a fight's `modifier:`, each with its condition."""

    def read(text: str) -> tuple[tuple[Term, Expression | None], ...]:
        found = []
        for words, condition in clauses(context, text, block.fields["modifier"].where):
            if (term := values.modifier(words)) is None:
                raise Refusal('Write a sign, a number and a reason: "-2 knee-deep water".')
            found.append((term, condition))
        return tuple(found)

    return block.read("modifier", read, ())
