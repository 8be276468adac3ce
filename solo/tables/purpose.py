"""Tells what is for rolling on from the rest of someone's notes: steps, prices, contents, prose."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from solo.tables import dice, layouts
from solo.tables.blocks import Block
from solo.tables.layouts import Cells, Item
from solo.tables.ranges import read_ranges
from solo.text.emphasis import unmarked
from solo.text.names import key

_LOOKED_UP_BY = re.compile(
    r"(?:\w+ )?(?:level|lvl|rank|tier|cr|xp|score|cost|price|qty|quantity|year|age|step|page)s?"
)
_STEP = re.compile(
    r"(?:(?:first|then|next|finally),? )?(?:roll|choose|pick|select|record|write down|note) ",
    re.IGNORECASE,
)
_TASK_OR_CONTENTS = re.compile(r"\[[ xX]\] .*|\[[^\[\]]+\]\([^()]*\)")
_ABOUT_THE_NOTES = re.compile(
    r"to ?-?do( list)?|see also|(table of )?contents|references|sources|credits|links|tags"
    r"|change ?log|licen[cs]e|acknowledge?ments|(session )?(recap|summary|log)( [0-9]+)?"
)
_FIGURE = re.compile(r"[A-Za-z][A-Za-z ]{0,20}: *[-+]?[0-9]+( ?\S{1,4})?")
"""A line of a character's sheet or of a price list: "Speed: 30 ft"."""
_CALLS_FOR_A_ROLL = re.compile(r"\{roll\(|`dice:")
_SPEAKS_OF_ROLLING = re.compile(r"\b(?:roll|random|[0-9]*d[0-9%])", re.IGNORECASE)
_TWO_SENTENCES = re.compile(r"\w\w\w[.!?] +[A-Z].*[.!?:]$")
_LONG_LINE = 120
_WRAPPED_LINE = 55


def is_reference(grid: Sequence[Cells], title: str) -> bool:
    """Whether a grid's first column is a number that is looked up, such as a level."""
    if dice.split_title(title)[1] or any(dice.in_header(one[0]) for one in grid[:3]):
        return False
    return any(_LOOKED_UP_BY.fullmatch(key(unmarked(one[0]))) for one in grid[:2])


def lacks_totals(grid: Sequence[Cells]) -> bool:
    """Whether a grid of several columns is about dice at most, and has no totals for them."""
    if all(len(one.cells) == 1 for one in grid):
        return False
    with_totals = sum(read_ranges(one[0]) is not None for one in grid)
    return not with_totals or (not dice.in_header(grid[0][0]) and 3 * with_totals < len(grid))


def is_list_to_roll(block: Block, last: Block, has_dice: bool) -> bool:
    """`last` is the last block under its title, and `has_dice` whether any grid names dice."""
    if len(block.items) < 2:
        return any(_CALLS_FOR_A_ROLL.search(item.text) for item in block.items)
    if block.id or _has_totals(block):
        return True
    if _is_for_reading(block) or _mostly(_TASK_OR_CONTENTS.fullmatch, block.items):
        return False
    # A writer who gives dice to tables, and sets this list in running text, did not mean one.
    is_in_prose = bool(block.lead) and last.kind == "lines"
    return not (has_dice and is_in_prose) or _SPEAKS_OF_ROLLING.search(block.lead) is not None


def are_lines_to_roll(block: Block) -> bool:
    if len(block.items) == 1:
        return "{roll(" in block.items[0].text
    if _has_totals(block):
        return True
    texts = [item.text for item in block.items]
    is_wrapped = any(_runs_on(above, below) for above, below in pairwise(texts))
    return not (is_wrapped or _mostly(_is_paragraph, block.items) or _is_for_reading(block))


def _is_for_reading(block: Block) -> bool:
    """Whether a list is of steps or figures, or has a heading such as "See also"."""
    if _ABOUT_THE_NOTES.fullmatch(key(block.title)) or _mostly(_STEP.match, block.items):
        return True
    return _mostly(lambda text: _FIGURE.fullmatch(unmarked(text)), block.items)


def _has_totals(block: Block) -> bool:
    return bool(dice.split_title(block.title)[1] or layouts.ranged_rows(block.items))


def _mostly(holds: Callable[[str], object], items: Sequence[Item]) -> bool:
    return 2 * sum(bool(holds(item.text)) for item in items) > len(items)


def _is_paragraph(text: str) -> bool:
    return len(text) > _LONG_LINE or text.endswith(":") or bool(_TWO_SENTENCES.search(text))


def _runs_on(above: str, below: str) -> bool:
    """Whether a sentence has been broken to fit the page."""
    is_full = len(above) > _WRAPPED_LINE and above[-1] not in ".!?"
    return is_full and below[:1].islower() and "." in below
