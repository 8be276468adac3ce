"""Compiles the commands that choose among bodies: `@if`, `@once`, `@roll` and checks."""

import re

from solo.errors import Refusal
from solo.model.grades import Grade
from solo.script import nodes
from solo.script.compile import checks, lines, ranges
from solo.script.compile.blocks import body, branches, branches_by_word
from solo.script.compile.context import Context
from solo.script.nodes import Node
from solo.script.syntax.statements import FLATTENED, Statement

_SECRET = re.compile(r"(.*),\s*secret", re.IGNORECASE)


def condition(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    arms = [(head, body(context, head, statement.place, after))]
    arms += branches(context, statement, after)
    otherwise = arms.pop()[1] if arms[-1][0].word == "else" else after
    tests = tuple([(context.expression(row.text, row.where), node) for row, node in arms])
    return nodes.If(head.where, tests, otherwise)


def once(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    lines.no_argument(head)
    return nodes.Once(head.where, after, place, body(context, head, place, after))


def roll(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    secret = _SECRET.fullmatch(head.text)
    rolled = context.expression(secret[1] if secret else head.text, head.where, rolled=True)
    arms = branches(context, statement, after)
    if not arms:
        raise Refusal(f"@roll needs @on lines directly after it. {FLATTENED}", "empty-branch")
    has_else = arms[-1][0].word == "else"
    otherwise = arms.pop()[1] if has_else else after
    rows = []
    for row, node in arms:
        try:
            rows.append(nodes.RollRow(row.where, *ranges.read_range(row.text), node))
        except Refusal as refusal:
            context.report.refused(row.where, refusal)
    gaps = ranges.gaps(rolled, [(row.low, row.high) for row in rows])
    return nodes.Roll(head.where, rolled, bool(secret), tuple(rows), otherwise, has_else, gaps)


def check(context: Context, statement: Statement, after: Node) -> Node:
    head, written = statement.head, branches_by_word(context, statement, after)
    success, failure = written.get("success", after), written.get("failure", after)
    bodies = {grade: written.get(grade, success if grade.passed else failure) for grade in Grade}
    read = checks.compile_check(context, head.word, head.text, head.where, statement.place)
    return nodes.Check(head.where, head.word, read, bodies)
