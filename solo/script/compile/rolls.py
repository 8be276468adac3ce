"""Compiles `@roll`, and the totals on its `@on` lines."""

import re
from collections.abc import Sequence

from solo.errors import Refusal
from solo.script import nodes
from solo.script.compile import numbers
from solo.script.compile.blocks import branches
from solo.script.compile.context import Context
from solo.script.expression import Expression, Number
from solo.script.nodes import Node
from solo.script.syntax.brackets import split_outside
from solo.script.syntax.expressions import Chain, Constant, Thrown
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import FLATTENED, Statement
from solo.tables import ranges
from solo.tables.ranges import Range
from solo.text.emphasis import unmarked
from solo.text.figures import in_ascii
from solo.text.names import key

_PURPOSE = re.compile(r"for\s+(.+)", re.IGNORECASE)
_ONLY_WORDS = re.compile(r"[^\W\d][^-+*/%()]*")
_DICE = re.compile(r"d\s*[0-9]", re.IGNORECASE)
_EXAMPLES = "Write this like `@on 6`, `@on 2-5`, `@on 11+` or `@on 6, 8`."


def roll(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    arms = branches(context, statement, after)
    text, purpose, secret = _parts(head.text)
    name = unmarked(text)
    table = context.tables.get(key(name))
    if table or (not arms and _names_a_table(context, name)):
        context.mention("table", name, head.where)
        if table is None:
            return nodes.Broken(head.where)
    rolled = table.roll if table else context.expression(text, head.where, rolled=True)
    if not (arms or table):
        raise Refusal(f"@roll needs @on lines directly after it. {FLATTENED}", "empty-branch")
    has_else = bool(arms) and arms[-1][0].word == "else"
    otherwise = arms.pop()[1] if has_else else after
    rows = []
    for row, node in arms:
        try:
            rows += [nodes.RollRow(row.where, *ends, node) for ends in _ends(context, row)]
        except Refusal as refusal:
            context.report.refused(row.where, refusal)
    possible, fixed = totals(rolled), fixed_ranges(rows)
    # A table's row is a result in itself, so its totals need no @on.
    gaps = tuple(ranges.gaps(possible, fixed)) if possible and fixed and not table else None
    of_table = key(name) if table else None
    return nodes.Roll(
        head.where, rolled, of_table, purpose, secret, tuple(rows), otherwise, has_else, gaps
    )


def totals(roll: Expression) -> Sequence[int] | None:
    """What a roll can come to, if it is dice and at most a constant."""
    match roll.tree:
        case Thrown(dice):
            return dice.totals
        case Chain(Thrown(dice), (("+" | "-" as sign, Constant(int(number))),)):
            return ranges.shifted(dice.totals, number if sign == "+" else -number)
        case _:
            return None


def fixed_ranges(rows: Sequence[nodes.RollRow]) -> list[Range]:
    """The totals of each row, unless any has to be worked out."""
    found = []
    for row in rows:
        if not (isinstance(row.low, int) and isinstance(row.high, int)):
            return []
        found.append(Range(row.low, row.high))
    return found


def _parts(line: str) -> tuple[str, str, bool]:
    """What is rolled, what for, and whether out of sight."""
    text, *options = [part.strip() for part in split_outside(line)]
    secret = any(key(option) == "secret" for option in options)
    others = ", ".join(option for option in options if key(option) != "secret")
    purpose = _PURPOSE.fullmatch(others)
    if (others and not purpose) or not all(options):
        message = 'After its comma, a @roll takes "secret", or words like "for the weather".'
        raise Refusal(message, "unknown-option")
    return text, purpose[1] if purpose else "", secret


def _names_a_table(context: Context, text: str) -> bool:
    is_words = _ONLY_WORDS.fullmatch(text) is not None and not _DICE.match(text)
    return is_words and not context.is_variable(key(text))


def _ends(context: Context, row: Row) -> list[tuple[Number, Number]]:
    found: list[tuple[Number, Number]] = []
    for part in split_outside(in_ascii(row.text)):
        if "(" in part:
            found.append(_computed_ends(context, part.strip(), row))
            continue
        if (read := ranges.read_ranges(part)) is None:
            raise Refusal(_EXAMPLES, "syntax")
        low, high = read[0].low, read[0].high
        if low > high:
            raise Refusal(f"Write the lower number first: `@on {high}-{low}`.", "syntax")
        found.append((low, high))
    return found


def _computed_ends(context: Context, text: str, row: Row) -> tuple[Number, Number]:
    if text.endswith("+"):
        return numbers.read(context, text[:-1], row.where), ranges.ENDLESS
    ends = [numbers.read(context, end, row.where) for end in split_outside(text, "-")]
    if len(ends) > 2:
        raise Refusal(_EXAMPLES, "syntax")
    return ends[0], ends[-1]
