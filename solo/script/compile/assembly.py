"""Compiles all the scenes and definitions of an adventure under one rule system."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from solo import limits
from solo.model.events import Heading
from solo.model.world import Character, stow
from solo.rulebook import values
from solo.rulebook.common import RANKS
from solo.rulebook.definitions import Block, Book
from solo.rulebook.gear import approach_modifiers
from solo.rulebook.system import System
from solo.script import nodes, places
from solo.script.adventure import Adventure, Definition
from solo.script.compile import blocks, decks, foes, shown
from solo.script.compile.commands import commands_of
from solo.script.compile.conditions import read_conditions
from solo.script.compile.context import Context
from solo.script.compile.kept import read_kept
from solo.script.places import scene_key
from solo.script.syntax.contents import Contents
from solo.script.syntax.definitions import RawDefinition
from solo.script.syntax.scanner import Row, Section
from solo.text.emphasis import unmarked
from solo.text.names import key

Systems: TypeAlias = Mapping[str, Callable[[Book], System[Character]]]
"""What sets up each rule system, by its name in the front matter."""


def assemble(parts: Contents, systems: Systems, system: str, edition: int) -> Adventure:
    front, report, cover = parts.front, parts.report, parts.cover(systems)
    book = Book.of(front, parts.definitions)
    starts_afresh = foes.with_own_habits(book.characters)
    models = foes.lineages(book.characters)
    rules = systems[system](book)
    if book.is_for_any_rules:
        rules.keep_to_common_names()
    cast = {name: _character(rules, block) for name, block in book.characters.items()}
    context = Context(rules, commands_of(rules), cast, report, parts.variables)
    context.common_first = book.is_for_any_rules
    context.on_approaches = approach_modifiers(book)

    def scene_named_by(field: str) -> str | None:
        if field not in front:
            return None
        return context.scene(front.fields[field].value, front.fields[field].where)

    start = scene_named_by("start") or next(iter(parts.scenes), None)
    defeat = scene_named_by("defeat")
    gear, may_build = front.read("gear", values.pack, None) or {}, front.flag("build", True)
    if start is None:
        report.error(front.where, "syntax", 'There are no scenes. Start one with "## Name".')
    if not (may_build or cover.heroes):
        message = 'With "build: no" there must be a "## Hero:" to play.'
        report.error(front.fields["build"].where, "bad-value", message)
    in_sight = shown.read_shown(context, front)
    kept = read_kept(context, front)
    front.finish(shared=True)
    for block in book.blocks:
        block.finish()

    if parts.tables:
        # Most adventures have no table, and the Markdown parser is slow to load.
        from solo.script.compile import tables

        tables.read_tables(context, parts.tables)
    for name, section in parts.scenes.items():
        decks.read_cards(context, name, section.rows)
    former_names: dict[str, str] = {}
    scenes = {name: _scene(context, part, former_names) for name, part in parts.scenes.items()}
    for section in parts.repeats:
        _scene(context, section, {})
    context.places.update(scenes)
    characters, items, spells = (
        {name: _definition(context, book, raw) for name, raw in raws.items()}
        for raws in (parts.characters, parts.items, parts.spells)
    )
    habits = foes.habits(context, parts.characters, models, starts_afresh)
    return Adventure(
        cover=cover,
        system=system,
        on_approaches=context.on_approaches,
        edition=edition,
        rows=_rows(parts),
        rules=rules,
        grammar=context.commands,
        words=context.words,
        vocabulary=context.vocabulary,
        start=start or "",
        defeat=defeat,
        gear=gear,
        may_build=may_build,
        scenes=scenes,
        former_names={old: new for old, new in former_names.items() if old not in scenes},
        cast=cast,
        characters=characters,
        habits=habits,
        items=items,
        spells=spells,
        tables=context.tables,
        decks=context.decks,
        shown=in_sight,
        sequences=context.sequences,
        places=context.places,
        choices=context.choices,
        mentions=context.mentions,
        prose=context.prose,
        sides=frozenset(context.sides),
        kept=kept,
    )


def _rows(parts: Contents) -> dict[str, list[Row]]:
    scenes = {name: section.rows for name, section in parts.scenes.items()}
    uses = {places.of_item(name): [item.use] for name, item in parts.items.items() if item.use}
    habits = {places.of_foe(name): raw.habits for name, raw in parts.characters.items()}
    return scenes | uses | {place: rows for place, rows in habits.items() if rows}


def _character(rules: System[Character], block: Block) -> Character:
    who = rules.character(block)
    who.kind = who.id = block.key
    who.rank = block.number("rank", 0, 0, RANKS if block.kind == "foe" else limits.NUMBER)
    who.immune = block.read("immune", read_conditions, ())
    for stack in (block.read("gear", values.pack, None) or {}).values():
        stow(who.pack, stack.name, stack.count)
    return who


def _scene(context: Context, section: Section, former_names: dict[str, str]) -> nodes.Scene:
    title = unmarked(section.title)
    name, rows = key(title), []
    if title != section.title and key(section.title) != name:
        # A save may have the scene under its name with the marks.
        former_names[key(section.title)] = name
    cards = decks.card_rows(section.rows)
    for row in section.rows:
        if row.word == "was":
            _note_former_name(context, row, name, former_names)
        elif row not in cards:
            rows.append(row)
    context.begin(name)
    first = blocks.block(context, rows, name, nodes.Return(section.where, written=False))
    is_headed = not section.quiet and (cards or _has_prose(context.nodes))
    heading = Heading(title) if is_headed else None
    return nodes.Scene(section.where, first, title, name, heading, tuple(context.nodes))


def _note_former_name(context: Context, row: Row, name: str, former_names: dict[str, str]) -> None:
    if not row.text or former_names.setdefault(scene_key(row.text), name) != name:
        message = "@was needs a former name that no other scene claims."
        context.report.error(row.where, "duplicate-name", message)
    elif row.body:
        context.report.error(row.body[0].where, "indentation", "@was takes no body.")


def _has_prose(scene: list[nodes.Node]) -> bool:
    # The first line was compiled last, and is most often prose.
    for node in reversed(scene):
        if type(node) is nodes.Say or (type(node) is nodes.Roll and node.table is not None):
            return True
    return False


def _definition(context: Context, book: Book, raw: RawDefinition) -> Definition:
    block, use = raw.block, None
    if row := raw.use:
        context.begin(places.of_item(block.key))
        place = context.statements([row], places.of_item(block.key))[0].place
        if row.text:
            context.report.error(row.where, "syntax", "Only a jump may follow @use.")
        context.common_first = book.in_common_words(block)
        first = blocks.body(context, row, place, nodes.Resume(row.where))
        context.common_first = book.is_for_any_rules
        use = nodes.Scene(row.where, first, block.name, place, None, tuple(context.nodes))
    return Definition(block, raw.description, use, book.in_common_words(block))
