"""Finds the random tables in a Markdown text: grids, lists, and plain lines under a heading."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from solo.errors import Refusal
from solo.tables import layouts
from solo.tables.cells import cells, is_rule
from solo.tables.layouts import BadRow, Cells, Item
from solo.tables.table import Table
from solo.text.emphasis import unmarked
from solo.text.joining import joined

_BOLD_TITLE = re.compile(r"(\*\*|__)(?:table\s*[-:–—]\s*)?([^*_]+?):?\1:?", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[^\n]*:.*\n)(?:.*\n)*?---\n")
_OTHER_BULLET = re.compile(r"[•◦▪‣·–—]\s+")
_BLOCK_ID = re.compile(r"\^[\w-]+")


class _Block(Struct):
    """Lines that may be a table."""

    kind: Literal["grid", "list", "lines"]
    title: str
    grid: list[Cells] = []
    has_header: bool = False
    items: list[Item] = []


def read_tables(text: str, title: str = "") -> list[Table]:
    """The tables in a text. `title` names those above any heading. It raises `BadRow`."""
    tables = [table for blocks in _sections(text, title) for table in _tables(blocks)]
    # A lone sentence under a heading is only prose.
    return [table for table in tables if len(table.rows) > 1 or "{roll(" in table.rows[0].text]


def read_table(text: str, title: str) -> Table:
    """The table in a text that is meant to hold just one."""
    blocks = [block for section in _sections(text, title) for block in section]
    for block in blocks:
        block.title = title
    grids = [block for block in blocks if block.kind == "grid"]
    if grids and not _of_grids(grids):
        message = "The first column needs the totals, like 1-3, under the dice, like d6."
        raise BadRow(message, grids[0].grid[0].line)
    if not (tables := _tables(blocks)):
        raise Refusal("This table has no rows. Write a list, or a Markdown table.", "bad-table")
    if len(tables) > 1:
        message = "The totals start again here. Give each table a heading of its own."
        raise BadRow(message, tables[1].rows[0].line)
    return tables[0]


def _tables(blocks: list[_Block]) -> list[Table]:
    """A grid counts before a list, and a list before plain lines: the rest introduces it."""
    lists = [one for one in blocks if one.kind == "list"]
    lines = [one for one in blocks if one.kind == "lines"]
    return _of_grids(blocks) or _of_lists(lists) or _of_lists(_rows_among(lines))


def _of_grids(blocks: list[_Block]) -> list[Table]:
    tables: list[Table] = []
    for block in blocks:
        if block.kind != "grid":
            continue
        for table in layouts.from_grid(block.title, block.grid, has_header=block.has_header):
            above = tables[-1] if tables else None
            if above and above.name == table.name and layouts.continues(above.rows, table.rows):
                table = layouts.joined(block.title, tables.pop(), table)
            tables.append(table)
    return tables


def _of_lists(blocks: list[_Block]) -> list[Table]:
    by_title: dict[str, list[Item]] = {}
    for block in blocks:
        by_title.setdefault(block.title, []).extend(block.items)
    return [layouts.from_list(title, items) for title, items in by_title.items() if items]


def _rows_among(paragraphs: list[_Block]) -> list[_Block]:
    """Where some paragraphs have several lines, one of a single line is not a row."""
    return [one for one in paragraphs if len(one.items) > 1] or paragraphs


@cache
def _parser() -> MarkdownIt:
    # An indented line is no code here, and a rule under a list's last line makes no heading.
    return MarkdownIt("commonmark").enable("table").disable(["inline", "code", "lheading"])


def _sections(text: str, title: str) -> Iterator[list[_Block]]:
    """The blocks under each heading."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = text.split("\n")
    blocks: list[_Block] = []
    for node in _unquoted(SyntaxTreeNode(_parser().parse(text))):
        if node.type == "heading":
            yield blocks
            blocks, title = [], unmarked(node.children[0].content)
        elif node.type in ("bullet_list", "ordered_list"):
            blocks.append(_Block("list", title, items=list(map(_item, node.children))))
        elif node.type in ("table", "paragraph") and node.map:
            start, end = node.map
            numbered = [(at + 1, lines[at].strip().lstrip("> ")) for at in range(start, end)]
            numbered = [one for one in numbered if not _BLOCK_ID.fullmatch(one[1])]
            if numbered and (bold := _BOLD_TITLE.fullmatch(numbered[0][1])):
                title = bold[2].strip()
                del numbered[0]
            blocks += _grid_or_lines(title, numbered)
    yield blocks


def _unquoted(parent: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for node in parent.children:
        if node.type == "blockquote":
            yield from _unquoted(node)
        else:
            yield node


def _item(node: SyntaxTreeNode) -> Item:
    assert node.map
    texts = [inner.content for inner in node.walk() if inner.type == "inline"]
    lines = [line.strip() for text in texts for line in text.split("\n")]
    text = joined(line for line in lines if not _BLOCK_ID.fullmatch(line))
    return Item(node.map[0] + 1, text, int(node.info) if node.info else None)


def _grid_or_lines(title: str, lines: list[tuple[int, str]]) -> list[_Block]:
    """People leave out the rule of dashes, or give it too few cells, and still mean a grid."""
    has_rule = any(is_rule(text) for _, text in lines)
    grid = [Cells(number, cells(text)) for number, text in lines if not is_rule(text)]
    barred = [one for one in grid if len(one.cells) > 1]
    if grid and (has_rule or 2 * len(barred) > len(grid)):
        if barred:
            grid = [one for one in grid if one.line >= barred[0].line]
        return [_Block("grid", title, grid, has_rule)]
    bulleted = [one for one in lines if _OTHER_BULLET.match(one[1])]
    if bulleted:
        items = [Item(number, text[1:].strip()) for number, text in bulleted]
        return [_Block("list", title, items=items)]
    return [_Block("lines", title, items=[Item(number, text) for number, text in lines])]
