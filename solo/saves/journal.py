"""A game's transcript: the part that a recap needs, or the whole as Markdown."""

import heapq
import re
from collections.abc import Iterable, Iterator
from operator import itemgetter

from solo.model.events import Ending, ending_told_in
from solo.saves import free_journal
from solo.saves.file import SaveFile
from solo.script.files import FREE_PLAY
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
    return (shown for _, shown in _numbered(save, first, last))


def _numbered(save: SaveFile, first: int, last: int) -> Iterable[tuple[int, Line]]:
    notes = [(after, line("memo", text)) for after, text in save.notes() if after >= first]
    return heapq.merge(save.lines(first, last), notes, key=itemgetter(0))


def ending_of(save: SaveFile) -> Ending | None:
    """How a game ended, as it was told at the time."""
    if save.status.ending is None:
        return None
    last = save.last_before_epilogue
    endings = (ending_told_in(told) for _, told in save.lines(last, last))
    return next(filter(None, endings), None)


def markdown(save: SaveFile, *, story_only: bool = False) -> str:
    parts = [f"# {_plain(save.status.title or save.header.title)}\n"]
    if save.status.hero:
        parts.append(f"\nThe journal of {_plain(save.status.hero)}.\n")
    in_list = False
    written: dict[Line, str] = {}
    is_free = save.header.adventure == FREE_PLAY
    for shown in _of_free_play(save, story_only) if is_free else transcript(save, 0, save.last):
        mechanics = shown.kind in MECHANICS
        if not (mechanics and story_only):
            text = written.get(shown) or written.setdefault(shown, _markdown(shown))
            parts.append(f"{text}\n" if mechanics and in_list else f"\n{text}\n")
            in_list = mechanics
    return "".join(parts)


def _of_free_play(save: SaveFile, story_only: bool) -> Iterator[Line]:
    lines = free_journal.told_as_story(_numbered(save, 0, save.last))
    if story_only:
        yield from (shown for shown in lines if not free_journal.is_uneventful(shown))
        return
    if usual := free_journal.usual_sources(lines):
        yield line("happening", free_journal.sources_in_words(usual))
    yield from free_journal.folded(lines, usual)


def _markdown(shown: Line) -> str:
    if shown.kind == "verbatim":
        return _fenced(printable(shown.text))
    if shown.kind == "table":
        return _table(shown)
    if shown.kind == "headline" and len(shown.spans) > 1:
        return f"- {_styled(list(shown.spans))}"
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
