"""Compiles `@challenge` and `@fight`."""

import re
from collections.abc import Callable
from functools import partial
from typing import cast

from solo.errors import Refusal, Where
from solo.model.world import Character, FightResult, World
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.script import nodes, places
from solo.script.compile import checks, numbers
from solo.script.compile.blocks import body, branches_by_word, choices
from solo.script.compile.context import Context
from solo.script.expression import Number
from solo.script.nodes import Choice, Node
from solo.script.syntax.fields import add_field
from solo.script.syntax.statements import FLATTENED, Statement
from solo.text.names import key

_THRESHOLDS = re.compile(r"(.+):\s*(\(.*\)|[^\s:]+)\s+against\s+(\(.*\)|\S+)", re.IGNORECASE)
_IN_A_FIGHT = 'A fight holds only "key: value" lines, choices, @round, @each round and @when.'


def challenge(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    offered: tuple[Choice, ...] = ()
    after_repeat, context.after_repeat = context.after_repeat, None
    for part in context.statements(head.body, place):
        if part.head.kind == "choice":
            offered += choices(context, part, nodes.Resume(head.where))
        else:
            context.report.error(part.head.where, "syntax", "A challenge holds only choices.")
    context.after_repeat = after_repeat
    written = branches_by_word(context, statement, after)
    if not (parts := _THRESHOLDS.fullmatch(head.text)):
        raise Refusal("Write this like `@challenge Raise the gate: 8 against 6`.", "syntax")
    if not offered:
        raise Refusal(f"A challenge needs indented choices. {FLATTENED}", "empty-branch")
    context.sides.add(6)
    title = context.template(parts[1].strip(), head.where)
    goal, limit = (numbers.read(context, parts[n], head.where, 1, rolled=True) for n in (2, 3))
    success, failure = written.get("success", after), written.get("failure", after)
    node = nodes.Challenge(head.where, place, title, goal, limit, offered, success, failure)
    context.places[place] = node
    return node


class _FightBody:
    """The lines under a `@fight`, sorted by their kind."""

    def __init__(self, context: Context, statement: Statement) -> None:
        head = statement.head
        self._context = context
        self._resume = nodes.Resume(head.where)
        self.block = Block("fight", "", head.where, context.report)
        self.choices: list[Choice] = []
        self.rounds: dict[Number, Node] = {}
        self.each_round: Node | None = None
        self.triggers: list[nodes.Trigger] = []
        outer = context.in_fight, context.after_repeat
        context.in_fight, context.after_repeat = True, None
        for part in context.statements(head.body, statement.place):
            self._add(part)
        context.in_fight, context.after_repeat = outer

    def _add(self, part: Statement) -> None:
        context, row = self._context, part.head
        if row.kind == "choice":
            self.choices += choices(context, part, self._resume)
        elif row.word == "when":
            condition = context.expression(row.text, row.where)
            first = body(context, row, part.place, self._resume)
            self.triggers.append(nodes.Trigger(places.name_of(part.place), condition, first))
        elif row.word == "each":
            if key(row.text) != "round" or self.each_round:
                context.report.error(row.where, "syntax", "A fight can have one `@each round`.")
            self.each_round = body(context, row, part.place, self._resume)
        elif row.word == "round":
            number: Number = int(row.text) if re.fullmatch("[1-9][0-9]{0,8}", row.text) else 0
            if row.text.startswith("("):
                number = context.expression(row.text, row.where)
            if not number or number in self.rounds:
                message = "Each @round needs a number of its own, from 1."
                context.report.error(row.where, "syntax", message)
            self.rounds[number] = body(context, row, part.place, self._resume)
        else:
            for field in part.rows:
                add_field(self.block, field, _IN_A_FIGHT)


def fight(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    if context.in_fight:
        message = "A fight cannot start inside another. Use @enter."
        context.report.error(head.where, "syntax", message)
    inside = _FightBody(context, statement)
    written = {"win": after, **branches_by_word(context, statement, after)}
    node = nodes.Fight(
        where=head.where,
        next=after,
        place=place,
        foes=numbers.foes(context, head),
        fields=_system_fields(context, inside.block),
        modifiers=_modifiers(context, inside.block),
        flee_after=_flee_after(context, inside.block, has_branch="flee" in written),
        choices=tuple(inside.choices),
        rounds=inside.rounds,
        each_round=inside.each_round,
        triggers=tuple(inside.triggers),
        branches=cast("dict[FightResult, Node]", written),
    )
    inside.block.finish()
    context.places[place] = node
    return node


def _system_fields(context: Context, block: Block) -> dict[str, Callable[[World[Character]], str]]:
    combat, found = context.rules.combat, {}
    for field in combat.fields:
        if field.name in block:
            read = partial(_system_field, context, block.fields[field.name].where, field.read)
            if blanks := block.read(field.name, read, None):
                found[field.name] = blanks
    combat.note_words({name: blanks.with_all(1) for name, blanks in found.items()}, context.words)
    readers = {field.name: field.read for field in combat.fields}
    return {name: partial(_as_it_stands, blanks, readers[name]) for name, blanks in found.items()}


def _system_field(
    context: Context, where: Where, read: Callable[[str], object], text: str
) -> numbers.Blanks:
    blanks, _ = numbers.proven(numbers.blanks(context, key(text), where), lambda one, _: read(one))
    return blanks


def _as_it_stands(
    blanks: numbers.Blanks, read: Callable[[str], object], world: World[Character]
) -> str:
    text = blanks.filled(world)
    if blanks.sums:
        # A number that the system does not allow is refused now, at the fight's own line.
        read(text)
    return text


def _flee_after(context: Context, block: Block, *, has_branch: bool) -> Number | None:
    """The round after which the hero can flee, if at all."""
    after = block.read(
        "flee", lambda text: _read_flee(context, text, block.fields["flee"].where), 0
    )
    if has_branch:
        return after
    if "flee" in block and after is not None:
        message = "The hero cannot flee, because this fight has no @flee branch."
        block.report.warning(block.fields["flee"].where, "no-flee-branch", message)
    return None


def _read_flee(context: Context, text: str, where: Where) -> Number | None:
    """Read a fight's `flee:` as the round after which flight is allowed, if it ever is."""
    if after := re.fullmatch(r"after round (\(.*\)|\S+)", key(text)):
        return numbers.read(context, after[1], where, 0)
    if key(text) not in ("yes", "always", "no", "never"):
        raise Refusal('Write "flee: after round 2", "flee: always" or "flee: never".')
    return 0 if key(text) in ("yes", "always") else None


def _modifiers(context: Context, block: Block) -> tuple[nodes.Modifier, ...]:
    """Read a fight's `modifier:`, each with its condition."""

    def read(text: str) -> tuple[nodes.Modifier, ...]:
        found, where = [], block.fields["modifier"].where
        for words, condition in checks.conditional_parts(context, text, where):
            blanks = numbers.blanks(context, words, where)
            if (term := values.modifier(blanks.with_all(1))) is None:
                raise Refusal('Write a sign, a number and a reason: "-2 knee-deep water".')
            value = blanks.sums[0] if blanks.sums else term.value
            step = context.rules.combat.step if context.common_first else 1
            found.append(nodes.Modifier(term.label, value, condition, step))
        return tuple(found)

    return block.read("modifier", read, ())
