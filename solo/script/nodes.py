"""A compiled script: a graph in which each node knows what runs after it."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from solo.errors import Where
from solo.model.events import Ending, Heading
from solo.model.grades import Grade
from solo.model.rolls import Term
from solo.model.situation import Condition
from solo.model.world import Character, FightResult, Frame, Value, World
from solo.rulebook import checks, system
from solo.script.expression import Evaluate, Expression, Number, holds, worked_out
from solo.script.operators import Operator
from solo.script.options import ScriptChoice
from solo.script.templates import Template
from solo.script.vocabulary import Assign
from solo.tables.ranges import Range
from solo.text.lines import Kind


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


class Clue(Step, frozen=True):
    """`@note`."""

    words: Template


class Jump(Node, frozen=True):
    scene: str


class Call(Followed, frozen=True):
    place: str
    scene: str

    @property
    def scenes(self) -> list[str]:
        return [self.scene]


class Card(Struct, frozen=True, eq=False):
    """A `@card` line."""

    where: Where
    scene: str
    condition: Expression | None
    once: bool
    first: bool


class Draw(Followed, frozen=True):
    place: str
    decks: tuple[str, ...]
    """Their names, as written."""
    cards: tuple[Card, ...]
    otherwise: Node

    @property
    def scenes(self) -> list[str]:
        """Those that it may call."""
        return [card.scene for card in self.cards]

    def successors(self) -> list[Node]:
        return [self.next, self.otherwise]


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


class Advance(Step, frozen=True):
    """One stage of the hero's growth."""


class Set(Step, frozen=True):
    name: str
    read: Evaluate
    assign: Assign
    combine: Operator | None
    value: Expression
    secret: bool = False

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
    varying: Template | None = None
    """For an item whose name has holes."""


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
    """As `Cast.all_named` takes it, or None where the line names nobody."""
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

    def arm_taken(self, world: World[Character]) -> Node:
        for condition, body in self.arms:
            if condition.evaluate(world, ()):
                return body
        return self.otherwise


class RollRow(Struct, frozen=True):
    where: Where
    low: Number
    high: Number
    body: Node


class Roll(Node, frozen=True):
    roll: Expression
    table: str | None
    """The key of the table whose dice these are, and whose row is shown."""
    purpose: str
    """What it is for, if the line says: "the weather"."""
    secret: bool
    rows: tuple[RollRow, ...]
    otherwise: Node
    has_else: bool
    gaps: tuple[Range, ...] | None
    """The totals that no row takes, where the roll's range is known."""

    def successors(self) -> list[Node]:
        bodies = [row.body for row in self.rows]
        return bodies if self.gaps == () else [*bodies, self.otherwise]


class Check(Node, frozen=True):
    """`@check`, or another of the system's commands that ends in a grade."""

    needs_magic: bool
    """Whether a choice that opens with it may be withheld."""
    check: Callable[[World[Character]], checks.Check[Character]]
    """The check with the options whose conditions hold in this world."""
    branches: Mapping[Grade, Node]

    def successors(self) -> list[Node]:
        return list(self.branches.values())


class Need(Struct, frozen=True):
    """A choice's `@needs`."""

    condition: Expression
    lack: Callable[[World[Character]], str]
    """What is wanting, while the condition is false: "5 coins"."""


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
    need: Need | None = None

    @property
    def has_body(self) -> bool:
        return self.body is not self.after


class Menu(Followed, frozen=True):
    """`next` is where the story goes when there is nothing to offer."""

    place: str
    choices: tuple[Choice, ...]
    repeats: bool
    may_close: bool
    """Whether any choice has a `@needs`."""

    def successors(self) -> list[Node]:
        # Whether conditions can leave nothing to offer is known only in play.
        return [choice.body for choice in self.choices]


class FreePrompt(Node, frozen=True):
    """Where a game with no script waits for a command. No script has one."""

    place: str


class Repeat(Step, frozen=True):
    """`next` is the first line of its body."""


class Again(Node, frozen=True):
    """The end of the body of the `@repeat` at a place."""

    place: str


class Break(Step, frozen=True):
    """The `@stop` of a `@repeat`. `next` is what follows that."""


class Ware(Struct, frozen=True):
    where: Where
    item: str
    count: int
    price: Number | None
    """None for what the shop only buys."""
    resale: Number | None


class Shop(Followed, frozen=True):
    place: str
    money: str
    read: Evaluate
    assign: Assign
    wares: tuple[Ware, ...]


class Challenge(Node, frozen=True):
    place: str
    title: Template
    goal: Number
    limit: Number
    choices: tuple[Choice, ...]
    success: Node
    failure: Node

    def successors(self) -> list[Node]:
        return [*[choice.body for choice in self.choices], self.success, self.failure]

    def thresholds(self, frame: Frame) -> tuple[int, int]:
        """The progress that wins and the setbacks that lose. A sum is worked out only once."""
        goal = self.goal if isinstance(self.goal, int) else max(1, frame.goal)
        limit = self.limit if isinstance(self.limit, int) else max(1, frame.limit)
        return goal, limit


class Trigger(Struct, frozen=True):
    """A `@when` line."""

    key: str
    condition: Expression
    body: Node


class Modifier(Struct, frozen=True):
    label: str
    value: Number
    condition: Expression | None
    unit: int
    """What each point of the value adds: a step, in an adventure for any rules."""


class Fight(Followed, frozen=True):
    place: str
    foes: tuple[tuple[str, Number], ...]
    fields: Mapping[str, Callable[[World[Character]], str]]
    """The rule system's own, each with any sums in it worked out."""
    modifiers: tuple[Modifier, ...]
    flee_after: Number | None
    """The round after which the hero can flee, if at all."""
    choices: tuple[Choice, ...]
    rounds: Mapping[Number, Node]
    each_round: Node | None
    triggers: tuple[Trigger, ...]
    branches: Mapping[FightResult, Node]
    """Without "lose", a beaten hero goes to the adventure's defeat."""

    def successors(self) -> list[Node]:
        bodies = [choice.body for choice in self.choices] + [t.body for t in self.triggers]
        bodies += [self.each_round] if self.each_round else []
        return [*bodies, *self.rounds.values(), *self.branches.values()]

    def terms(self, world: World[Character]) -> tuple[Term, ...]:
        """The modifiers that now apply."""
        found = []
        for one in self.modifiers:
            if holds(one.condition, world) and (value := worked_out(one.value, world)):
                found.append(Term(one.label, value * one.unit))
        return tuple(found)

    def allows_flight(self, world: World[Character], round: int) -> bool:
        return self.flee_after is not None and round > worked_out(self.flee_after, world)

    def opening_of(self, world: World[Character], round: int) -> Node | None:
        """The body of the `@round` that has this number."""
        for at, body in self.rounds.items():
            if worked_out(at, world) == round:
                return body
        return None


class Habit(Struct, frozen=True):
    """Lines in a foe's definition: its `@on hit` or its `@each round`."""

    written_as: str
    """The key of the definition."""
    passage: Scene


class Move(Habit, frozen=True):
    name: str
    every: Number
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
    foes: tuple[tuple[str, Number], ...]


class Stop(Node, frozen=True):
    result: FightResult


class Broken(Node, frozen=True):
    """A line with an error. Nothing follows it, so that it causes no further errors of flow."""
