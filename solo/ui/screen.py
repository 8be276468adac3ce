"""Puts lines, menus and bars on the terminal. It only ever appends, like a book."""

import os
import sys
from collections.abc import Container, Iterable, Sequence

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from solo.text.lines import MECHANICS, Kind, Line, Span, Style, cells_of
from solo.text.printing import printable

WIDTH = 80
_NARROWEST_COLUMN = 30
_ROOM_FOR_DETAILS = 42
_CLOCK_CELLS = 12
_MOST_LAID_OUT = 50

STYLES: dict[Style, str] = {
    "": "",
    "em": "italic",
    "strong": "bold",
    "strong em": "bold italic",
    "good": "green",
    "bad": "red",
    "dim": "dim",
    "dice": "bold cyan",
}
ACCENT = "bold yellow"

_LEADS: dict[Kind, tuple[str, str]] = {
    "lesson": ("Rule: ", "magenta"),
    "memo": ("Note: ", "bold"),
    "clue": ("Clue: ", "bold"),
    "question": ("> ", "dim"),
    "answer": ("= ", ACCENT),
    "chosen": ("> ", "dim"),
    "move": ("> ", "dim"),
}
_RUN_TOGETHER = MECHANICS | {"happening", "answer"}


def wants_plain() -> bool:
    """Whether the game is talking to a pipe or a dumb terminal."""
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return dumb or not (sys.stdin.isatty() and sys.stdout.isatty())


def words(text: str, style: str = "") -> Text:
    """Any text, shown as it is: never as markup, and with no control codes."""
    return Text(printable(text), style)


def _as_text(rows: Sequence[tuple[str, str]], closed: Container[int]) -> list[tuple[Text, Text]]:
    texts = []
    for index, (label, detail) in enumerate(rows):
        plain, tinted = ("dim", "dim") if index in closed else ("", "cyan")
        texts.append((words(label, plain), words(detail, tinted)))
    return texts


def _numbers(count: int, closed: Container[int]) -> list[Text]:
    digits = len(str(count))
    styles = ["dim" if index in closed else ACCENT for index in range(count)]
    return [Text(f"  {number:>{digits}}  ", style) for number, style in enumerate(styles, 1)]


def _filled(now: float, most: float, cells: int) -> int:
    share = min(max(now / most, 0), 1) if most > 0 else 0
    full = round(share * cells)
    # Neither end is shown until it is reached.
    return min(max(full, 1), cells - 1) if 0 < share < 1 else full


def _styled(spans: Iterable[Span]) -> Text:
    return Text.assemble(*[(printable(part), STYLES[style]) for style, part in spans])


