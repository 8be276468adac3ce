"""Reads the random tables of a Markdown text, and gives each its name."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from solo.errors import Refusal
from solo.tables import dice, layouts, purpose
from solo.tables.blocks import Block, Section, sections
from solo.tables.layouts import BadRow, Item
from solo.tables.table import Table
from solo.text.emphasis import unmarked
from solo.text.names import key

_CAPTION = re.compile(r"(?!roll\b)((?:[^\s.!?:`]+ ){0,5}[^\s.!?:`]+):?", re.IGNORECASE)

_Found = list[tuple[Block, Table]]


def read_tables(text: str, title: str = "") -> Iterator[Table | BadRow]:
    """The tables among someone's notes, and in place of one that cannot be read, the reason.

    `title` names those above any heading.
    """
    parts = sections(text, title)
    blocks = [block for section in parts for block in section.blocks]
    has_dice = any(dice.in_header(one[0]) for block in blocks for one in block.grid[:3])
    for section in parts:
        found: _Found = []
        for _, titled in groupby(section.blocks, key=lambda block: block.title):
            try:
                found += _named(_among_notes(list(titled), has_dice), section)
            except BadRow as bad:
                yield bad
        # Plain lines under a bold title, beside a real table, are remarks on it.
        surer = [table for block, table in found if block.kind != "lines"]
        yield from surer or [table for _, table in found]


def read_table(text: str, title: str) -> Table:
    """The table in a text that is meant to hold just one."""
    blocks = [block for section in sections(text, title) for block in section.blocks]
    for block in blocks:
        block.title = title
    grids = _of_kind("grid", blocks)
    tables = [table for _, table in _of_grids(grids)]
    if grids and not tables:
        message = "The first column needs the totals, like 1-3, under the dice, like d6."
        raise BadRow(message, grids[0].grid[0].line)
    if len(tables) > 1:
        message = "The totals start again here. Give each table a heading of its own."
        raise BadRow(message, tables[1].rows[0].line)
    if tables:
        return tables[0]
    if items := _items(_of_kind("list", blocks) or _plain_rows(blocks)):
        return layouts.from_list(title, items)
    raise Refusal("This table has no rows. Write a list, or a Markdown table.", "bad-table")


def _among_notes(blocks: list[Block], has_dice: bool) -> _Found:
    """A grid counts before a list, and a list before plain lines: the rest introduces it."""
    grids = [
        replace(one, grid=layouts.with_roll_first(one.grid)) for one in _of_kind("grid", blocks)
    ]
    with_totals = [one for one in grids if not purpose.lacks_totals(one.grid)]
    found = _of_grids([one for one in with_totals if not purpose.is_reference(one.grid, one.title)])
    lists = _whole_lists(blocks)
    # Obsidian's dice roller picks a line of any grid that has an id.
    lists += [_as_list(one) for one in grids if one.id and purpose.lacks_totals(one.grid)]
    chosen = [one for one in lists if one.id or not found]
    chosen = [one for one in chosen if purpose.is_list_to_roll(one, blocks[-1], has_dice)]
    if not (grids or lists) and (lines := _plain_rows(blocks)):
        whole = replace(lines[-1], items=_items(lines), lead=lines[0].lead)
        chosen = [whole] if purpose.are_lines_to_roll(whole) else []
    return found + [(one, layouts.from_list(one.title, one.items)) for one in chosen]


def _of_kind(kind: str, blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if block.kind == kind]


def _items(blocks: list[Block]) -> list[Item]:
    return [item for block in blocks for item in block.items]


def _of_grids(grids: list[Block]) -> _Found:
    found: _Found = []
    for block in grids:
        for table in layouts.from_grid(block.title, block.grid, has_header=block.has_header):
            if found and _goes_on(*found[-1], table):
                first, above = found.pop()
                found.append(
                    (replace(first, id=block.id), layouts.joined(block.title, above, table))
                )
            else:
                found.append((block, table))
    return found


def _goes_on(block: Block, above: Table, below: Table) -> bool:
    return not block.id and above.name == below.name and layouts.continues(above.rows, below.rows)


def _whole_lists(blocks: list[Block]) -> list[Block]:
    """Markdown starts a new list at a change of bullet, which its writer did not mean."""
    lists: list[Block] = []
    for block in _of_kind("list", blocks):
        items = [item for item in block.items if item.text]
        if lists and not (block.lead or lists[-1].id):
            lists[-1] = replace(lists[-1], items=lists[-1].items + items, id=block.id)
        elif items:
            lists.append(replace(block, items=items))
    return lists


def _as_list(grid: Block) -> Block:
    body = grid.grid[1:] if grid.has_header else grid.grid
    items = [Item(one.line, ", ".join(filter(None, one.cells))) for one in body if any(one.cells)]
    return replace(grid, items=items)


def _plain_rows(blocks: list[Block]) -> list[Block]:
    """Where some paragraphs have several lines, one of a single line is not a row."""
    paragraphs = _of_kind("lines", blocks)
    return [one for one in paragraphs if len(one.items) > 1] or paragraphs


def _named(found: _Found, section: Section) -> _Found:
    """Tables that share a title go by their captions, or else their columns or their ids."""
    own = [_own_names(block, table) for block, table in found]
    names = [table.name for _, table in found]
    if len(set(names)) < len(names):
        for choice in zip(*own, strict=True):
            if len({key(name) for name in choice}) == len(names):
                names = [new or old for new, old in zip(choice, names, strict=True)]
                break
    named = []
    for (block, table), name, others in zip(found, names, own, strict=True):
        aliases = [key(block.id), block.title, _slug(block.title), *others]
        within = [dice.split_title(heading)[0] for heading in section.headings]
        table = replace(
            table,
            name=name,
            aliases=tuple(filter(None, aliases)),
            within=tuple([heading for heading in within if heading != name]),
        )
        named.append((block, table))
    return named


def _own_names(block: Block, table: Table) -> tuple[str, str, str]:
    caption = _CAPTION.fullmatch(unmarked(block.lead))
    column = table.aliases[0] if table.aliases else ""
    return dice.split_title(caption[1])[0] if caption else "", column, block.id[1:]


def _slug(heading: str) -> str:
    """A heading as a link such as `[gear](#extra-gear)` spells it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
