"""Compiles what a foe does of its own, and starts one definition from another with `like:`."""

import re
from collections.abc import Collection, Mapping

from solo import limits
from solo.errors import Refusal
from solo.rulebook.definitions import Block
from solo.script import nodes, places, stock
from solo.script.compile import blocks, numbers
from solo.script.compile.context import Context
from solo.script.nodes import Habit, Habits, Move
from solo.script.syntax.definitions import RawDefinition
from solo.script.syntax.scanner import Row
from solo.text.names import did_you_mean, key

_IF = re.compile(r"\s@if\s", re.IGNORECASE)
_MOVE = re.compile(
    r"([^:]+?)(?:,?\s+every\s+(\(.*?\)|[^\s:]+)(?:\s+rounds?)?)?\s*:\s*(.+)", re.IGNORECASE
)
_EXAMPLE = "Write this like `@move Haymaker, every 3: The troll draws back a fist.`"
_USUALLY_EVERY = 3


def lineages(characters: Mapping[str, Block]) -> dict[str, list[str]]:
    """Give each block the lines of those that it is `like`, and name those, the nearest first."""
    models = {name: _model(block, characters) for name, block in characters.items()}
    found: dict[str, list[str]] = {}
    for name, block in characters.items():
        line = [name]
        while (model := models[line[-1]]) and len(line) <= limits.NESTING:
            line.append(model)
        if models[line[-1]]:
            message = f'"like:" goes round in a circle, or over {limits.NESTING} deep, from here.'
            block.report.error(block.fields["like"].where, "bad-value", message)
            line = [name]
        block.lacks_its_model = block.kind == "foe" and "like" in block and not line[1:]
        found[name] = line[1:]
    for name in sorted(found, key=lambda name: len(found[name])):
        if found[name]:
            characters[name].inherit(characters[found[name][0]])
    return found


def _model(block: Block, characters: Mapping[str, Block]) -> str | None:
    def defined(name: str) -> str:
        if key(name) not in characters:
            hint = did_you_mean(name, [other.name for other in characters.values()])
            raise Refusal(f'There is no foe called "{name}" to be like.{hint}', "unknown-foe")
        return key(name)

    return block.read("like", defined, None) if block.kind == "foe" else None


def with_own_habits(characters: Mapping[str, Block]) -> set[str]:
    """The foes that take none from those that they are like. It is read before `lineages`."""
    foes = {name: block for name, block in characters.items() if block.kind == "foe"}
    return {name for name, block in foes.items() if block.word("habits", ["own"], "")}


def habits(
    context: Context,
    characters: Mapping[str, RawDefinition],
    models: Mapping[str, list[str]],
    starts_afresh: Collection[str],
) -> dict[str, Habits]:
    """Each foe's own habits, laid over those of the foes that it is like."""
    own = {name: _own_habits(context, raw) for name, raw in characters.items() if raw.habits}
    found: dict[str, Habits] = {}
    for name in characters:
        line = [name, *models[name]]
        fresh = next((at for at, one in enumerate(line) if one in starts_afresh), len(line))
        for layer in [own[one] for one in reversed(line[: fresh + 1]) if one in own]:
            under = found.get(name, Habits())
            inherited = {one: move for one, move in under.moves.items() if one not in layer.moves}
            found[name] = Habits(
                {**layer.moves, **inherited},
                layer.on_hit or under.on_hit,
                layer.each_round or under.each_round,
            )
    return found


def _own_habits(context: Context, raw: RawDefinition) -> Habits:
    foe = raw.block
    moves: dict[str, Move] = {}
    others: dict[str, Habit] = {}
    usual = context.common_first
    context.in_fight, context.foe_rank = True, context.cast[foe.key].rank
    for statement in context.statements(raw.habits, places.of_foe(foe.key)):
        row, place = statement.head, statement.place
        context.begin(place)
        context.common_first = usual or stock.is_stock(row.where.file)
        first = blocks.body(context, row, place, nodes.Resume(row.where))
        passage = nodes.Scene(row.where, first, foe.name, place, None, tuple(context.nodes))
        try:
            if row.word == "move":
                move = _move(context, row, Habit(foe.key, passage))
                is_new = moves.setdefault(key(move.name), move) is move
            else:
                habit = Habit(foe.key, passage)
                is_new = others.setdefault(_occasion(row), habit) is habit
            if not is_new:
                raise Refusal(f"{foe.name} has this twice.", "duplicate-name")
        except Refusal as refusal:
            context.report.refused(row.where, refusal)
    context.in_fight, context.foe_rank, context.common_first = False, 0, usual
    return Habits(moves, others.get("hit"), others.get("round"))


def _occasion(row: Row) -> str:
    if (row.word, key(row.text)) not in (("on", "hit"), ("each", "round")):
        raise Refusal("A foe can have `@move`, `@on hit` and `@each round`.", "syntax")
    return key(row.text)


def _move(context: Context, row: Row, habit: Habit) -> Move:
    """The `@if` may stand before the colon, or at the end of the line."""
    text, *conditions = _IF.split(row.text, maxsplit=1)
    if conditions and ":" not in text:
        conditions[0], colon, warning = conditions[0].partition(":")
        text = f"{text.rstrip(', ')}{colon}{warning}"
    if not (parts := _MOVE.fullmatch(text)) or "," in parts[1]:
        raise Refusal(_EXAMPLE, "syntax")
    return Move(
        habit.written_as,
        habit.passage,
        name=" ".join(parts[1].split()),
        every=numbers.read(context, parts[2], row.where, 1) if parts[2] else _USUALLY_EVERY,
        condition=context.expression(conditions[0], row.where) if conditions else None,
        warning=context.template(parts[3].strip(), row.where),
    )
