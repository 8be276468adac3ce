"""Prose and choices that were meant as code, and would be shown to the player."""

import re

from solo.errors import Refusal, Report, Where
from solo.script.adventure import Adventure, Use
from solo.script.compile.blocks import block
from solo.script.compile.commands import commands_of
from solo.script.compile.context import Command, Context
from solo.script.compile.expressions import compile_expression, mentions
from solo.script.expression import Expression
from solo.script.nodes import Broken, Choice
from solo.script.operators import COMPARISONS
from solo.script.syntax.expressions import Chain, Logic, Lookup, Not, Tree
from solo.script.syntax.scanner import Row
from solo.text.figures import in_ascii
from solo.text.names import key

_SUSPECT = re.compile(r"[/%{<(\[:=*]")
"""Most lines have none of these, and need not be tried with the slower patterns."""
_COMMENT = re.compile(
    r"(?:^|\s)(?://[\s\w]|/\*|%%|\{#)|%%$|\*/$|^\[(?://|comment)\]:|<!—"
    r"|(?:^|\[)(?:TODO|FIXME)(?:$|:|\ [a-z])"
)
_OTHER_TOOLS = re.compile(
    r"""<<[a-z/].*>>           # Twine's SugarCube, and Yarn
      | \([a-z-]+:\ ?[$_"]     # Twine's Harlowe
      | \[\[.+\]\]             # Twine's and Obsidian's links
      | ^::\ ?\w               # Twee
      | ^={2,}\ ?[a-z_]        # ink's knots
      | ^\*(?:goto|gosub|elseif|choice$|if\ \(|(?:set|create|temp)\ \w+\ [-+\d"])  # ChoiceScript
    """,
    re.VERBOSE,
)
_MARKED = re.compile(r"(?:[~$!/#*＠]+ ?)?(?:(?:var|let|temp|const|declare) )?(.+)", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"[^\s=]+ ?[-+]?= ?[^\s=]")
_JUMP_WORDS = ("goto", "jump", "divert")
_SENTENCE_ENDS = tuple(".!?,…”’'")
_CONDITION = re.compile(r"\b(if|when|unless|requires) +(?=(.+)$)", re.IGNORECASE)
_BRACKETED = re.compile(r"[(\[](?:@?(if|when|unless|requires) +)?(.+)[)\]]", re.IGNORECASE)
_OPERATOR = re.compile(r"[=<>(_]|\+\+|--")
_MAY_TEST = re.compile(r"[=<>(_+\[-]")
"""A choice with none of these has neither an operator nor a bracket."""
_STEP = re.compile(r"([^\s+-]+) ?(\+\+|--)")
_SET_TO = re.compile(r"set (\S+) to (?=[0-9\"]|true|false)", re.IGNORECASE)
_DOLLAR = re.compile(r"\$([^\W\d]\w*)")
_LONGEST = 200


def find(adventure: Adventure, report: Report) -> None:
    reader = _Reader(adventure)
    for row in adventure.prose:
        if advice := _foreign(row.text) or reader.as_command(row):
            report.warning(row.where, "shown-code", f"This is shown to the player. {advice}")
    for choice in adventure.choices.values():
        if advice := _foreign(choice.label.text) or reader.as_condition(choice):
            report.warning(choice.where, "shown-code", f"All this is the choice's text. {advice}")


def _foreign(text: str) -> str | None:
    if not (_SUSPECT.search(text) or "TODO" in text or "FIXME" in text):
        return None
    if _COMMENT.search(text):
        return 'A comment is between "<!--" and "-->", and any command in another sort still runs.'
    if _OTHER_TOOLS.search(text):
        return "It is another tool's markup. A command starts with @, and a jump with ->."
    return None


def _as_ours(line: str) -> str:
    """A line with other languages' ways of setting a variable put as `@set` would have them."""
    line = line.rstrip(":;").replace("$", "")
    if step := _STEP.fullmatch(line):
        return f"set {step[1]} {step[2][0]}= 1"
    return f"set {line}" if _ASSIGNMENT.match(line) else _SET_TO.sub(r"set \1 = ", line)


