"""Finds what may be tables in a Markdown text: grids, lists, and plain lines."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from solo.tables.cells import cells, is_rule
from solo.tables.layouts import Cells, Item
from solo.text.emphasis import unmarked
from solo.text.joining import joined

_BOLD_TITLE = re.compile(r"(\*\*|__)(?:table\s*[-:–—]\s*)?([^*_]+?):?\1:?", re.IGNORECASE)
_TABLE_LABEL = re.compile(r"^table\s*:\s*(?=\S)", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?:\w[^\n]*:.*\n)(?:.*\n)*?---[ \t]*\n")
_UNDERLINED = re.compile(
    r"(?:\A|(?<=\n\n))(\w[^\n|]*)\n(?:(={3,})[ \t]*$|-{3,}[ \t]*$(?=\s*(?:[-*+] |[0-9]+[.)] |\|)))",
    re.MULTILINE,
)
_OTHER_BULLET = re.compile(r"[•◦▪‣·–—]\s+")
_BLOCK_ID = re.compile(r"(?:^|\s)\^[\w-]+$")
_CALLOUT = re.compile(r"\[![\w-]+\][-+]?\s*(.*)")

_Lines = list[tuple[int, str]]


class Block(Struct):
    """Lines that may be a table."""

    kind: Literal["grid", "list", "lines"]
    title: str
    grid: list[Cells] = []
    has_header: bool = False
    items: list[Item] = []
    id: str = ""
    """Obsidian's name for it, with the `^`."""
    lead: str = ""
    """The line of prose just above it."""


class Section(Struct):
    headings: tuple[str, ...]
    """Those that it stands under, ending in its own."""
    blocks: list[Block] = []

    def add(self, block: Block) -> None:
        above = self.blocks[-1] if self.blocks else None
        if above and above.kind == "lines" and above.title == block.title:
            block.lead = above.items[-1].text
        self.blocks.append(block)


def sections(text: str, title: str) -> list[Section]:
    """The blocks under each heading. `title` is that of those above any heading."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _UNDERLINED.sub(lambda found: f"{'#' if found[2] else '##'} {found[1]}\n", text)
    lines = text.split("\n")
    found = [Section(())]
    headings: dict[str, str] = {}
    for node in _unquoted(SyntaxTreeNode(_parser().parse(text))):
        if node.type == "heading":
            title = _TABLE_LABEL.sub("", unmarked(node.children[0].content)) or title
            headings = {tag: words for tag, words in headings.items() if tag < node.tag}
            headings[node.tag] = title
            found.append(Section(tuple(headings.values())))
        elif node.type in ("bullet_list", "ordered_list"):
            for block in _lists(node, title):
                found[-1].add(block)
        elif node.type == "paragraph" and node.map:
            numbered = [(at + 1, lines[at].strip().lstrip("> ")) for at in range(*node.map)]
            title = _add_paragraph(found[-1], numbered, title)
    return found


@cache
def _parser() -> MarkdownIt:
    # An indented line is no code here, and a rule under a list's last line makes no heading.
    # A grid comes as a paragraph, since people's grids are looser than Markdown allows.
    return MarkdownIt("commonmark").disable(["inline", "code", "lheading"])


def _unquoted(parent: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    for node in parent.children:
        if node.type == "blockquote":
            yield from _unquoted(node)
        else:
            yield node


def _lists(node: SyntaxTreeNode, title: str) -> Iterator[Block]:
    """A block id on a line of its own ends a list. One at the end of an item is only the item's."""
    block = Block("list", title)
    for item in node.children:
        assert item.map
        texts = [inner.content for inner in item.walk() if inner.type == "inline"]
        lines = [line.strip() for text in texts for line in text.split("\n")]
        text = _BLOCK_ID.sub("", joined(lines))
        block.items.append(Item(item.map[0] + 1, text, int(item.info) if item.info else None))
        if lines and _BLOCK_ID.fullmatch(lines[-1]):
            block.id = lines[-1]
            yield block
            block = Block("list", title)
    if block.items:
        yield block


def _add_paragraph(section: Section, lines: _Lines, title: str) -> str:
    """Add a paragraph's blocks, and give the title that holds from here on."""
    if bold := _BOLD_TITLE.fullmatch(lines[0][1]):
        title, lines = bold[2].strip(), lines[1:]
    elif callout := _CALLOUT.fullmatch(lines[0][1]):
        title, lines = unmarked(callout[1]) or title, lines[1:]
    ids = [text for _, text in lines if text[:1] == "^" and _BLOCK_ID.fullmatch(text)]
    lines = [one for one in lines if one[1] not in ids]
    if _is_grid(lines):
        if above := list(takewhile(lambda one: "|" not in one[1], lines)):
            title = _add_paragraph(section, above[:-1], title) if len(above) > 1 else title
            title = _add_paragraph(section, above[-1:], title)
        grid = [Cells(at, cells(text)) for at, text in lines[len(above) :] if not is_rule(text)]
        if grid:
            section.add(Block("grid", title, grid, len(above) + len(grid) < len(lines)))
    elif bulleted := [one for one in lines if _OTHER_BULLET.match(one[1])]:
        items = [Item(at, text[1:].strip()) for at, text in bulleted]
        section.add(Block("list", title, items=items))
    elif lines:
        section.add(Block("lines", title, items=[Item(at, text) for at, text in lines]))
    if ids and section.blocks:
        section.blocks[-1].id = ids[-1]
    return title


def _is_grid(lines: _Lines) -> bool:
    """People leave out the rule of dashes, or give it too few cells, and still mean a grid."""
    if any(is_rule(text) for _, text in lines):
        return True
    return 2 * sum(len(cells(text)) > 1 for _, text in lines) > len(lines)