class Screen:
    def __init__(self, plain: bool) -> None:
        self.plain = plain
        colourless = plain or bool(os.environ.get("NO_COLOR"))
        self.console = Console(
            color_system=None if colourless else "auto", markup=False, emoji=False, highlight=False
        )
        self._ascii = plain or self.console.options.ascii_only
        self._spaced = False

    @property
    def width(self) -> int:
        return min(WIDTH, self.console.width)

    def gap(self) -> None:
        """Leave a blank line, unless there is one."""
        if not self._spaced:
            self.console.line()
        self._spaced = True

    def prompted(self) -> None:
        """Note that a prompt's line has been written by somebody else."""
        self._spaced = False

    def put(self, text: Text, lead: Text | str = "", hang: Text | str | None = None) -> None:
        """Write wrapped text. `lead` opens its first line, and `hang` or spaces the others."""
        lead = Text(lead) if isinstance(lead, str) else lead
        hang = " " * lead.cell_len if hang is None else hang
        room = self.width - max(lead.cell_len, len(hang))
        # Most lines fit, and wrapping is most of what a line costs.
        is_one_row = text.cell_len <= room and text.plain.isprintable()
        rows = [text] if is_one_row else text.wrap(self.console, max(room, 8), overflow="fold")
        segments: list[Segment] = []
        for index, row in enumerate(rows):
            whole = Text.assemble(hang if index else lead, row)
            whole.rstrip()
            segments += whole.render(self.console, end="\n")
        self.console.print(Segments(segments), soft_wrap=True)
        self._spaced = False

    def say(self, text: str, style: Style = "") -> None:
        self.put(words(text, STYLES[style]))

    def command(self, text: str) -> None:
        """Write a line to be copied, which must not be broken."""
        self.console.print(words(f"  {text}", "bold"), soft_wrap=True)
        self._spaced = False

    def title(self, text: str) -> None:
        self.gap()
        self.put(words(text, ACCENT))

    def rule(self) -> None:
        if not self.plain:
            self.put(Text(("-" if self._ascii else "─") * self.width, "dim"))

    def show(self, lines: Iterable[Line]) -> None:
        previous: Kind = "roll"
        with self.console:
            for line in lines:
                together = previous in _RUN_TOGETHER and line.kind in _RUN_TOGETHER
                if not (together or previous == "heading"):
                    self.gap()
                self._show(line)
                previous = line.kind
            if previous not in _RUN_TOGETHER:
                self.gap()

    def _show(self, line: Line) -> None:
        text = _styled(line.spans)
        if line.kind == "heading":
            self.put(words(line.text.upper(), ACCENT))
        elif line.kind in ("chapter", "ending"):
            self.rule()
            lead = "The end: " if line.kind == "ending" else ""
            self.put(Text.assemble(lead, text, style=ACCENT))
            self.rule()
        elif line.kind == "break":
            self.put(Text("* * *", "dim"), "" if self.plain else " " * (self.width // 2 - 3))
        elif line.kind == "quote":
            bar = Text("  > " if self._ascii else "  │ ", "dim")
            self.put(text, bar, bar)
        elif line.kind == "verbatim":
            self._verbatim(line.text)
        elif line.kind == "table":
            self._grid(line)
        elif line.kind in _LEADS:
            self.put(text, Text(*_LEADS[line.kind]))
        elif line.kind in ("headline", "upshot"):
            self.put(Text.assemble(text, style="bold"), hang="  ")
        else:
            text.append(printable(f" ({line.source})") if line.source else "", "dim")
            lead = "  " if line.kind == "sum" else ""
            self.put(text, lead, f"{lead}  " if line.kind in _RUN_TOGETHER else "")

    def _verbatim(self, text: str) -> None:
        """A line stays whole if the terminal, which may be wider than the page, has room."""
        for row in map(words, text.split("\n")):
            if row.cell_len <= self.console.width or self.plain:
                self.console.print(row, soft_wrap=True)
            else:
                self.put(row, hang="    ")
        self._spaced = False

    def _grid(self, table: Line) -> None:
        from solo.ui import grids

        rows = [[_styled(cell) for cell in row] for row in cells_of(table)]
        for row in grids.laid_out(rows, self.console, self.width, "-" if self._ascii else "─"):
            self.put(row)

    def table(self, rows: Sequence[tuple[Text, Text]], leads: Sequence[Text] = ()) -> None:
        """Labels with their details: in two columns if they can be, or else each one below."""
        leads = leads or [Text("  ")] * len(rows)
        room = self.width - max((lead.cell_len for lead in leads), default=0) - 2
        left = max((label.cell_len for label, detail in rows if detail), default=0)
        right = max((detail.cell_len for _, detail in rows), default=0)
        if left + right > room and left > room // 3:
            # Long labels wrap beside short details. With both long, two columns will not do.
            left = room - right if room - right >= _NARROWEST_COLUMN else 0
        if any("\n" in detail for _, detail in rows) or right > 2 * room:
            left = 0
        with self.console:
            for lead, (label, detail) in zip(leads, rows, strict=True):
                if detail and left:
                    *above, last = label.wrap(self.console, left, overflow="fold")
                    for row in above:
                        self.put(row, lead)
                        lead = Text(" " * lead.cell_len)
                    last.truncate(left, pad=True)
                    self.put(detail, Text.assemble(lead, last, "  "))
                else:
                    self.put(label, lead)
                    if detail:
                        self.put(detail, " " * (lead.cell_len + 2))

    def facts(self, rows: Iterable[tuple[str, str]]) -> None:
        self.table([(words(label, "bold"), words(value)) for label, value in rows])

    def long_list(self, rows: Sequence[tuple[str, str]]) -> None:
        """Facts, of which there may be thousands. Those are for searching, so each is one line."""
        if len(rows) <= _MOST_LAID_OUT:
            self.facts(rows)
            return
        lines = [f"  {label}  {value}".replace("\n", " ") for label, value in rows]
        print(printable("\n".join(lines)), file=self.console.file)
        self._spaced = False

    def menu(self, rows: Sequence[tuple[str, str]], closed: Container[int] = ()) -> None:
        """Numbered labels with their details. Those at the `closed` indexes are dimmed."""
        self.table(_as_text(rows, closed), _numbers(len(rows), closed))

    def menu_of_actions(self, rows: Sequence[tuple[str, str]], closed: Container[int] = ()) -> None:
        """A menu whose details are long. They keep one column, under any label that is too long."""
        leads = _numbers(len(rows), closed)
        widest = self.width - leads[0].cell_len - _ROOM_FOR_DETAILS
        texts = _as_text(rows, closed)
        fitting = [label.cell_len for label, detail in texts if detail and label.cell_len <= widest]
        column = max(fitting, default=0) if widest >= _NARROWEST_COLUMN else 0
        with self.console:
            for lead, (label, detail) in zip(leads, texts, strict=True):
                if detail and label.cell_len <= column:
                    label.truncate(column, pad=True)
                    self.put(detail, Text.assemble(lead, label, "  "))
                    continue
                self.put(label, lead)
                if detail:
                    self.put(detail, " " * (lead.cell_len + column + 2))

    def clock(self, now: int, most: int) -> str:
        """A mark for each step, or for a long clock each share of it. In plain mode, nothing."""
        if self.plain:
            return ""
        cells = min(most, _CLOCK_CELLS if self.width >= 60 else _CLOCK_CELLS // 2)
        full = _filled(now, most, cells)
        marks = "#." if self._ascii else "●○"
        return marks[0] * full + marks[1] * (cells - full)

    def bar(self, now: float, most: float, cells: int, style: str) -> Text:
        """A bar and a space after it. In plain mode there is none: the numbers say it all."""
        if self.plain:
            return Text()
        full = _filled(now, most, cells)
        marks = "#." if self._ascii else "█░"
        return Text.assemble((marks[0] * full, style), (marks[1] * (cells - full), "dim"), " ")
