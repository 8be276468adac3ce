"""Finds what ties an item's use to its story, so that it would meddle with that of another."""

from msgspec.structs import replace

from solo.engine import staging
from solo.errors import Where
from solo.script import nodes
from solo.script.adventure import Adventure, Use
from solo.script.carried import lines_of
from solo.script.syntax.scanner import Row
from solo.text.names import key

_PARTS_OF_A_STORY: tuple[Use, ...] = ("scene", "visits", "table", "joined")
_USES_OF_A_VARIABLE: tuple[Use, ...] = ("read", "set")
_LATER_ARMS = ("elif", "else")
_ARMS = ("if", *_LATER_ARMS)


def tied_lines(adventure: Adventure) -> set[Where]:
    """The lines that name a scene, table, ally or variable, or that steer the whole story."""
    mentions = adventure.mentions
    lines = {where for part in _PARTS_OF_A_STORY for _, where in mentions.get(part, ())}
    variables = set(staging.variables_of(adventure)).difference(adventure.rules.writers)
    for use in _USES_OF_A_VARIABLE:
        lines.update(where for name, where in mentions.get(use, ()) if key(name) in variables)
    for passage in adventure.defined_passages:
        steering = [node for node in passage.nodes if isinstance(node, nodes.End | nodes.Chapter)]
        lines.update(node.where for node in steering)
    return lines


def untied(use: Row, tied: set[Where]) -> Row | None:
    """A use without its asides, if that frees it. An aside is an `@if` that only chooses words."""
    if tied.isdisjoint(lines_of(use)):
        return use
    body = [row for group in _groups(use.body) if not _is_aside(group, tied) for row in group]
    rest = replace(use, body=body)
    return rest if body and tied.isdisjoint(lines_of(rest)) else None


def _groups(rows: list[Row]) -> list[list[Row]]:
    """Each row, with any `@elif` and `@else` that follow it."""
    groups: list[list[Row]] = []
    for row in rows:
        if groups and row.word in _LATER_ARMS:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _is_aside(group: list[Row], tied: set[Where]) -> bool:
    for arm in group:
        only_words = all(row.kind == "prose" for row in arm.body)
        if not (arm.word in _ARMS and arm.body and only_words):
            return False
    return any(line in tied for arm in group for line in lines_of(arm))