def _is_a_test(tree: Tree) -> bool:
    """Whether an expression could only ever show as "true" or "false"."""
    if isinstance(tree, Chain):
        return tree.rest[0][0] in COMPARISONS
    return isinstance(tree, Logic | Not) or (isinstance(tree, Lookup) and tree.function == "has")


class _Reader:
    """Tries text as code. It is code if it compiles, and all the names in it are the script's."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        variables = adventure.vocabulary.given | self._names("set")
        items = {*adventure.items, *adventure.gear, *self._names("given"), *self._names("item")}
        items.update(*[who.pack for who in adventure.cast.values()], adventure.cast)
        self._known: dict[Use, set[str]] = {
            "read": variables,
            "given": items,
            "item": items,
            "scene": set(adventure.scenes),
            "visits": set(adventure.scenes),
            "table": set(adventure.tables),
        }

    def as_command(self, row: Row) -> str | None:
        text = row.text
        if "$" in text and not text.startswith("$"):
            for name in _DOLLAR.findall(text):
                if key(name) in self._known["read"]:
                    return f'To show a variable, write "{{{name}}}".'
        if text.endswith(_SENTENCE_ENDS) or len(text) > _LONGEST:
            return None
        parts = _MARKED.fullmatch(text)
        assert parts
        line = _as_ours(parts[1])
        word, _, rest = line.partition(" ")
        # Without a mark or a sum, a capital or an unfinished sentence makes it prose.
        is_marked = parts.start(1) > 0 and not text.startswith("*")
        reads_as_prose = row.in_a_sentence or not (word.islower() or word.isupper())
        if reads_as_prose and not (is_marked or _OPERATOR.search(rest)):
            return None
        word = in_ascii(word).lower()
        if word in _JUMP_WORDS and key(rest) in self._adventure.scenes:
            return f'A jump is "-> {rest}".'
        if self._compiles(word, rest, alone=row.after_blank or is_marked):
            return f'To run it, write "{f"@{word} {rest}".strip()}".'
        return None

    def as_condition(self, choice: Choice) -> str | None:
        text = choice.label.text[-_LONGEST:]
        for hole in choice.label.holes:
            if isinstance(hole, Expression) and _is_a_test(hole.tree):
                return f'For a condition, end it in "@if {hole.text}".'
        if not _MAY_TEST.search(text):
            return None
        if "(@once)" in text:
            return "Write @once without the brackets."
        # "Knock when ready" is English, whatever the variables are called.
        guesses = [found for found in _CONDITION.findall(text) if _OPERATOR.search(found[1])]
        guesses += [
            found for found in _BRACKETED.findall(text) if found[0] or _OPERATOR.search(found[1])
        ]
        for word, condition in guesses:
            if self._is_condition(condition):
                negation = "not " if word.lower() == "unless" else ""
                return f'For a condition, write "@if {negation}{condition}".'
        return None

    def _is_condition(self, text: str) -> bool:
        try:
            tree = compile_expression(text, self._adventure.vocabulary).tree
        except Refusal:
            return False
        names = [(use, name) for use, name in mentions(tree) if use in self._known]
        return bool(names) and all(key(name) in self._known[use] for use, name in names)

    def _compiles(self, word: str, rest: str, *, alone: bool) -> bool:
        adventure = self._adventure
        form = adventure.grammar.get(word)
        if word in ("if", "elif", "when"):
            return self._is_condition(rest)
        if not rest:
            return alone and word in ("else", "endif", "return")
        # Any words would do for a chapter's title or a clue, so that is never sure to be one.
        if not isinstance(form, Command) or word in ("chapter", "note"):
            return False
        where, report = Where("", 0, ""), Report()
        context = Context(
            adventure.rules,
            commands_of(adventure.rules),
            adventure.cast,
            report,
            lambda: self._known["read"],
        )
        context.decks = {name: list(cards) for name, cards in adventure.decks.items()}
        block(context, [Row("command", where, rest, word, False, [])], "", Broken(where))
        if word in ("shop", "repeat") and key(rest) not in self._known["read"]:
            return False
        if any(found.code != "empty-branch" for found in report.diagnostics()):
            return False
        return all(
            key(name) in known
            for use, known in self._known.items()
            for name, _ in context.mentions.get(use, ())
        )

    def _names(self, use: Use) -> set[str]:
        return {key(name) for name, _ in self._adventure.mentions.get(use, ())}
