"""Compiles rows to nodes. It works backwards, so that each node is made knowing what follows."""

import re
from collections.abc import Callable
from typing import Any, cast

from solo.errors import Refusal
from solo.model.odds import Grade
from solo.model.options import Option
from solo.model.world import FightResult
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.rulebook.rules import Rules
from solo.script import nodes, places
from solo.script.compile import checks, lines, ranges
from solo.script.compile.context import Context
from solo.script.nodes import Choice, Node, Template
from solo.script.syntax import fields
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import BRANCH_WORDS, FLATTENED, Statement, choice_parts
from solo.text.names import did_you_mean, key

_HOMES = {
    "round": "directly inside a @fight",
    "when": "directly inside a @fight",
    "use": "in an item's definition",
    "was": "at the top level of a scene",
}
_HABITS = {
    "goto": ' A jump is "-> Name".',
    "endif": " A body ends where its indentation does.",
}
"""Hints for words that authors bring from other languages."""
_THRESHOLDS = re.compile(r"(.+):\s*([^\s:]+)\s+against\s+(\S+)", re.IGNORECASE)
_SECRET = re.compile(r"(.*),\s*secret", re.IGNORECASE)


def block(context: Context, rows: list[Row], parent: str, after: Node) -> Node:
    """The first node of these sibling rows, from the last of which control goes to `after`."""
    if len(rows) == 1 and rows[0].kind == "jump":
        # Most bodies are one jump, which needs no grouping and no place. A bad one is told below.
        try:
            context.nodes.append(jump := _jump(context, rows[0]))
            return jump
        except Refusal:
            pass
    for statement in reversed(context.statements(rows, parent)):
        head = statement.head
        try:
            if head.kind == "choice":
                after = _menu(context, statement, after)
            elif head.kind == "command":
                after = _command(context, statement, after)
            elif head.kind == "jump":
                after = _jump(context, head)
            else:
                after = _say(context, statement, after)
        except Refusal as refusal:
            context.report.refused(head.where, refusal)
            # Nothing follows a broken line, so that it causes no further errors of flow.
            after = Node(head.where)
        context.nodes.append(after)
    return after


def body(context: Context, row: Row, place: str, after: Node) -> Node:
    """The body of a branch, which may not be empty."""
    if not row.body:
        message = f"@{row.word} has neither an indented body nor a jump. {FLATTENED}"
        context.report.error(row.where, "empty-branch", message)
    return block(context, row.body, place, after)


def command_words(rules: Rules[Any]) -> set[str]:
    """Every word that may follow an `@`."""
    general = {*_WITH_BODY, *lines.ONE_LINE, "roll", *BRANCH_WORDS, *_HOMES}
    return general.union(rules.checks, rules.commands)


def _jump(context: Context, row: Row) -> Node:
    if not row.text:
        raise Refusal("A jump needs the name of a scene.", "syntax")
    if "@" in row.text and lines.CHOICE_ONLY.search(row.text):
        raise Refusal("The jump comes last: `- Pay @if gold >= 5 -> Bridge`.", "syntax")
    return nodes.Jump(row.where, context.mention("scene", row.text, row.where))


