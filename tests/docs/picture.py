"""Draws the README's picture from the real program: `python -m tests.docs.picture`."""

from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from tests.support.terminal import Player

PICTURE = Path(__file__).parents[2] / "docs" / "play.svg"

GAME = ("play", "shortly", "--hero", "Castor", "--start", "The Polisher", "--dice", "typed")
SEED = 2
OUT_OF_SIGHT = ("attack polisher", "11; 2", "attack polisher", "4", "attack polisher")
IN_SIGHT = "14; 5"

COLUMNS = 80
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
BACKGROUND = "#1d1f21"
COLOURS = {
    "default": "#d8dad8",
    "red": "#e0676c",
    "green": "#a8b85b",
    "brown": "#e0c354",
    "blue": "#81a2be",
    "magenta": "#b294bb",
    "cyan": "#78b8c8",
}


def last_turn():
    """The cells of each row, from the last call for dice to the end of the menu that follows."""
    with (
        TemporaryDirectory() as home,
        Player(*GAME, "--seed", SEED, columns=COLUMNS, env={"SOLO_HOME": home}) as player,
    ):
        player.answer(*OUT_OF_SIGHT, IN_SIGHT)
        rows, sent = player.rows, player.raw
    first = max(y for y, row in enumerate(rows) if row == f"> {OUT_OF_SIGHT[-1]}") + 1
    last = max(y for y, row in enumerate(rows) if row == ">")
    screen = pyte.Screen(COLUMNS, len(rows) + 50)
    pyte.ByteStream(screen).feed(sent)
    return [[screen.buffer[y][x] for x in range(len(rows[y]))] for y in range(first, last)]


def spans(cells):
    """Each run of one style, placed and sized so that any font keeps to the columns."""
    x = MARGIN
    for (colour, bold), run in groupby(cells, lambda cell: (cell.fg, cell.bold)):
        text = "".join(cell.data for cell in run)
        width = len(text) * CELL_WIDTH
        if text.strip():
            weight = ' font-weight="bold"' if bold else ""
            style = f'x="{x}" textLength="{width}" fill="{COLOURS[colour]}"{weight}'
            yield style, escape(text).replace(" ", "&#160;")
        x += width


def drawn():
    rows = last_turn()
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"',
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="{width}" height="{height}" rx="6" fill="{BACKGROUND}"/>',
    ]
    for number, cells in enumerate(rows, start=1):
        baseline = MARGIN + number * CELL_HEIGHT - 4
        lines += [f'<text y="{baseline}" {style}>{text}</text>' for style, text in spans(cells)]
    return "\n".join([*lines, "</svg>", ""])


if __name__ == "__main__":
    PICTURE.write_text(drawn(), encoding="utf-8")
