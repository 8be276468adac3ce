"""Edits the transcript of a game with no script, so that the player's story stands out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby
from operator import itemgetter

from msgspec.structs import replace

from solo.model.events import without_verdict
from solo.text.lines import Line, Span

_ROLLS = ("roll", "inquiry")
_LED_TO_BY = {"answer": "inquiry", "headline": "roll"}
"""The kind of roll that goes in brackets after each kind of line."""


def told_as_story(numbered: Iterable[tuple[int, Line]]) -> list[Line]:
    """The lines of some entries, in which prose is only what the player wrote."""
    lines = []
    for _, entry in groupby(numbered, key=itemgetter(0)):
        own = [shown for _, shown in entry]
        # The player's line has an entry to itself. Any other prose tells of a foe's move.
        is_written = sum(shown.kind != "memo" for shown in own) == 1
        for shown in own:
            if shown.kind == "prose" and not is_written:
                lines.append(Line("note", shown.spans))
            else:
                lines.append(without_verdict(shown))
    # The choosing or building of the hero is no part of it.
    return list(dropwhile(lambda shown: shown.kind == "move", lines))


def is_uneventful(shown: Line) -> bool:
    """Whether it only says that a scene goes as expected. Any other answer has words in bold."""
    return shown.kind == "answer" and all(style != "strong" for style, _ in shown.spans)


def usual_sources(lines: Iterable[Line]) -> dict[bool, str]:
    """Where most dice came from, by whether they were the other side's."""
    counts = Counter((shown.theirs, _source(shown)) for shown in lines if shown.source)
    usual: dict[bool, str] = {}
    for (theirs, source), _ in counts.most_common():
        usual.setdefault(theirs, source)
    return usual


def sources_in_words(usual: dict[bool, str]) -> str:
    own = usual.get(False) or usual[True]
    theirs = usual.get(True, own)
    others = "" if theirs == own else f", and {theirs} for the other side"
    return f"Dice, unless marked: {own}{others}."


def _source(roll: Line) -> str:
    return roll.source.partition(", ")[0]


def folded(lines: Iterable[Line], usual: dict[bool, str]) -> Iterator[Line]:
    """What came of some rolls goes first, and they go in brackets after it."""
    rolls: list[Line] = []
    for shown in _joined(lines):
        if shown.kind in _ROLLS:
            rolls.append(_with_what_is_unusual(shown, usual))
            continue
        if rolls and all(roll.kind == _LED_TO_BY.get(shown.kind) for roll in rolls):
            yield Line(shown.kind, (*shown.spans, _in_brackets(rolls)))
        else:
            yield from rolls
            yield shown
        rolls = []
    yield from rolls


def _joined(lines: Iterable[Line]) -> list[Line]:
    """Harm runs on from its headline, and odds from their check."""
    joined: list[Line] = []
    for shown in lines:
        pair = (joined[-1].kind, shown.kind) if joined else None
        if shown.kind == "headline":
            joined.append(Line("headline", (("strong", shown.text),)))
        elif pair == ("headline", "upshot"):
            joined[-1] = Line("headline", (*joined[-1].spans, ("", f" {shown.text}")))
        elif pair == ("move", "odds"):
            joined[-1] = Line("move", (*joined[-1].spans, ("", f". {shown.text}")))
        else:
            joined.append(shown)
    return joined


def _with_what_is_unusual(roll: Line, usual: dict[bool, str]) -> Line:
    """Its source if that is not the usual one, and any reading that its sum does not show."""
    source, _, reading = roll.source.partition(", ")
    said = [] if source == usual.get(roll.theirs) else [source]
    if not reading.startswith("read as"):
        said.append(reading)
    return replace(roll, source=", ".join(filter(None, said)))


def _in_brackets(rolls: list[Line]) -> Span:
    if rolls[0].kind == "inquiry":
        faces = [f"{roll.brief}, {roll.source}" if roll.source else roll.brief for roll in rolls]
        return "", f" ({', '.join(faces)})"
    sums = [f"{roll.text} ({roll.source})" if roll.source else roll.text for roll in rolls]
    return "", f" ({' '.join(sums)})"
