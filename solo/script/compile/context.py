"""What the parts of the compiler share while they work on one adventure."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Literal, NamedTuple

from solo.errors import Refusal, Report, Where
from solo.model.world import Character
from solo.rulebook import values
from solo.rulebook.gear import ItemModifiers
from solo.rulebook.system import System
from solo.rulebook.words import WordsInUse
from solo.script import places
from solo.script.adventure import RandomTable, Use
from solo.script.compile.expressions import compile_expression, mentions
from solo.script.expression import Expression
from solo.script.hints import Hints
from solo.script.nodes import Card, Choice, Node
from solo.script.syntax import holes
from solo.script.syntax.expressions import Constant, Logic, Tree, walk
from solo.script.syntax.forms import Form
from solo.script.syntax.scanner import Row
from solo.script.syntax.statements import Statement, statements
from solo.script.templates import Either, Hole, Series, Template
from solo.script.vocabulary import Vocabulary
from solo.text.emphasis import unmarked
from solo.text.names import key

Rolls = Literal["nothing", "tables", "dice"]
"""What the holes in a text may roll. Where dice are allowed, so are tables."""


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
        variables: Callable[[], Collection[str]] = tuple,
    ) -> None:
        self.variables = cache(variables)
        """Gives the names that the script sets anywhere."""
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
        self.tables: dict[str, RandomTable] = {}
        self.decks: dict[str, list[Card]] = {}
        self.sequences: list[str] = []
        self.in_fight = False
        self.common_first = False
        """Whether the line being compiled is for any rules, so that the common words win."""
        self.foe_rank = 0
        """That of the foe whose habits are being compiled, which sizes `light` and `heavy`."""
        self.on_approaches = ItemModifiers({})
        self.after_repeat: Node | None = None
        """Where a bare `@stop` leads from the line being compiled, if it may stand there."""
        self.hints = Hints()
        self.words = WordsInUse(report)
        self.nodes: list[Node] = []
        """Those of the scene being compiled."""
        self._scene = ""
        self._expressions: dict[str, _Compiled] = {}
        self._sequence_counts: Counter[str] = Counter()

    def begin(self, place: str) -> None:
        """Start on a scene, or on the lines of a definition."""
        self._scene, self.nodes = places.scene_of(place), []

    def is_variable(self, name: str) -> bool:
        return name in self.variables() or name in self.vocabulary.given

    def statements(self, rows: list[Row], parent: str) -> list[Statement]:
        return statements(rows, parent, self.commands, self.report)

    def mention(self, use: Use, name: str, where: Where) -> str:
        """Note a name for the static checks, and return its key."""
        self.mentions[use].append((name, where))
        return key(name)

    def scene(self, name: str, where: Where) -> str:
        """Note a line that leads to a scene, and return the scene's key."""
        return self.mention("scene", unmarked(name), where)

    def expression(
        self, text: str, where: Where, *, rolled: bool = False, tables: bool = False
    ) -> Expression:
        """Compile an expression. A bad one is reported, and 0 stands in for it.

        One that is `rolled` may have dice and tables.
        """
        try:
            if text not in self._expressions:
                new = compile_expression(text, self.vocabulary)
                is_suspect = self.report.thorough and _has_fixed_operand(new.tree)
                self._expressions[text] = _Compiled(new, list(mentions(new.tree)), is_suspect)
            found, mentioned, is_suspect = self._expressions[text]
            if found.dice and not rolled:
                hint = "Roll them first: `@set luck = 1d6`."
                raise Refusal(f"Dice cannot be in a condition or in prose. {hint}", "bad-dice")
            if found.tables and not (rolled or tables):
                hint = f"Roll on it first: `@set result = roll({found.tables[0]})`."
                raise Refusal(f"A table cannot be rolled on here. {hint}", "bad-dice")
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

    def template(self, text: str, where: Where, *, rolls: Rolls = "nothing") -> Template:
        if "{" not in text:
            return Template(text)
        try:
            words, held = holes.hollowed(text)
            return Template(words, tuple([self._hole(one, where, rolls) for one in held]))
        except Refusal as refusal:
            self.report.refused(where, refusal)
            return Template(text)

    def _hole(self, held: str, where: Where, rolls: Rolls) -> Hole:
        if (varying := holes.varying(held, self.is_variable)) is None:
            return self.expression(held, where, rolled=rolls == "dice", tables=rolls != "nothing")
        texts = [self.template(one, where, rolls=rolls) for one in varying.alternatives]
        if varying.condition is not None:
            yes, no, *_ = *texts, Template("")
            return Either(held, self.expression(varying.condition, where), yes, no)
        if held.startswith(("~", "!")):
            message = f'The "{held[0]}" is shown as text. For chance, use a table and roll().'
            self.report.warning(where, "misread", message)
        place = places.of_sequence(self._scene, held, where.text)
        self._sequence_counts[place] += 1
        place = places.counted(place, self._sequence_counts[place])
        self.sequences.append(place)
        return Series(held, place, tuple(texts), varying.goes_round)

    def character(self, name: str) -> str:
        """The key of a defined character."""
        in_view = key(name) in self.cast or self.hints.afford(name, self.cast)
        return values.character(name, self.cast if in_view else {}).kind


def _has_fixed_operand(tree: Tree) -> bool:
    operands = [one for part in walk(tree) if isinstance(part, Logic) for one in part.operands]
    return any(isinstance(one, Constant) and not isinstance(one.value, bool) for one in operands)
