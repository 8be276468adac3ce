"""The dice that a table is rolled on: named in its header or its title, or implied by its rows."""

import re
from collections.abc import Sequence
from contextlib import suppress

from solo.dice.formula import Formula, parse_formula
from solo.dice.notation import NOTATION, Dice, parse_dice
from solo.errors import Refusal
from solo.tables.ranges import ENDLESS, Range
from solo.tables.table import Row
from solo.text.emphasis import unmarked
from solo.text.figures import in_ascii

_DICE = rf"(?<![\w%])(?:{NOTATION}|w[0-9]+)(?![\w%])"
_IN_A_HEADER = re.compile(rf"({_DICE})(\s*[-+].*)?", re.IGNORECASE)
_IN_A_TITLE = re.compile(
    rf"\s*[(\[]\s*(?:roll\s+)?({_DICE}[^()\[\]]*)[)\]]|^({_DICE})[\s:]+(?=\S)|[\s,:]+({_DICE})$",
    re.IGNORECASE,
)


def in_header(cell: str) -> str | None:
    """The roll that a header names: "d100", "dice: 1d6", "Roll (2d6)", "d8 + depth"."""
    if not (found := _IN_A_HEADER.search(in_ascii(unmarked(cell)))):
        return None
    try:
        dice = parse_dice(found[1])
    except Refusal:
        return found[0]
    added = (found[2] or "").strip()
    if added.count(")") > added.count("("):
        added = added.rpartition(")")[0]
    return f"{dice} {added}".strip()


def split_title(title: str) -> tuple[str, str | None]:
    """A title like "Names (d100)" as a name, and its roll if it has one."""
    found = _IN_A_TITLE.search(title)
    name = (title[: found.start()] + title[found.end() :]).strip() if found else ""
    if not (found and name):
        return title.strip(), None
    return name, in_header(found[1] or found[2] or found[3])


def implied(rows: Sequence[Range]) -> str:
    """The plainest dice that give just the totals from the lowest row to the highest."""
    ends = [end for row in rows for end in (row.low, row.high) if abs(end) != ENDLESS]
    low, high = min(ends), max(ends)
    for digits in (2, 3):
        totals = Dice(digits, 6, by="digits").totals
        if (low, high) == (totals[0], totals[-1]) and set(ends) <= set(totals):
            return f"d{'6' * digits}"
    if low > 1 and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return str(Dice(low, high // low))
    if low >= 1:
        return str(Dice(1, high))
    return f"{Dice(1, high - low + 1)} - {1 - low}"


def rollable(dice: str, rows: Sequence[Row]) -> Formula:
    """What can be thrown of a table's roll, where no script says what "d8 + depth" adds."""
    for text in (dice, re.split("[-+]", dice)[0]):
        with suppress(Refusal):
            return parse_formula(text)
    return parse_formula(implied([row.totals for row in rows]))
