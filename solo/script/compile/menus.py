"""Compiles the menus that come round again: `@repeat` and `@shop`."""

import re
from itertools import groupby

from solo.errors import Refusal
from solo.rulebook import values
from solo.script import nodes
from solo.script.compile import lines, numbers
from solo.script.compile.blocks import block
from solo.script.compile.context import Context
from solo.script.expression import Number
from solo.script.nodes import Node, Ware
from solo.script.syntax.brackets import split_outside
from solo.script.syntax.expressions import NAME
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import FLATTENED, Statement
from solo.text.emphasis import unmarked
from solo.text.figures import in_ascii
from solo.text.names import key

_WARE = re.compile(r"(.+?)\s*[:：]\s*([-–—/(\d].*)")
_EXAMPLE = 'Write an item and its price, like "rope: 5", or "lantern: 12/6" to buy it back too.'


def repeat(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    outer, context.after_repeat = context.after_repeat, after
    first = block(context, head.body, place, nodes.Again(head.where, place), way_out=after)
    context.after_repeat = outer
    lines.no_argument(head)
    menus = [
        next(run) for kind, run in groupby(head.body, lambda row: row.kind) if kind == "choice"
    ]
    if not menus:
        raise Refusal(f"@repeat needs indented choices. {FLATTENED}", "empty-branch")
    if len(menus) > 1:
        advice = "If the line above it is what a choice does, indent that further."
        message = f"A @repeat has one menu, and this choice starts another. {advice}"
        context.report.error(menus[1].where, "syntax", message)
    node = context.places[place] = nodes.Repeat(head.where, first)
    return node


def shop(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    written = head.text.replace("\\_", "_")
    if not re.fullmatch(NAME, written):
        raise Refusal("@shop needs the variable that it is paid in: `@shop coins`.", "syntax")
    if not head.body:
        raise Refusal(f"@shop needs indented wares. {FLATTENED}", "empty-branch")
    money = lines.variable(context, written, head)
    context.mention("read", written, head.where)
    wares: dict[tuple[str, int], Ware] = {}
    for row in head.body:
        try:
            ware = _ware(context, row)
            if wares.setdefault((key(ware.item), ware.count), ware) is not ware:
                raise Refusal(f'This shop already has "{ware.item}".', "duplicate-name")
        except Refusal as refusal:
            context.report.refused(row.where, refusal)
    read, assign = context.vocabulary.reader(money), context.vocabulary.writer(money)
    node = nodes.Shop(head.where, after, place, money, read, assign, tuple(wares.values()))
    context.places[place] = node
    return node


def _ware(context: Context, row: Row) -> Ware:
    parts = _WARE.fullmatch(row.text)
    if not parts or row.kind not in ("prose", "choice") or row.body:
        raise Refusal(_EXAMPLE, "syntax")
    if lines.CHOICE_ONLY.search(row.text):
        raise Refusal("A ware takes no @ marks. For a rare thing, write a choice.", "syntax")
    item, count = values.with_count(" ".join(unmarked(parts[1]).split()))
    if "," in item:
        raise Refusal("Give each item its own line.", "syntax")
    texts = split_outside(in_ascii(parts[2]), "/")
    price, resale, *_ = *[_price(context, text, row) for text in texts], None
    if len(texts) > 2 or (price is None and resale is None):
        raise Refusal(_EXAMPLE, "syntax")
    if isinstance(price, int) and isinstance(resale, int) and resale > price:
        advice = "The first price is what the hero pays."
        message = f"The shop pays more for this than it asks, so money has no end. {advice}"
        context.report.warning(row.where, "misread", message)
    context.mention("item" if price is None else "given", item, row.where)
    return Ware(row.where, item, count, price, resale)


def _price(context: Context, text: str, row: Row) -> Number | None:
    return None if text.strip() in ("", "-") else numbers.read(context, text, row.where, 0)
