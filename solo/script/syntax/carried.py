"""Reads the definitions that a hero has brought, as a layer under the adventure's own."""

from collections.abc import Iterable

from solo.errors import Report, Where
from solo.rulebook.definitions import Block
from solo.script.carried import Carried
from solo.script.syntax.contents import Contents
from solo.script.syntax.definitions import RawDefinition
from solo.script.syntax.forms import Grammar
from solo.script.syntax.scanner import scan
from solo.text.names import key


def lay_under(parts: Contents, carried: Iterable[Carried], grammar: Grammar) -> None:
    """Add each definition whose name the adventure does not define itself."""
    for one in carried:
        definitions = parts.of_kind(one.kind)
        if key(one.name) not in definitions:
            definitions[key(one.name)] = _as_written(one, grammar, parts.report)


def _as_written(one: Carried, grammar: Grammar, report: Report) -> RawDefinition:
    block = Block(one.kind, one.name, Where(one.file, 1, one.name), report)
    block.is_carried, block.in_common_words = True, one.in_common_words
    for name, value in one.fields.items():
        block.add(name, value, Where(one.file, 1, f"{name}: {value}"))
    rows = scan(one.file, f"## Use\n{one.use}", grammar, report).sections[0].rows
    return RawDefinition(block, one.description, next(iter(rows), None))
