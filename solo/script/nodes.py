"""A compiled script: a graph in which each node knows what runs after it."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from solo.errors import Where
from solo.model.events import Ending, Heading, Prose
from solo.model.grades import Grade
from solo.model.rolls import Term
from solo.model.situation import Condition
from solo.model.world import Character, FightResult, Value, World
from solo.rulebook import checks, system
from solo.script.expression import Evaluate, Expression
from solo.script.operators import Operator, shown
from solo.script.options import ScriptChoice
from solo.script.vocabulary import Assign
from solo.text import emphasis
from solo.text.lines import Kind

_MARKED = re.compile(r"[*_\\]")


class Template(Struct, frozen=True):
    """Prose, with a hole for each `{expression}`."""

    text: str
    holes: tuple[Expression, ...] = ()

    def prose(self, kind: Kind, world: World[Character]) -> Prose:
        return Prose(kind, self.text, tuple([shown(h.evaluate(world, ())) for h in self.holes]))

    def plain(self, world: World[Character]) -> str:
        return self.prose("prose", world).line().text

    @property
    def outline(self) -> str:
        """The words with no world to fill them from: each hole shows as it was written."""
        if not (self.holes or _MARKED.search(self.text)):
            return self.text
        written = [f"{{{hole.text}}}" for hole in self.holes]
        return "".join([words for _, words in emphasis.spans(self.text, written)])


class Node(Struct, frozen=True, eq=False):
    where: Where

    def unknown(self) -> TypeError:
        """What to raise at the end of a `match` over nodes, so that a new kind is not skipped."""
        return TypeError(f"nothing here knows what to make of {self!r}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {self.where.file}:{self.where.line}>"

    def successors(self) -> list["Node"]:
        """Where control can go from here, within the scene."""
        return []


class Followed(Node, frozen=True):
    """A node under which the scene goes on."""

    next: Node

    def successors(self) -> list[Node]:
        return [self.next]


class Step(Followed, frozen=True):
    """A node that does one thing and goes straight on: it never branches, waits or leaves."""


class Scene(Followed, frozen=True):
    name: str
    place: str
    heading: Heading | None
    """None for a scene with no prose, which only routes the story."""
    nodes: tuple[Node, ...]


class Say(Step, frozen=True):
    kind: Kind
    words: Template


class Jump(Node, frozen=True):
    scene: str


class Call(Followed, frozen=True):
    place: str
    scene: str


class Return(Node, frozen=True):
    written: bool
    """False for the end of a scene, which returns only if the scene was called."""


class Resume(Node, frozen=True):
    """The end of a body inside a fight, a challenge or an item's use: go back to that."""


class End(Node, frozen=True):
    ending: Ending
    title: Template | None = None
    """For a title that has holes."""


class Chapter(Step, frozen=True):
    title: Template


class Set(Step, frozen=True):
    name: str
    read: Evaluate
    assign: Assign
    combine: Operator | None
    value: Expression

    def apply(self, world: World[Character], value: Value) -> None:
        self.assign(world, self.combine(self.read(world, ()), value) if self.combine else value)


class Ask(Followed, frozen=True):
    place: str
    name: str
    assign: Assign
    words: Template


class Transfer(Step, frozen=True):
    """`@give` or `@take` of one item."""

    item: str
    count: Expression
    sign: int


class Confiscate(Step, frozen=True):
    """`@take all`, or with `undo` its `@give all`."""

    undo: bool


class Join(Step, frozen=True):
    who: str
    leaves: bool


class SystemCommand(Step, frozen=True):
    """One of the rule system's commands."""

    name: str
    command: system.SystemCommand[Character]
    who: str | None
    """As `Vocabulary.all_named` takes it, or None where the line names nobody."""
    word: str
    amount: Expression


class Make(Step, frozen=True):
    who: str | None
    condition: Condition
    rounds: Expression
    label: str


class Cure(Step, frozen=True):
    who: str | None
    condition: Condition | None


