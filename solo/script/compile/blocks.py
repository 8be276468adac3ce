"""Compiles rows to nodes. It works backwards, so that each node is made knowing what follows."""

from solo.errors import Refusal
from solo.script import nodes, places
from solo.script.compile import lines, prose
from solo.script.compile.context import Clause, Command, Context
from solo.script.compile.marks import Allowed, read_marks
from solo.script.compile.needs import read_need
from solo.script.nodes import Choice, Node
from solo.script.options import ScriptChoice
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import FLATTENED, Statement, choice_parts
from solo.text.english import listed
from solo.text.names import did_you_mean, key

_FROM_OTHER_LANGUAGES = {
    "goto": ' A jump is "-> Name".',
    **dict.fromkeys(("jump", "go", "divert"), ' A jump is "-> Name".'),
    **dict.fromkeys(("endif", "fi", "endfight"), " A body ends where its indentation does."),
    **dict.fromkeys(("elseif", "elsif", "else_if"), " Write @elif."),
    **dict.fromkeys(("var", "let", "declare"), ' Write "@set name = 1".'),
    "gosub": " Write @call.",
    **dict.fromkeys(("while", "loop"), " For a menu that comes round again, write @repeat."),
    "needs": ' It goes at the end of a choice: "- Pay @needs coins >= 5".',
}
"""Hints for words that authors bring from other languages."""
_MARKS = Allowed(
    ("if", "needs"), ("once", "free"), "A choice takes one @if, one @needs, a bare @once and @free"
)
_SAME_BRANCHES = (("success", "win", "critical"), ("failure", "lose", "else", "fumble"))


def block(
    context: Context, rows: list[Row], parent: str, after: Node, way_out: Node | None = None
) -> Node:
    """The first node of these sibling rows, from the last of which control goes to `after`.

    For the body of a `@repeat`, `way_out` is where its menu leads once it has nothing to offer.
    """
    for statement in reversed(context.statements(rows, parent)):
        head = statement.rows[0]
        try:
            if head.kind == "choice":
                after = _menu(context, statement, after, way_out)
            elif head.kind == "command":
                after = _command(context, statement, after)
            elif head.kind == "jump":
                after = _jump(context, head)
            else:
                after = prose.say(context, statement, after)
        except Refusal as refusal:
            context.report.refused(head.where, refusal)
            after = nodes.Broken(head.where)
        context.nodes.append(after)
    return after


def body(context: Context, row: Row, place: str, after: Node) -> Node:
    """The body of a branch, which may not be empty."""
    if not row.body:
        message = f"@{row.word} has neither an indented body nor a jump. {FLATTENED}"
        context.report.error(row.where, "empty-branch", message)
    return block(context, row.body, place, after)


def branches(context: Context, statement: Statement, after: Node) -> list[tuple[Row, Node]]:
    found: list[tuple[Row, Node]] = []
    for row, place in zip(statement.rows[1:], statement.places[1:], strict=True):
        if row.word not in ("elif", "on"):
            if row.text:
                hint = " Write @elif." if row.word == "else" and key(row.text)[:2] == "if" else ""
                message = f"Only a jump may follow @{row.word}.{hint}"
                context.report.error(row.where, "syntax", message)
            if any(row.word == other.word for other, _ in found):
                context.report.error(row.where, "misplaced-branch", f"@{row.word} is here twice.")
        found.append((row, body(context, row, place, after)))
    return found


def branches_by_word(context: Context, statement: Statement, after: Node) -> dict[str, Node]:
    return {row.word: node for row, node in branches(context, statement, after)}


def _jump(context: Context, row: Row) -> Node:
    if not row.text:
        raise Refusal("A jump needs the name of a scene.", "syntax")
    if "@" in row.text and lines.CHOICE_ONLY.search(row.text):
        raise Refusal("The jump comes last: `- Pay @if gold >= 5 -> Bridge`.", "syntax")
    return nodes.Jump(row.where, context.scene(row.text, row.where))


def _menu(context: Context, statement: Statement, after: Node, way_out: Node | None) -> Node:
    offered = choices(context, statement, after)
    where, place = statement.head.where, statement.menu_place
    may_close = any(choice.need for choice in offered)
    menu = nodes.Menu(where, way_out or after, place, offered, way_out is not None, may_close)
    context.places[place] = menu
    return menu


def choices(context: Context, statement: Statement, after: Node) -> tuple[Choice, ...]:
    rows = zip(statement.rows, statement.places, strict=True)
    return tuple([_choice(context, row, place, after) for row, place in rows])


def _choice(context: Context, row: Row, place: str, after: Node) -> Choice:
    where = row.where
    text, *parts = choice_parts(row)
    marks = read_marks(context, parts, _MARKS, where) if parts else {}
    condition = context.expression(marks["if"], where) if "if" in marks else None
    need = read_need(context, marks["needs"], where) if "needs" in marks else None
    if not (text := " ".join(text.split())):
        context.report.error(where, "syntax", "This choice has no text.")
    label = context.template(text, where)
    start = block(context, row.body, place, after)
    once, free, check = "once" in marks, "free" in marks, _opening_check(start, after)
    option = ScriptChoice(places.name_of(place), label.outline, place)
    choice = Choice(where, place, label, condition, once, free, start, after, check, option, need)
    context.choices[place] = choice
    return choice


def _wrong_branch(context: Context, statement: Statement) -> str | None:
    """What to say of a branch that follows a command which has others."""
    word, before = statement.head.word, statement.follows
    theirs = context.commands[before].branches if before in context.commands else ()
    if not theirs or word in theirs:
        return None
    for same in _SAME_BRANCHES:
        if word in same and (meant := [one for one in same if one in theirs]):
            return f"@{before} has no @{word}. Write @{meant[0]}."
    return f"@{before} has no @{word}, only {listed(f'@{one}' for one in theirs)}."


def _opening_check(start: Node, after: Node) -> nodes.Check | None:
    """The check that a body comes to before any other command, if it does."""
    node = start
    while type(node) is nodes.Say and node is not after:
        node = node.next
    return node if type(node) is nodes.Check and node is not after else None


def _command(context: Context, statement: Statement, after: Node) -> Node:
    row = statement.head
    command = context.commands.get(row.word)
    if isinstance(command, Command) and command.has_body:
        return command.compile(context, statement, after)
    if row.body:
        block(context, row.body, statement.place, after)
    if command is None:
        known = [f"@{word}" for word in context.commands]
        hint = _FROM_OTHER_LANGUAGES.get(row.word) or did_you_mean(f"@{row.word}", known)
        message = f"There is no command @{row.word} under these rules.{hint}"
        raise Refusal(message, "unknown-command")
    if isinstance(command, Clause):
        message = _wrong_branch(context, statement) or f"@{row.word} {command.home}. {FLATTENED}"
        raise Refusal(message, "misplaced-branch")
    lines.no_body(context, row)
    return command.compile(context, statement, after)
