"""A game's transcript: the part that a recap needs, or the whole as Markdown."""

import heapq
import re
from collections.abc import Iterable, Iterator
from operator import itemgetter

from solo.model.events import Ending, ending_told_in
from solo.saves.file import SaveFile
from solo.text.lines import MECHANICS, Line, Span, cells_of, line
from solo.text.printing import printable

_MARKS = re.compile(r"[\\`*_\[\]<>|~$#^]|&(?=#?\w+;)|%(?=%)|=(?==)")
_OPENS_A_BLOCK = re.compile(r"^([0-9]*)((?<=[0-9])[.)]|(?<![0-9])[-+=])")
_EMPHASIS = {"em": "*", "strong": "**", "strong em": "***"}
_FORMS = {
    "chapter": "## {}",
    "heading": "### {}",
    "quote": "> {}",
    "break": "* * *",
    "chosen": "**→ {}**",
    "happening": "*{}*",
    "memo": "> **Note:** {}",
    "clue": "> **Clue:** {}",
    "question": "**{}**",
    "answer": "> {}",
    "inquiry": "- {}",
    "odds": "- {}",
    "ending": "## The end: {}",
    "move": "- → {}",
    "roll": "- {}",
    "note": "- {}",
    "headline": "- **{}**",
    "upshot": "- {}",
    "round": "- *{}*",
    "warning": "- {}",
}


def transcript(save: SaveFile, first: int, last: int) -> Iterator[Line]:
    """What some entries showed, with the player's notes where they were made."""
    notes = [(after, line("memo", text)) for after, text in save.notes() if after >= first]
    return (shown for _, shown in heapq.merge(save.lines(first, last), notes, key=itemgetter(0)))


def ending_of(save: SaveFile) -> Ending | None:
    """How a game ended, as it was told at the time."""
    if save.status.ending is None:
        return None
    endings = (ending_told_in(told) for _, told in save.lines(save.last, save.last))
    return next(filter(None, endings), None)


def markdown(save: SaveFile, *, story_only: bool = False) -> str:
    parts = [f"# {_plain(save.status.title or save.header.title)}\n"]
    if save.status.hero:
        parts.append(f"\nThe journal of {_plain(save.status.hero)}.\n")
    in_list = False
    written: dict[Line, str] = {}
    lines = transcript(save, 0, save.last)
    for shown in lines if story_only else _with_inquiries_folded(lines):
        mechanics = shown.kind in MECHANICS
        if not (mechanics and story_only):
            text = written.get(shown) or written.setdefault(shown, _markdown(shown))
            parts.append(f"{text}\n" if mechanics and in_list else f"\n{text}\n")
            in_list = mechanics
    return "".join(parts)


def _with_inquiries_folded(lines: Iterable[Line]) -> Iterator[Line]:
    """The rolls that lead to an answer go in brackets after it."""
    rolls: list[Line] = []
    for shown in lines:
        if shown.kind == "inquiry":
            rolls.append(shown)
            continue
        if rolls and shown.kind == "answer":
            faces = ", ".join(map(_faces, rolls))
            yield Line("answer", (*shown.spans, ("", f" ({faces})")))
        else:
            yield from rolls
            yield shown
        rolls = []
    yield from rolls


def _faces(roll: Line) -> str:
    """With how the dice were read or corrected, if anything is said of that."""
    reading = roll.source.partition(", ")[2]
    return f"{roll.brief}, {reading}" if reading else roll.brief


def _markdown(shown: Line) -> str:
    if shown.kind == "verbatim":
        return _fenced(printable(shown.text))
    if shown.kind == "table":
        return _table(shown)
    if shown.kind in ("prose", "quote", "answer"):
        rows = map(_styled, _rows(shown.spans))
        between = "\\\n> " if shown.kind == "quote" else "\\\n"
        return _FORMS.get(shown.kind, "{}").format(between.join(rows))
    text = _plain(f"{shown.text} ({shown.source})" if shown.source else shown.text)
    return _FORMS.get(shown.kind, "{}").format(_opening_no_block(text))


def _fenced(text: str) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}\n{text}\n{fence}"


def _table(shown: Line) -> str:
    rows = [[_styled(cell) for cell in row] for row in cells_of(shown)]
    width = max(map(len, rows))
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)


def _rows(spans: Iterable[Span]) -> list[list[Span]]:
    """A paragraph's spans, split at its line breaks."""
    rows: list[list[Span]] = [[]]
    for style, words in spans:
        first, *others = words.split("\n")
        rows[-1].append((style, first))
        rows += [[(style, other)] for other in others]
    return rows


def _styled(spans: list[Span]) -> str:
    parts = [_emphasised(words, _EMPHASIS.get(style, "")) for style, words in spans]
    return _opening_no_block("".join(parts))


def _opening_no_block(text: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\1\\\2", text.strip())


def _emphasised(words: str, mark: str) -> str:
    """Markdown wants its marks against the words, so any spaces go outside them."""
    text = _plain(words)
    core = text.strip()
    return text.replace(core, f"{mark}{core}{mark}", 1) if core else text


def _plain(text: str) -> str:
    """Text that Markdown will show as it is."""
    return _MARKS.sub(r"\\\g<0>", printable(text).replace("\n", " "))
