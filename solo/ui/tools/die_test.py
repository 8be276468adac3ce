"""The screen of `solo devices test`: gathering throws under a progress bar, and their histogram."""

import math
import re
from collections.abc import Generator, Sequence

from rich.console import Console

from solo.dice.notation import Dice
from solo.errors import Refusal
from solo.sources.source import Source
from solo.sources.typed_line import read
from solo.ui.tools.progress import progress_bar
from solo.ui.tools.throwing import Waiter, ask, say

_MOST_ROWS = 24
_WIDEST_BAR = 40


def typed_faces(sides: int, times: int) -> Generator[int, None, None]:
    """Faces from the player, until there are enough or they stop."""
    # On a d100's line, two numbers are the tens and the units of one throw.
    several = "" if sides == 100 else ", as many on a line as you like"
    say(
        f"Throw your d{sides} {times:,} times and type the faces{several}. Type done to stop early."
    )
    count = 0
    while count < times and (line := ask(f"{count}/{times} d{sides}> ")).lower() != "done":
        words = (re.findall(r"[^\s,]+", line) if several else []) or [line]
        try:
            faces = [read(word, Dice(1, sides)).throw.total for word in words]
        except Refusal as refusal:
            say(f"{refusal} Nothing on that line was counted.")
        else:
            count += len(faces)
            yield from faces


def thrown_faces(
    source: Source, sides: int, times: int, batch: int, plain: bool
) -> Generator[int, None, None]:
    """Faces from a source, asked for `batch` at a time."""
    waiter = Waiter(source)
    with progress_bar(times, plain=plain) as advance:
        for done in range(0, times, batch):
            faces = waiter.throw(Dice(min(batch, times - done), sides)).faces
            advance(len(faces))
            yield from faces


def histogram(counts: Sequence[int], plain: bool) -> list[str]:
    """A row for each face, or for each run of faces on a large die."""
    console = Console()
    sides = len(counts)
    least = math.ceil(sides / _MOST_ROWS)
    # Rows of equal size are best, if eight or more can be had.
    size = next((size for size in range(least, sides // 8 + 1) if sides % size == 0), least)
    runs = [(at + 1, counts[at : at + size]) for at in range(0, sides, size)]
    labels = [
        f"{first}-{first + len(run) - 1}" if len(run) > 1 else str(first) for first, run in runs
    ]
    tallies = [f"{sum(run):,}" for _, run in runs]
    label_width, tally_width = max(map(len, labels)), max(map(len, tallies))
    rows = [
        f"{label:>{label_width}}  {tally:>{tally_width}}"
        for label, tally in zip(labels, tallies, strict=True)
    ]
    if plain:
        return rows
    heights = [sum(run) / len(run) for _, run in runs]
    scale = min(_WIDEST_BAR, console.width - len(rows[0]) - 3) / (max(heights) or 1)
    block = "#" if console.options.ascii_only else "█"
    return [
        f"{row}  {block * round(height * scale)}".rstrip()
        for row, height in zip(rows, heights, strict=True)
    ]