class Once(Followed, frozen=True):
    place: str
    body: Node

    def successors(self) -> list[Node]:
        return [self.body, self.next]


class If(Node, frozen=True):
    arms: tuple[tuple[Expression, Node], ...]
    otherwise: Node

    def successors(self) -> list[Node]:
        return [*[body for _, body in self.arms], self.otherwise]


class RollRow(Struct, frozen=True):
    where: Where
    low: int
    high: int
    body: Node


class Roll(Node, frozen=True):
    roll: Expression
    secret: bool
    rows: tuple[RollRow, ...]
    otherwise: Node
    has_else: bool
    gaps: tuple[range, ...] | None
    """The totals that no row takes, where the roll's range is known."""

    def successors(self) -> list[Node]:
        bodies = [row.body for row in self.rows]
        return bodies if self.gaps == () else [*bodies, self.otherwise]


class Check(Node, frozen=True):
    """`@check`, or another of the system's commands that ends in a grade."""

    command: str
    check: Callable[[World[Character]], checks.Check[Character]]
    """The check with the options whose conditions hold in this world."""
    branches: Mapping[Grade, Node]

    def successors(self) -> list[Node]:
        return list(self.branches.values())


class Choice(Struct, frozen=True, eq=False):
    where: Where
    place: str
    label: Template
    condition: Expression | None
    once: bool
    free: bool
    """Whether it takes nothing of the hero's turn in a fight."""
    body: Node
    after: Node
    """What follows the menu, which is also the `body` of a choice that has none."""
    check: Check | None
    """The check that the body comes to before any other command."""
    option: ScriptChoice
    """The choice as offered when it has no holes and no check."""

    @property
    def has_body(self) -> bool:
        return self.body is not self.after


class Menu(Followed, frozen=True):
    place: str
    choices: tuple[Choice, ...]

    def successors(self) -> list[Node]:
        # Whether conditions can leave nothing to offer is known only in play.
        return [choice.body for choice in self.choices]


class Challenge(Node, frozen=True):
    place: str
    title: Template
    goal: int
    limit: int
    choices: tuple[Choice, ...]
    success: Node
    failure: Node

    def successors(self) -> list[Node]:
        return [*[choice.body for choice in self.choices], self.success, self.failure]


class Trigger(Struct, frozen=True):
    """A `@when` line."""

    key: str
    condition: Expression
    body: Node


class Fight(Followed, frozen=True):
    place: str
    foes: tuple[tuple[str, int], ...]
    fields: Mapping[str, str]
    modifiers: tuple[tuple[Term, Expression | None], ...]
    flee_after: int | None
    """The round after which the hero can flee, if at all."""
    choices: tuple[Choice, ...]
    rounds: Mapping[int, Node]
    each_round: Node | None
    triggers: tuple[Trigger, ...]
    branches: Mapping[FightResult, Node]
    """Without "lose", a beaten hero goes to the adventure's defeat."""

    def successors(self) -> list[Node]:
        bodies = [choice.body for choice in self.choices] + [t.body for t in self.triggers]
        bodies += [self.each_round] if self.each_round else []
        return [*bodies, *self.rounds.values(), *self.branches.values()]


class Habit(Struct, frozen=True):
    """Lines in a foe's definition: its `@on hit` or its `@each round`."""

    written_as: str
    """The key of the definition."""
    passage: Scene


class Move(Habit, frozen=True):
    name: str
    every: int
    condition: Expression | None
    warning: Template


class Habits(Struct, frozen=True):
    """All that a foe does of its own in a fight."""

    moves: Mapping[str, Move] = {}
    """By key."""
    on_hit: Habit | None = None
    each_round: Habit | None = None

    @property
    def every_one(self) -> list[Habit]:
        return [*self.moves.values(), *filter(None, [self.on_hit, self.each_round])]


class Enter(Step, frozen=True):
    foes: tuple[tuple[str, int], ...]


class Stop(Node, frozen=True):
    result: FightResult


class Broken(Node, frozen=True):
    """A line with an error. Nothing follows it, so that it causes no further errors of flow."""
