"""Compiles the commands that choose among bodies: `@if`, `@once` and checks."""

from solo.model.grades import Grade
from solo.rulebook.common import MAGIC
from solo.script import nodes
from solo.script.compile import checks, common, lines
from solo.script.compile.blocks import body, branches, branches_by_word
from solo.script.compile.context import Context
from solo.script.nodes import Node
from solo.script.syntax.statements import Statement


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


def check(context: Context, statement: Statement, after: Node) -> Node:
    head, written = statement.head, branches_by_word(context, statement, after)
    success, failure = written.get("success", after), written.get("failure", after)
    bodies = {grade: written.get(grade, success if grade.passed else failure) for grade in Grade}
    read = checks.compile_check(context, head.word, head.text, head.where, statement.place)
    needs_magic = head.word == "cast" or common.approach_of(head.text.replace(",", " ")) == MAGIC
    return nodes.Check(head.where, needs_magic, read, bodies)
