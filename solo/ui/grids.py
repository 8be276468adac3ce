"""Lays out a table of the story's, in columns if the screen has room for them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

_GAP = 2


def laid_out(rows: Sequence[list[Text]], console: Console, width: int, dash: str) -> Iterator[Text]:
    """The lines for a header and the rows under it."""
    header, *body = rows
    for cell in header:
        cell.stylize("bold")
    widths = _widths(rows, width)
    if widths is None:
        yield from _stacked(header, body)
        return
    if any(header):
        yield from _row(header, widths, console)
        yield Text((" " * _GAP).join(dash * cells for cells in widths), "dim")
    for row in body:
        yield from _row(row, widths, console)


def _widths(rows: Sequence[list[Text]], room: int) -> list[int] | None:
    """The widest columns give way, but none so far that a word would be broken."""
    columns = list(zip_longest(*rows, fillvalue=Text()))
    widths = [max(1, *[cell.cell_len for cell in column]) for column in columns]
    least = [max(1, *map(_longest_word, column)) for column in columns]
    room -= _GAP * (len(columns) - 1)
    if sum(least) > room:
        return None
    widths = [min(cells, room) for cells in widths]
    while sum(widths) > room:
        can_shrink = [at for at, cells in enumerate(widths) if cells > least[at]]
        widths[max(can_shrink, key=widths.__getitem__)] -= 1
    return widths


def _longest_word(cell: Text) -> int:
    return max([Text(word).cell_len for word in cell.plain.split()], default=0)


def _row(cells: list[Text], widths: list[int], console: Console) -> Iterator[Text]:
    wrapped = [cell.wrap(console, width) for cell, width in zip(cells, widths, strict=False)]
    for parts in zip_longest(*wrapped):
        line = Text()
        for part, width in zip(parts, widths, strict=False):
            cell = part or Text()
            cell.truncate(width + _GAP, pad=True)
            line += cell
        line.rstrip()
        yield line


def _stacked(header: list[Text], body: list[list[Text]]) -> Iterator[Text]:
    """Each row as lines of its own, where the columns are too many to stand side by side."""
    for index, row in enumerate(body or [header]):
        if index:
            yield Text()
        for title, cell in zip_longest(header if body else [], row, fillvalue=Text()):
            if cell:
                yield Text.assemble(title, ": ", cell) if title else cell
