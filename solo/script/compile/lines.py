"""Compiles the commands that are one line, with no body and no branches."""

import re
from typing import cast, get_args

from solo.errors import Refusal
from solo.model.events import Ending, EndingKind
from solo.model.world import FightResult
from solo.rulebook import values
from solo.script import nodes, places
from solo.script.cast import ALL, kind_of
from solo.script.compile import common, numbers
from solo.script.compile.context import Context
from solo.script.nodes import Node
from solo.script.operators import SUMS
from solo.script.syntax.expressions import KEYWORDS, NAME, parse_expression
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import ARROW, Statement
from solo.text.names import key

CHOICE_ONLY = re.compile(r"\s@(?:if|needs|once|free)\b", re.IGNORECASE)
_SET = re.compile(rf"({NAME})\s*([+-]?)=(?!=)(.*)")
_ASK = re.compile(rf"({NAME})\s*:\s*(.+)")
_DIE = re.compile("d[0-9]+")
_SECRET = re.compile(r",\s*secret$", re.IGNORECASE)
_STRAY_WORD = re.compile(rf"(?![dD][0-9 ]){NAME} (?![-+*/%=<>!(])")


def _parts(pattern: re.Pattern[str], row: Row, example: str) -> re.Match[str]:
    # A Markdown tool escapes the underscores of a variable's name.
    name, space, rest = row.text.partition(" ")
    if parts := pattern.fullmatch(name.replace("\\_", "_") + space + rest):
        return parts
    raise Refusal(f"Write this like `@{row.word} {example}`.", "syntax")


def _argument(row: Row, what: str) -> str:
    if not row.text:
        raise Refusal(f"@{row.word} needs {what}.", "syntax")
    if row.word not in ("chapter", "note"):
        no_jump(row, row.text)
    if CHOICE_ONLY.search(row.text):
        marks = "@if, @needs, @once or @free"
        raise Refusal(f"Only a choice can end in {marks}. Put this line under it.", "syntax")
    return " ".join(row.text.split())


def no_argument(row: Row) -> None:
    if row.text:
        raise Refusal(f'Nothing may follow @{row.word} here, but "{row.text[:40]}" does.', "syntax")


def no_jump(row: Row, text: str) -> None:
    if ARROW.search(text):
        raise Refusal(f"@{row.word} cannot end in a jump. Put it on the next line.", "syntax")


def no_body(context: Context, row: Row) -> None:
    if row.body:
        message = f"@{row.word} takes no body, so the lines under it should not be indented."
        context.report.error(row.body[0].where, "indentation", message)


def variable(context: Context, name: str, row: Row) -> str:
    if key(name) in KEYWORDS or _DIE.fullmatch(key(name)):
        raise Refusal(f'"{name}" means something else, so it cannot name a variable.', "syntax")
    return context.mention("set", name, row.where)


def assign(context: Context, statement: Statement, after: Node) -> Node:
    row, vocabulary = statement.head, context.vocabulary
    name, sign, value = _parts(_SET, row, "gold += 2d6").groups()
    name = variable(context, name, row)
    read, write = vocabulary.reader(name), vocabulary.writer(name)
    in_sight = _SECRET.sub("", value)
    expression = context.expression(in_sight, row.where, rolled=True)
    secret = in_sight != value
    return nodes.Set(row.where, after, name, read, write, SUMS.get(sign), expression, secret)


