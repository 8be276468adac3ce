"""What the parts of the compiler share while they work on one adventure."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from solo import limits
from solo.errors import Refusal, Report, Where
from solo.model.world import Character
from solo.rulebook import values
from solo.rulebook.system import System
from solo.rulebook.words import WordsInUse
from solo.script.adventure import Use
from solo.script.compile.expressions import compile_expression, mentions
from solo.script.expression import Expression
from solo.script.hints import Hints
from solo.script.nodes import Choice, Node, Template
from solo.script.syntax.expressions import Constant, Logic, Tree, walk
from solo.script.syntax.forms import Form
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import Statement, statements
from solo.script.vocabulary import Vocabulary
from solo.text import emphasis
from solo.text.emphasis import unmarked
from solo.text.names import key

_HOLE = re.compile(r"\\.|\{([^{}]*)\}|(\{)")


class Command(Form, frozen=True):
    compile: "Callable[[Context, Statement, Node], Node]"
    """Gives the command's node, from which control goes on to the node that it is given."""
    has_body: bool = False


class Clause(Form, frozen=True):
    """A word that means something only as a part of another command, of a scene or of an item."""

    home: str
    """Where it must stand, worded to follow its name."""


class _Compiled(NamedTuple):
    """What is worked out once for an expression, however many lines have it."""

    expression: Expression
    mentions: list[tuple[Use, str]]
    is_suspect: bool


class Context:
    def __init__(
        self,
        rules: System[Character],
        commands: Mapping[str, Command | Clause],
        cast: Mapping[str, Character],
        report: Report,
        sets: Callable[[str], bool] = lambda _variable: False,
    ) -> None:
        self.sets = sets
        """Whether the script sets a variable anywhere."""
        self.rules = rules
        self.commands = commands
        self.cast = cast
        self.report = report
        self.vocabulary = Vocabulary(rules, cast)
        self.mentions: defaultdict[Use, list[tuple[str, Where]]] = defaultdict(list)
        self.places: dict[str, Node] = {}
        self.choices: dict[str, Choice] = {}
        self.sides: set[int] = set()
        self.prose: list[Row] = []
        self.in_fight = False
        self.hints = Hints()
        self.words = WordsInUse(report)
        self.nodes: list[Node] = []
        """Those of the scene being compiled."""
        self._expressions: dict[str, _Compiled] = {}

    def statements(self, rows: list[Row], parent: str) -> list[Statement]:
        return statements(rows, parent, self.commands, self.report)

    def mention(self, use: Use, name: str, where: Where) -> str:
        """Note a name for the static checks, and return its key."""
        self.mentions[use].append((name, where))
        return key(name)

    def scene(self, name: str, where: Where) -> str:
        """Note a line that leads to a scene, and return the scene's key."""
        return self.mention("scene", unmarked(name), where)

    def expression(self, text: str, where: Where, *, rolled: bool = False) -> Expression:
        """Compile an expression. A bad one is reported, and 0 stands in for it."""
        try:
            if text not in self._expressions:
                new = compile_expression(text, self.vocabulary)
                is_suspect = self.report.thorough and _has_fixed_operand(new.tree)
                self._expressions[text] = _Compiled(new, list(mentions(new.tree)), is_suspect)
            found, mentioned, is_suspect = self._expressions[text]
            if found.dice and not rolled:
                hint = "Roll them first: `@set luck = 1d6`."
                raise Refusal(f"Dice cannot be in a condition or in prose. {hint}", "bad-dice")
        except Refusal as refusal:
            self.report.refused(where, refusal)
            return self.expression("0", where)
        if is_suspect:
            advice = 'Compare each time, like "x = 1 or x = 2".'
            message = f'A number or a text beside "and" or "or" never changes. {advice}'
            self.report.warning(where, "always-true", message)
        for dice in found.dice:
            self.sides.add(dice.sides)
        for use, name in mentioned:
            self.mentions[use].append((name, where))
        return found

    def template(self, text: str, where: Where) -> Template:
        if "{" not in text:
            return Template(text)
        holes: list[Expression] = []

        def hollow(found: re.Match[str]) -> str:
            if found[2]:
                self.report.error(where, "syntax", r'This "{" has no "}". Write "\{" to show one.')
            if found[1] is None:
                return found[0]
            holes.append(self.expression(found[1], where))
            return emphasis.HOLE

        return Template(_HOLE.sub(hollow, text), tuple(holes))

    def character(self, name: str) -> str:
        """The key of a defined character."""
        in_view = key(name) in self.cast or self.hints.afford(name, self.cast)
        return values.character(name, self.cast if in_view else {}).kind

    def foes(self, row: Row) -> tuple[tuple[str, int], ...]:
        """Read "Poacher, Wolf x2"."""
        foes = []
        for entry in values.entries(row.text):
            try:
                name, count = values.with_count(entry)
                foes.append((self.character(name), count))
            except Refusal as refusal:
                self.report.refused(row.where, refusal)
        if not values.entries(row.text):
            self.report.error(row.where, "syntax", f"@{row.word} needs the names of the foes.")
        if sum(count for _, count in foes) >= limits.FIGHTERS:
            self.report.error(row.where, "limit", f"At most {limits.FIGHTERS} can be in a fight.")
        return tuple(foes)


def _has_fixed_operand(tree: Tree) -> bool:
    operands = [one for part in walk(tree) if isinstance(part, Logic) for one in part.operands]
    return any(isinstance(one, Constant) and not isinstance(one.value, bool) for one in operands)
