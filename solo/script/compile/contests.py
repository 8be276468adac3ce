"""Compiles `@challenge` and `@fight`."""

import re
from typing import cast

from solo.errors import Refusal
from solo.model.rolls import Term
from solo.model.world import FightResult
from solo.rulebook import values
from solo.rulebook.definitions import Block
from solo.script import nodes, places
from solo.script.compile import checks
from solo.script.compile.blocks import body, branches_by_word, choices
from solo.script.compile.context import Context
from solo.script.expression import Expression
from solo.script.nodes import Choice, Node
from solo.script.syntax.fields import add_field
from solo.script.syntax.statements import FLATTENED, Statement
from solo.text.names import key

_THRESHOLDS = re.compile(r"(.+):\s*([^\s:]+)\s+against\s+(\S+)", re.IGNORECASE)
_IN_A_FIGHT = 'A fight holds only "key: value" lines, choices, @round, @each round and @when.'


def challenge(context: Context, statement: Statement, after: Node) -> Node:
    head, place = statement.head, statement.place
    offered: tuple[Choice, ...] = ()
    for part in context.statements(head.body, place):
        if part.head.kind == "choice":
            offered += choices(context, part, nodes.Resume(head.where))
        else:
            context.report.error(part.head.where, "syntax", "A challenge holds only choices.")
    written = branches_by_word(context, statement, after)
    if not (parts := _THRESHOLDS.fullmatch(head.text)):
        raise Refusal("Write this like `@challenge Raise the gate: 8 against 6`.", "syntax")
    if not offered:
        raise Refusal(f"A challenge needs indented choices. {FLATTENED}", "empty-branch")
    context.sides.add(6)
    title = context.template(parts[1].strip(), head.where)
    goal, limit = values.whole(parts[2], 1), values.whole(parts[3], 1)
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
        self.rounds: dict[int, Node] = {}
        self.each_round: Node | None = None
        self.triggers: list[nodes.Trigger] = []
        outer, context.in_fight = context.in_fight, True
        for part in context.statements(head.body, statement.place):
            self._add(part)
        context.in_fight = outer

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
            number = int(row.text) if re.fullmatch("[1-9][0-9]{0,8}", row.text) else 0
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
        foes=context.foes(head),
        fields=_system_fields(context, inside.block),
        modifiers=_modifiers(context, inside.block),
        flee_after=_flee_after(inside.block, has_branch="flee" in written),
        choices=tuple(inside.choices),
        rounds=inside.rounds,
        each_round=inside.each_round,
        triggers=tuple(inside.triggers),
        branches=cast("dict[FightResult, Node]", written),
    )
    inside.block.finish()
    context.places[place] = node
    return node


def _system_fields(context: Context, block: Block) -> dict[str, str]:
    combat, texts = context.rules.combat, {}
    for field in combat.fields:
        if block.read(field.name, field.read, None) is not None:
            texts[field.name] = key(block.fields[field.name].value)
    combat.note_words(texts, context.words)
    return texts


def _flee_after(block: Block, *, has_branch: bool) -> int | None:
    """The round after which the hero can flee, if at all."""
    after = block.read("flee", _read_flee, 0)
    if has_branch:
        return after
    if "flee" in block and after is not None:
        message = "The hero cannot flee, because this fight has no @flee branch."
        block.report.warning(block.fields["flee"].where, "no-flee-branch", message)
    return None


def _read_flee(text: str) -> int | None:
    """Read a fight's `flee:` as the round after which flight is allowed, if it ever is."""
    if after := re.fullmatch(r"after round (\S+)", key(text)):
        return values.whole(after[1], 0)
    if key(text) not in ("yes", "always", "no", "never"):
        raise Refusal('Write "flee: after round 2", "flee: always" or "flee: never".')
    return 0 if key(text) in ("yes", "always") else None


def _modifiers(context: Context, block: Block) -> tuple[tuple[Term, Expression | None], ...]:
    """Read a fight's `modifier:`, each with its condition."""

    def read(text: str) -> tuple[tuple[Term, Expression | None], ...]:
        found = []
        for words, condition in checks.conditional_parts(
            context, text, block.fields["modifier"].where
        ):
            if (term := values.modifier(words)) is None:
                raise Refusal('Write a sign, a number and a reason: "-2 knee-deep water".')
            found.append((term, condition))
        return tuple(found)

    return block.read("modifier", read, ())
