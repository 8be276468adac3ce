"""The game's output as styled words. Screens, saves and journals all start from these."""

from typing import Literal

from msgspec import Struct

Style = Literal["", "em", "strong", "strong em", "good", "bad", "dim", "dice"]
Span = tuple[Style, str]

Kind = Literal[
    "chapter",
    "heading",
    "prose",
    "quote",
    "break",
    "chosen",  # the player's answer to the story
    "happening",  # what the rules did that is also part of the story
    "ending",
    "memo",  # the player's own note
    "move",  # the player's answer to the rules
    "roll",
    "note",  # what the rules did
    "lesson",
    "headline",  # what came of the rolls before it
    "upshot",  # the harm or the healing that they came to
    "sum",  # a roll that the screen has put under its headline
    "round",
    "warning",  # of a foe's move
    "verbatim",  # a block whose lines and spaces stay as they are
    "table",  # rows and cells: see `cells_of`
    "clue",
    "question",  # to the oracle
    "answer",  # of the oracle, or of a table
    "inquiry",  # a roll that leads to an answer
    "odds",  # of a check that no menu has offered
]

MECHANICS: frozenset[Kind] = frozenset(
    {
        "move",
        "roll",
        "note",
        "lesson",
        "headline",
        "upshot",
        "sum",
        "round",
        "warning",
        "inquiry",
        "odds",
    }
)
"""The kinds that are about the rules rather than the story."""


class Line(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One paragraph of output. Its text is never markup of any sort."""

    kind: Kind
    spans: tuple[Span, ...]
    source: str = ""
    """For a roll, where the dice came from."""
    theirs: bool = False
    """Whether it is a roll of anyone but the player."""
    brief: str = ""
    """For such a roll in a fight, a short form for the screen. An inquiry has one too."""

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.spans)


def line(kind: Kind, text: str, style: Style = "") -> Line:
    return Line(kind, ((style, text),))


NEXT_CELL, NEXT_ROW = "\t", "\n"


def cells_of(table: Line) -> list[list[list[Span]]]:
    """The spans of each cell of each row. In a table, a span of a lone tab or newline ends one."""
    rows: list[list[list[Span]]] = [[[]]]
    for span in table.spans:
        if span[1] == NEXT_ROW:
            rows.append([[]])
        elif span[1] == NEXT_CELL:
            rows[-1].append([])
        else:
            rows[-1][-1].append(span)
    return rows
