"""Sorts an adventure's sections into scenes and definitions, before any of them is compiled."""

import re
from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from solo.errors import Diagnostic, Report, ScriptError, Where
from solo.rulebook import values
from solo.rulebook.common import ANY
from solo.rulebook.definitions import Block, Definitions
from solo.script.adventure import Cover
from solo.script.places import scene_key
from solo.script.syntax.definitions import (
    RawDefinition,
    laid_over,
    opens_with_fields,
    read_definition,
)
from solo.script.syntax.forms import Grammar
from solo.script.syntax.headings import Headings
from solo.script.syntax.scanner import Section, every_row, scan
from solo.text.emphasis import unmarked
from solo.text.names import did_you_mean, key

_DEFINED = {"hero": "hero", "foe": "foe", "ally": "foe", "item": "item", "spell": "spell"}
_KINDS = {**_DEFINED, "table": "table"}
_NOT_IN_A_NAME = re.compile(r"[,()\[\]{}→]|->")
_AFTER_A_VARIABLE = re.compile(r"[-+=: ]")


class Contents(Struct):
    front: Block
    endings: list[str]
    scenes: dict[str, Section] = {}
    repeats: list[Section] = []
    """Scenes under a name that was taken. They are compiled only for their errors."""
    characters: dict[str, RawDefinition] = {}
    items: dict[str, RawDefinition] = {}
    spells: dict[str, RawDefinition] = {}
    tables: list[Section] = []
    """Each has for its title what follows "Table:"."""
    variants: list[RawDefinition] = []
    """The definitions that have a `rules:` line, until `take_variants` has chosen among them."""

    @property
    def kinds(self) -> tuple[dict[str, RawDefinition], ...]:
        return self.characters, self.items, self.spells

    def of_kind(self, kind: str) -> dict[str, RawDefinition]:
        return {"item": self.items, "spell": self.spells}.get(kind, self.characters)

    @property
    def report(self) -> Report:
        return self.front.report

    @property
    def heroes(self) -> tuple[str, ...]:
        blocks = [raw.block for raw in (*self.characters.values(), *self.variants)]
        return tuple(dict.fromkeys(block.name for block in blocks if block.kind == "hero"))

    def take_variants(self, system: str, systems: Collection[str]) -> None:
        """Lay each definition for a system over any of its name that is for every system."""
        taken: dict[tuple[str, str], Where] = {}
        for raw in self._variants_for(system, systems):
            block, raws = raw.block, self.of_kind(raw.block.kind)
            first = taken.setdefault((block.kind, block.key), block.where)
            if first is not block.where:
                self.report.error(block.where, "duplicate-name", _defined_at(block.name, first))
            else:
                raws[block.key] = laid_over(raw, raws[block.key]) if block.key in raws else raw
        self.variants = []

    def characters_under(self, system: str, systems: Collection[str]) -> dict[str, Block]:
        """The heroes and foes that `take_variants` would leave."""
        variants = [raw.block for raw in self._variants_for(system, systems)]
        people = {block.key: block for block in variants if block.kind in ("hero", "foe")}
        return _blocks(self.characters) | people

    def _variants_for(self, system: str, systems: Collection[str]) -> list[RawDefinition]:
        def read(text: str) -> list[str]:
            return [values.one_of(one, systems, "rule system") for one in values.entries(text)]

        return [raw for raw in self.variants if system in raw.block.read("rules", read, ())]

    @property
    def definitions(self) -> Definitions:
        return Definitions(_blocks(self.characters), _blocks(self.items), _blocks(self.spells))

    def variables(self) -> set[str]:
        """The names that any line sets. It reads them all, so it is for rare doubts."""
        rows = [row for section in self.scenes.values() for row in section.rows]
        rows += [item.use for item in self.items.values() if item.use]
        rows += [row for raw in self.characters.values() for row in raw.habits]
        setters = {row.text for row in every_row(rows) if row.word in ("set", "ask", "shop")}
        return {_AFTER_A_VARIABLE.split(key(text), 1)[0].replace("\\_", "_") for text in setters}

    def cover(self, systems: Collection[str]) -> Cover:
        front = self.front
        systems = [*systems, ANY]
        return Cover(
            front.require("title", str, ""),
            front.require("rules", lambda text: values.one_of(text, systems, "rule system"), ""),
            front.read("author", str, ""),
            front.read("summary", str, ""),
            front.number("minutes", 0, low=1) or None,
            self.heroes,
            frozenset(self.endings),
        )


def _blocks(definitions: Mapping[str, RawDefinition]) -> dict[str, Block]:
    return {name: definition.block for name, definition in definitions.items()}


def read_stock(file: str, text: str, grammar: Grammar, report: Report) -> Contents:
    """A file of definitions that is no adventure, and so needs no front matter."""
    found = Contents(Block("front matter", "", Where(file, 1, ""), report), [])
    sections = scan(file, text, grammar, report).sections
    headings = Headings(sections, found.front)
    for section in sections:
        _file(section, found, headings, report)
    return found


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
    headings = Headings([section for scanned in scans for section in scanned.sections], front)
    for scanned in scans:
        if scanned.front and scanned.front is not front:
            message = f"An adventure has one front matter, and it is in {front.where.file}."
            report.error(scanned.front.where, "duplicate-name", message)
        for section in scanned.sections:
            parts = [section]
            if scanned.has_minor_headings:
                parts = headings.with_quiet_scenes(section, is_scene=not _heading(section)[1])
            for part in parts:
                _file(part, found, headings, report)
    return found


def _heading(section: Section) -> tuple[str, str | None, str]:
    """The word before a title's colon, the kind of thing that it starts if any, and the rest."""
    if section.quiet or ":" not in section.title:
        return "", None, section.title
    prefix, _, name = section.title.partition(":")
    if key(prefix) not in _KINDS:
        prefix, _, name = unmarked(section.title).partition(":")
    return prefix, _KINDS.get(key(prefix)), name.strip()


def _file(section: Section, found: Contents, headings: Headings, report: Report) -> None:
    prefix, kind, name = _heading(section)
    if kind == "table" and headings.is_a_table(section):
        found.tables.append(replace(section, title=unmarked(name)))
        return
    if kind in (None, "table"):
        kind, name = None, section.title
    if not is_a_name(name):
        message = "A heading needs a name of up to 200 characters, with no comma, bracket or arrow."
        report.error(section.where, "bad-name", message)
    if kind:
        raw = read_definition(Block(kind, name, section.where, report), section.rows)
        if "rules" in raw.block.fields:
            found.variants.append(raw)
            return
        first = found.of_kind(kind).setdefault(key(name), raw).block.where
    else:
        if prefix and opens_with_fields(section.rows) and (hint := did_you_mean(prefix, _DEFINED)):
            report.error(section.where, "bad-name", f'"{prefix}" is no kind of definition.{hint}')
            return
        first = found.scenes.setdefault(scene_key(name), section).where
        if first is not section.where:
            found.repeats.append(section)
    if first is not section.where:
        report.error(section.where, "duplicate-name", _defined_at(name, first))


def is_a_name(name: str) -> bool:
    """Whether a scene, a definition or a table may be called this."""
    return 0 < len(name) <= 200 and not _NOT_IN_A_NAME.search(name)


def _defined_at(name: str, where: Where) -> str:
    return f'"{name}" is already defined, at {where.file}:{where.line}.'