def _say(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    if head.kind == "break":
        return nodes.Say(head.where, after, "break", Template(""))
    context.prose += statement.rows
    quoted = head.text[0] == ">"
    lines = [
        context.template(row.text.removeprefix(">").lstrip() if quoted else row.text, row.where)
        for row in statement.rows
    ]
    text = " ".join([line.text for line in lines]).strip()
    words = Template(text, tuple([hole for line in lines for hole in line.holes]))
    return nodes.Say(head.where, after, "quote" if quoted else "prose", words)


def _menu(context: Context, statement: Statement, after: Node) -> Node:
    choices = _choices(context, statement, after)
    place = statement.menu_place
    menu = context.places[place] = nodes.Menu(statement.head.where, after, place, choices)
    return menu


def _choices(context: Context, statement: Statement, after: Node) -> tuple[Choice, ...]:
    rows = zip(statement.rows, statement.places, strict=True)
    return tuple([_choice(context, row, place, after) for row, place in rows])


def _choice(context: Context, row: Row, place: str, after: Node) -> Choice:
    text, *marks = choice_parts(row)
    condition, once = None, False
    for word, argument in zip(marks[::2], marks[1::2], strict=True):
        if word.lower() == "if" and condition is None:
            condition = context.expression(argument, row.where)
        elif word.lower() == "once" and not argument.strip():
            once = True
        else:
            hint = did_you_mean(word, {"if", "once"} - {word.lower()})
            message = f"A choice takes one @if and a bare @once, not @{word} like this.{hint}"
            context.report.error(row.where, "unknown-command", message)
    if not text.strip():
        context.report.error(row.where, "syntax", "This choice has no text.")
    label = context.template(" ".join(text.split()), row.where)
    start = opening = block(context, row.body, place, after)
    while isinstance(opening, nodes.Say) and opening is not after:
        opening = opening.next
    test = opening if isinstance(opening, nodes.Check) and opening is not after else None
    option = Option(places.name_of(place), label.outline, place)
    choice = Choice(row.where, place, label, condition, once, start, test, option)
    context.choices[place] = choice
    return choice


def _command(context: Context, statement: Statement, after: Node) -> Node:
    row, rules = statement.head, context.rules
    word = row.word
    if word in _WITH_BODY:
        return _WITH_BODY[word](context, statement, after)
    if row.body:
        block(context, row.body, statement.place, after)
    if word in BRANCH_WORDS:
        message = f"@{word} must directly follow its command, at the same depth. {FLATTENED}"
        raise Refusal(message, "misplaced-branch")
    if word in _HOMES:
        raise Refusal(f"@{word} belongs {_HOMES[word]}. {FLATTENED}", "misplaced-branch")
    if word not in lines.ONE_LINE and word not in (known := command_words(rules)):
        hint = _HABITS.get(word) or did_you_mean(f"@{word}", [f"@{name}" for name in known])
        raise Refusal(f"There is no command @{word} under these rules.{hint}", "unknown-command")
    if row.body:
        message = f"@{word} takes no body, so the lines under it should not be indented."
        context.report.error(row.body[0].where, "indentation", message)
    if word in rules.checks:
        return _test(context, statement, after)
    if word == "roll":
        return _table(context, statement, after)
    return lines.ONE_LINE.get(word, lines.system_command)(context, statement, after)


def _branches(context: Context, statement: Statement, after: Node) -> list[tuple[Row, Node]]:
    found: list[tuple[Row, Node]] = []
    for row, place in zip(statement.rows[1:], statement.places[1:], strict=True):
        if row.word not in ("elif", "on"):
            if row.text:
                context.report.error(row.where, "syntax", f"Only a jump may follow @{row.word}.")
            if any(row.word == other.word for other, _ in found):
                context.report.error(row.where, "misplaced-branch", f"@{row.word} is here twice.")
        found.append((row, body(context, row, place, after)))
    return found


def _by_word(context: Context, statement: Statement, after: Node) -> dict[str, Node]:
    return {row.word: node for row, node in _branches(context, statement, after)}


def _if(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    arms = [(head, body(context, head, statement.place, after))]
    arms += _branches(context, statement, after)
    otherwise = arms.pop()[1] if arms[-1][0].word == "else" else after
    tests = tuple([(context.expression(row.text, row.where), node) for row, node in arms])
    return nodes.If(head.where, tests, otherwise)


def _once(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    lines.no_argument(head)
    return nodes.Once(head.where, after, place, body(context, head, place, after))


def _table(context: Context, statement: Statement, after: Node) -> Node:
    head = statement.head
    secret = _SECRET.fullmatch(head.text)
    roll = context.expression(secret[1] if secret else head.text, head.where, rolled=True)
    branches = _branches(context, statement, after)
    if not branches:
        raise Refusal(f"@roll needs @on lines directly after it. {FLATTENED}", "empty-branch")
    has_else = branches[-1][0].word == "else"
    otherwise = branches.pop()[1] if has_else else after
    rows = []
    for row, node in branches:
        try:
            rows.append(nodes.RollRow(row.where, *ranges.read_range(row.text), node))
        except Refusal as refusal:
            context.report.refused(row.where, refusal)
    gaps = ranges.gaps(roll, [(row.low, row.high) for row in rows])
    return nodes.Roll(head.where, roll, bool(secret), tuple(rows), otherwise, has_else, gaps)


def _test(context: Context, statement: Statement, after: Node) -> Node:
    head, written = statement.head, _by_word(context, statement, after)
    success, failure = written.get("success", after), written.get("failure", after)
    branches = {grade: written.get(grade, success if grade.passed else failure) for grade in Grade}
    check = checks.compile_check(context, head.word, head.text, head.where, statement.place)
    return nodes.Check(head.where, head.word, check, branches)


def _challenge(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    choices: tuple[Choice, ...] = ()
    for part in context.statements(head.body, place):
        if part.head.kind == "choice":
            choices += _choices(context, part, nodes.Resume(head.where))
        else:
            context.report.error(part.head.where, "syntax", "A challenge holds only choices.")
    written = _by_word(context, statement, after)
    if not (parts := _THRESHOLDS.fullmatch(head.text)):
        raise Refusal("Write this like `@challenge Raise the gate: 8 against 6`.", "syntax")
    if not choices:
        raise Refusal(f"A challenge needs indented choices. {FLATTENED}", "empty-branch")
    context.sides.add(6)
    title = context.template(parts[1].strip(), head.where)
    goal, limit = values.whole(parts[2], 1), values.whole(parts[3], 1)
    success, failure = written.get("success", after), written.get("failure", after)
    node = nodes.Challenge(head.where, place, title, goal, limit, choices, success, failure)
    context.places[place] = node
    return node


def _fight(context: Context, statement: Statement, after: Node) -> Node:
    head, place, report = statement.head, statement.place, context.report
    resume, keys = nodes.Resume(head.where), Block("fight", "", head.where, report)
    choices: tuple[Choice, ...] = ()
    rounds: dict[int, Node] = {}
    triggers = []
    outer, context.in_fight = context.in_fight, True
    for part in context.statements(head.body, place):
        row = part.head
        if row.kind == "choice":
            choices += _choices(context, part, resume)
        elif row.word == "when":
            condition, name = context.expression(row.text, row.where), places.name_of(part.place)
            triggers.append(nodes.Trigger(name, condition, body(context, row, part.place, resume)))
        elif row.word == "round":
            number = int(row.text) if re.fullmatch("[1-9][0-9]{0,8}", row.text) else 0
            if not number or number in rounds:
                report.error(row.where, "syntax", "Each @round needs a number of its own, from 1.")
            rounds[number] = body(context, row, part.place, resume)
        else:
            for row in part.rows:
                holds = 'A fight holds only "key: value" lines, choices, @round and @when.'
                fields.add_field(keys, row, holds)
    context.in_fight = outer
    if outer:
        report.error(head.where, "syntax", "A fight cannot start inside another. Use @enter.")
    branches = cast(dict[FightResult, Node], {"win": after, **_by_word(context, statement, after)})
    flee_after = keys.read("flee", fields.flee_after, 0)
    if "flee" in keys and flee_after is not None and "flee" not in branches:
        message = "The hero cannot flee, because this fight has no @flee branch."
        report.warning(keys.fields["flee"].where, "no-flee-branch", message)
    own = {}
    for name, read in context.rules.combat.terms.items():
        if keys.read(name, read, None) is not None:
            own[name] = key(keys.fields[name].value)
    modifiers = fields.modifiers(context, keys)
    keys.finish()
    node = context.places[place] = nodes.Fight(
        head.where,
        after,
        place,
        context.foes(head),
        own,
        modifiers,
        flee_after if "flee" in branches else None,
        choices,
        rounds,
        tuple(triggers),
        branches,
    )
    return node


_WITH_BODY: dict[str, Callable[[Context, Statement, Node], Node]] = {
    "if": _if,
    "once": _once,
    "challenge": _challenge,
    "fight": _fight,
}
