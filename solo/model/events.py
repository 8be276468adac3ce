"""What happened in the game. An event holds facts, and is worded only if it is to be shown."""

import re
from typing import ClassVar, Literal

from msgspec import Struct

from solo.text import emphasis
from solo.text.english import capitalised
from solo.text.lines import NEXT_CELL, NEXT_ROW, Kind, Line, Span, Style, line

_YOU_OPENING_A_SENTENCE = re.compile(r"(^|[.!?] )you(r?\b)")
_BETWEEN_CELLS = re.compile(f"([{NEXT_CELL}{NEXT_ROW}])")
_DICE = re.compile(r"d[0-9%]")


class Event(Struct, frozen=True):
    def line(self) -> Line | None:
        """The event in words, if it has any."""
        return None


class Prose(Event, frozen=True):
    """The author's words, with the values for their holes."""

    kind: Kind
    text: str
    values: tuple[str, ...] = ()

    def line(self) -> Line:
        if self.kind == "verbatim":
            return line(self.kind, self.text)
        if self.kind == "table":
            return Line(self.kind, self._cells())
        return Line(self.kind, emphasis.spans(self.text, self.values))

    def _cells(self) -> tuple[Span, ...]:
        """Each cell has its own emphasis, and no value can start another."""
        values = (_BETWEEN_CELLS.sub(" ", value) for value in self.values)
        spans: list[Span] = []
        for part in _BETWEEN_CELLS.split(self.text):
            spans += emphasis.spans(part, values)
        return tuple(spans)


class Heading(Event, frozen=True):
    title: str

    def line(self) -> Line:
        return line("heading", self.title)


class Note(Event, frozen=True):
    """Something that the rules did, as a `str.format` template and its values.

    The template is always the program's own; names and other outside text go in the values.
    A `Character` among them can be conjugated: `"{0} {0:fall/falls}."`
    """

    template: str
    values: tuple[object, ...] = ()
    style: Style = ""

    kind: ClassVar[Kind] = "note"

    def line(self) -> Line:
        text = self.template.format(*self.values)
        text = _YOU_OPENING_A_SENTENCE.sub(r"\1You\2", text)
        return line(self.kind, text if _DICE.match(text) else capitalised(text), self.style)


class Verdict(Note, frozen=True):
    """A note that finishes the line of the roll just before it: "Success." """


class Happening(Note, frozen=True):
    """A note with no numbers in it, which a journal of the story alone keeps."""

    kind: ClassVar[Kind] = "happening"


class Headline(Note, frozen=True):
    """What came of the rolls just made: "Eel misses." The screen puts it before their sums."""

    kind: ClassVar[Kind] = "headline"


class Upshot(Note, frozen=True):
    """The harm or the healing that rolls came to. The screen runs it on from their headline."""

    kind: ClassVar[Kind] = "upshot"


class Working(Note, frozen=True, kw_only=True):
    """A sum that no roll has shown, such as damage less armour. It is shown as a roll's is."""

    theirs: bool
    """Whether it is for anyone's deed but the hero's."""

    def line(self) -> Line:
        shown = super().line()
        brief = shown.text if self.theirs else ""
        return Line("roll", shown.spans, theirs=self.theirs, brief=brief)


class NewRound(Event, frozen=True):
    number: int

    def line(self) -> Line:
        return line("round", f"Round {self.number}.")


class MoveWarning(Note, frozen=True):
    kind: ClassVar[Kind] = "warning"


def headline(template: str, *values: object, style: Style = "") -> Headline:
    return Headline(template, values, style)


def upshot(template: str, *values: object, style: Style = "") -> Upshot:
    return Upshot(template, values, style)


def happening(template: str, *values: object, style: Style = "") -> Happening:
    return Happening(template, values, style)


def note(template: str, *values: object, style: Style = "") -> Note:
    return Note(template, values, style)


def verdict(template: str, *values: object, style: Style = "") -> Verdict:
    return Verdict(template, values, style)


class Lesson(Event, frozen=True):
    """One line that teaches a rule. A player sees it only the first time that it comes up."""

    text: str

    def line(self) -> Line:
        return line("lesson", self.text)


class Concluded(Event, frozen=True):
    """A fight or a challenge is over. Its length is in rounds or in attempts."""

    place: str
    result: Literal["win", "lose", "flee", "left"]
    length: int


class Drew(Event, frozen=True):
    """A `@draw` has been made."""

    place: str
    card: str | None
    """The key of its scene, or None if the decks had none to give."""


EndingKind = Literal["win", "lose", "draw"]

_VERDICTS: dict[EndingKind, Span] = {
    "win": ("good", "You win"),
    "lose": ("bad", "You lose"),
    "draw": ("strong", "A draw"),
}
"""Saves are read by these words, so they do not change."""


class Ending(Event, frozen=True):
    kind: EndingKind
    title: str
    """As written, which is how endings are counted."""
    shown: str = ""
    """With its `{expressions}` filled in, if it has any."""

    def line(self) -> Line:
        title = self.shown or self.title
        return Line("ending", (("strong", title), ("", " - "), _VERDICTS[self.kind]))


def ending_told_in(told: Line) -> Ending | None:
    """The ending, with its title as it was shown, if this is an ending's line."""
    for kind, verdict in _VERDICTS.items():
        if told.kind == "ending" and told.spans[-1:] == (verdict,):
            return Ending(kind, told.spans[0][1])
    return None


def without_verdict(told: Line) -> Line:
    """A story of one's own is not won or lost, so of its ending only the title is shown."""
    return Line("ending", told.spans[:1]) if told.kind == "ending" else told