def ask(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    name, words = _parts(_ASK, row, "word: What has no mouth?").groups()
    name = variable(context, name, row)
    write, question = context.vocabulary.writer(name), context.template(words, row.where)
    node = nodes.Ask(row.where, after, statement.place, name, write, question)
    context.places[node.place] = node
    return node


def transfer(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    text, gives = _argument(row, "an item"), row.word == "give"
    if key(text) == "all":
        return nodes.Confiscate(row.where, after, gives)
    item, count = numbers.split_count(text)
    name = context.template(item, row.where, rolls="tables")
    if "," in name.text:
        raise Refusal(f"@{row.word} takes one item. Give each its own line.", "syntax")
    if not name.holes:
        context.mention("given" if gives else "item", item, row.where)
    amount = context.expression(count, row.where, rolled=True)
    varying = name if name.holes else None
    return nodes.Transfer(row.where, after, item, amount, 1 if gives else -1, varying)


def clue(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    words = context.template(_argument(row, "the words of a clue"), row.where, rolls="tables")
    return nodes.Clue(row.where, after, words)


def call(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    scene = context.scene(_argument(row, "a scene's name"), row.where)
    node = context.places[statement.place] = nodes.Call(row.where, after, statement.place, scene)
    return node


def advance(_context: Context, statement: Statement, after: Node) -> Node:
    no_argument(statement.head)
    return nodes.Advance(statement.head.where, after)


def come_back(_context: Context, statement: Statement, _after: Node) -> Node:
    no_argument(statement.head)
    return nodes.Return(statement.head.where, written=True)


def join(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    name = _argument(row, "an ally's name")
    who = context.vocabulary.cast.find(name) or context.character(name)
    if row.word == "join":
        if who == ALL:
            raise Refusal("@join takes one ally. Give each its own line.", "syntax")
        context.mention("joined", kind_of(who), row.where)
    return nodes.Join(row.where, after, who, row.word == "leave")


def chapter(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    return nodes.Chapter(row.where, after, context.template(_argument(row, "a title"), row.where))


def end(context: Context, statement: Statement, _after: Node) -> Node:
    word, _, title = _argument(statement.head, "a kind and a title").partition(":")
    kind = values.one_of(word, get_args(EndingKind), "kind of ending", "syntax")
    if not title.strip():
        raise Refusal("An ending needs a title: `@end win: Home at last`.", "syntax")
    ending = Ending(cast(EndingKind, kind), " ".join(title.split()))
    where = statement.head.where
    return nodes.End(where, ending, context.template(ending.title, where) if "{" in title else None)


def _steers(context: Context, statement: Statement) -> None:
    if not context.in_fight:
        context.mention("steers", places.scene_of(statement.place), statement.head.where)


def enter(context: Context, statement: Statement, after: Node) -> Node:
    _steers(context, statement)
    return nodes.Enter(statement.head.where, after, numbers.foes(context, statement.head))


def stop(context: Context, statement: Statement, _after: Node) -> Node:
    if not statement.head.text:
        if context.after_repeat is None:
            advice = 'To end a fight, write "@stop win", "@stop lose" or "@stop flee".'
            message = f"A bare @stop ends a @repeat, and must be among its own lines. {advice}"
            raise Refusal(message, "syntax" if context.in_fight else "misplaced-branch")
        return nodes.Break(statement.head.where, context.after_repeat)
    _steers(context, statement)
    result = values.one_of(statement.head.text, get_args(FightResult), "end of a fight", "syntax")
    return nodes.Stop(statement.head.where, cast(FightResult, result))


def system_command(context: Context, statement: Statement, after: Node) -> Node:
    """Read `@name [CHARACTER] [WORD] [AMOUNT]` by the form that the rule system gives."""
    row = statement.head
    command, words = context.rules.commands[row.word], row.text.split()
    who, word = None, ""
    if command.named:
        who, words = _named_first(context, words)
    if words and key(words[0]) in command.words:
        word = key(words.pop(0))
    amount = " ".join(words)
    if command.effect != "other" and command.amount != "none":
        amount = common.amount(context, amount)
    if amount and command.amount == "none":
        raise Refusal(f'"{amount[:40]}" means nothing after @{row.word}.', "syntax")
    if not amount and command.amount == "required":
        raise Refusal(f"@{row.word} needs an amount, like 2 or 1d6.", "syntax")
    if command.named and _STRAY_WORD.match(amount):
        stray = " ".join(words[:-1])
        names = [*[who.name for who in context.cast.values()], *command.words]
        hint = context.hints.offer(stray, names)
        raise Refusal(f'There is nobody called "{stray}".{hint}', "unknown-foe")
    expression = context.expression(amount or "1", row.where, rolled=True)
    return nodes.SystemCommand(row.where, after, row.word, command, who, word, expression)


def _named_first(context: Context, words: list[str]) -> tuple[str | None, list[str]]:
    """Whom a line opens by naming, if anybody, and the words that are left.

    What can be an amount is one: `Wolf 2` is 2 to a wolf, and `Wolf 2 3` is 3 to the second.
    """
    find = context.vocabulary.cast.find
    for length in range(min(len(words), 12), 0, -1):
        name, rest = " ".join(words[:length]), words[length:]
        if key(name) in context.cast:
            return key(name), rest
        if (who := find(name)) is None:
            continue
        if not _is_expression(words[length - 1 :]):
            return who, rest
        if who == ALL and "all" not in context.variables():
            return who, rest
    return None, words


def _is_expression(words: list[str]) -> bool:
    try:
        parse_expression(" ".join(words))
    except Refusal:
        return False
    return True
