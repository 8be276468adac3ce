"""What the screen shows of the game's lines: what happened first, and then the player's own sums.

The journal and `details` have every line, in the order that it came.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from solo.model.events import without_verdict
from solo.session import Session
from solo.sources.in_use import DiceInUse
from solo.text.lines import Line, line

_SHOWN_WITH_THE_MENU = ("round", "warning")


def digest(lines: Iterable[Line], session: Session) -> list[Line]:
    dice = session.dice
    if session.adventure.is_free:
        lines = map(without_verdict, lines)
    # Whoever throws the dice for the other side wants their arithmetic too.
    all_in_full = dice.source_of(theirs=True).by_hand
    shown: list[Line] = []
    rolls: list[Line] = []
    """The rolls that wait to be shown after whatever comes of them."""
    headline: int | None = None
    """Where the headline is that an upshot would run on from."""
    for one in _with_inquiries_joined(lines):
        if one.kind == "roll":
            roll = _without_usual_source(one, dice)
            rolls.append(replace(roll, brief="") if all_in_full else roll)
            continue
        if one.kind in ("headline", "upshot"):
            if one.kind == "upshot" and headline is not None:
                shown[headline] = _run_on(shown[headline], one)
            else:
                shown.append(one)
            headline = len(shown) - 1 if one.kind == "headline" else None
            # The headline has the gist of any roll that can be put briefly.
            shown += [replace(roll, kind="sum") for roll in rolls if not roll.brief]
        else:
            shown += map(_in_brief, rolls)
            if one.kind not in _SHOWN_WITH_THE_MENU:
                shown.append(one)
            if one.kind != "lesson":
                headline = None
        rolls = []
    return shown + list(map(_in_brief, rolls))


def _run_on(headline: Line, upshot: Line) -> Line:
    return replace(headline, spans=(*headline.spans, ("", " "), *upshot.spans))


def _with_inquiries_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """The several rolls that lead to one answer take one line."""
    for are_inquiries, group in groupby(lines, lambda one: one.kind == "inquiry"):
        run = list(group)
        if not are_inquiries:
            yield from run
        elif len(run) == 1:
            yield replace(run[0], kind="roll", brief="")
        else:
            yield line("note", f"You roll {', '.join(one.brief for one in run)}.", "dim")


def _in_brief(roll: Line) -> Line:
    return line("roll", roll.brief, "dim") if roll.brief else roll


def _without_usual_source(roll: Line, dice: DiceInUse) -> Line:
    """How the dice were read is still said, unless the sum shows that as well."""
    name, _, reading = roll.source.partition(", ")
    reading = "" if reading.startswith("read as") else reading
    is_usual = name == dice.source_of(theirs=roll.theirs).name
    return replace(roll, source=reading) if is_usual else roll
