"""Sorts an adventure's sections into scenes and definitions, before any of them is compiled."""

import re
from collections.abc import Collection, Mapping

from msgspec import Struct

from solo.errors import Diagnostic, Report, ScriptError, Where
from solo.rulebook import values
from solo.rulebook.definitions import Block, Definitions
from solo.script.adventure import Cover
from solo.script.nodes import Template
from solo.script.places import scene_key
from solo.script.syntax import fields
from solo.script.syntax.forms import Grammar
from solo.script.syntax.scanner import Row, Section, scan
from solo.text.emphasis import unmarked
from solo.text.names import did_you_mean, key

_KINDS = {"hero": "hero", "foe": "foe", "ally": "foe", "item": "item", "spell": "spell"}
_HABITS = ("move", "on", "each")
_NOT_IN_A_NAME = re.compile(r"[,()\[\]{}→]|->")


class RawDefinition(Struct):
    """A hero, foe, item or spell as it is written."""

    block: Block
    description: str
    use: Row | None
    habits: list[Row] = []


class Contents(Struct):
    front: Block
    endings: list[str]
    scenes: dict[str, Section] = {}
    repeats: list[Section] = []
    """Scenes under a name that was taken. They are compiled only for their errors."""
    characters: dict[str, RawDefinition] = {}
    items: dict[str, RawDefinition] = {}
    spells: dict[str, RawDefinition] = {}

    @property
    def definitions(self) -> Definitions:
        return Definitions(_blocks(self.characters), _blocks(self.items), _blocks(self.spells))

    def sets(self, variable: str) -> bool:
        """Whether any line sets a variable. It reads them all, so it is for rare doubts."""
        rows = [row for section in self.scenes.values() for row in section.rows]
        rows += [item.use for item in self.items.values() if item.use]
        while rows:
            row = rows.pop()
            if row.word in ("set", "ask") and re.split(r"[-+=: ]", key(row.text))[0] == variable:
                return True
            rows += row.body
        return False

    def cover(self, systems: Collection[str]) -> Cover:
        front = self.front
        blocks = [raw.block for raw in self.characters.values()]
        return Cover(
            front.require("title", str, ""),
            front.require("rules", lambda text: values.one_of(text, systems, "rule system"), ""),
            front.read("author", str, ""),
            front.read("summary", str, ""),
            front.number("minutes", 0, low=1) or None,
            tuple(block.name for block in blocks if block.kind == "hero"),
            frozenset(self.endings),
        )


def _blocks(definitions: Mapping[str, RawDefinition]) -> dict[str, Block]:
    return {name: definition.block for name, definition in definitions.items()}


def read_contents(scripts: Mapping[str, str], grammar: Grammar, report: Report) -> Contents:
    scans = [scan(file, text, grammar, report) for file, text in scripts.items()]
    # The file with the front matter goes first, since its first scene is the default start.
    scans.sort(key=lambda found: found.front is None)
    if (front := scans[0].front) is None:
        file, text = next(iter(scripts.items()))
        cause = "This adventure has no front matter." if text.strip() else "This file is empty."
        message = f'{cause} Start it with "title:" and "rules:" lines between two "---" lines.'
        where = Where(file, 1, text.partition("\n")[0])
        raise ScriptError([Diagnostic(where, "error", "missing-key", message)])
    found = Contents(front, [title for scanned in scans for title in scanned.endings])
    for scanned in scans:
        if scanned.front and scanned.front is not front:
            message = f"An adventure has one front matter, and it is in {front.where.file}."
            report.error(scanned.front.where, "duplicate-name", message)
        for section in scanned.sections:
            _file(section, found, report)
    return found


def _file(section: Section, found: Contents, report: Report) -> None:
    prefix, colon, name = section.title.partition(":")
    if key(prefix) not in _KINDS:
        prefix, colon, name = unmarked(section.title).partition(":")
    kind = _KINDS.get(key(prefix)) if colon else None
    name = name.strip() if kind else section.title
    if not 0 < len(name) <= 200 or _NOT_IN_A_NAME.search(name):
        message = "A heading needs a name of up to 200 characters, with no comma, bracket or arrow."
        report.error(section.where, "bad-name", message)
    if kind:
        raws = {"item": found.items, "spell": found.spells}.get(kind, found.characters)
        raw = _raw_definition(Block(kind, name, section.where, report), section.rows)
        first = raws.setdefault(key(name), raw).block.where
    else:
        if colon and _opens_with_fields(section.rows) and (hint := did_you_mean(prefix, _KINDS)):
            report.error(section.where, "bad-name", f'"{prefix}" is no kind of definition.{hint}')
            return
        first = found.scenes.setdefault(scene_key(name), section).where
        if first is not section.where:
            found.repeats.append(section)
    if first is not section.where:
        message = f'"{name}" is already defined, at {first.file}:{first.line}.'
        report.error(section.where, "duplicate-name", message)


def _opens_with_fields(rows: list[Row]) -> bool:
    if not (rows and rows[0].kind == "prose" and (field := fields.FIELD.fullmatch(rows[0].text))):
        return False
    # Formatters put a blank line under a heading, so that alone does not start the description.
    is_sentence = field[1][0].isupper() and (field[1].count(" ") > 1 or field[0][-1] in ".!?")
    return not (rows[0].after_blank and is_sentence)


def _raw_definition(block: Block, rows: list[Row]) -> RawDefinition:
    raw = RawDefinition(block, "", None)
    description: list[str] = []
    in_fields = _opens_with_fields(rows)
    for row in rows:
        in_fields &= row is rows[0] or not row.after_blank
        if row.word == "use" and block.kind == "item" and raw.use is None:
            raw.use = row
        elif row.word in _HABITS and block.kind == "foe":
            raw.habits.append(row)
            in_fields = False
        elif in_fields:
            needs = 'This is no "key: value" line. A blank line goes before a description.'
            fields.add_field(block, row, needs)
        elif row.kind == "prose":
            if row.text[0].islower() and row.after_blank and fields.FIELD.fullmatch(row.text):
                message = "This is read as description, because a blank line comes before it."
                block.report.warning(row.where, "stray-key", message)
            description += ["\n" if row.after_blank else " ", row.text]
        elif row.kind != "break":
            message = f'This is inside the {block.kind} "{block.name}". Start a scene with "##".'
            block.report.error(row.where, "syntax", message)
    raw.description = Template("".join(description[1:])).outline
    return raw
