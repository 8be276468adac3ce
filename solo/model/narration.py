"""Puts rolls and events into words."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from solo.dice.notation import Throw
from solo.model.events import Event, Verdict
from solo.model.rolls import Roll, Term
from solo.text.english import capitalised
from solo.text.lines import Line, Span


def whose(roll: Roll) -> str:
    """Who rolls and why: "Your Stealth", "Eel's attack"."""
    return f"{capitalised(roll.who)}'s {roll.why}" if roll.who else f"Your {roll.why}"


def added(terms: Sequence[Term]) -> str:
    """Terms as the rest of a sum: " + Body 4 - wet boots 2"."""
    return "".join(f" {'-' if t.value < 0 else '+'} {t.label} {abs(t.value)}" for t in terms)


def rolled(roll: Roll, throw: Throw, *, in_fight: bool = False) -> Line:
    """A roll's whole sum."""
    spans: list[Span] = [("", f"{whose(roll)}, {roll.dice}: "), ("dice", throw.working(roll.dice))]
    total = throw.total if roll.under else throw.total + roll.bonus
    terms = "" if roll.under else added(roll.terms)
    if terms or (len(throw.faces) > 1 and roll.dice.by != "digits"):
        spans += [("", f"{terms} = "), ("strong", str(total))]
    if roll.under:
        target = added(roll.terms).removeprefix(" +")
        spans.append(("", f" against{target}{f' = {roll.bonus}' if len(roll.terms) > 1 else ''}"))
    elif roll.against is not None:
        spans.append(("", f" against {roll.against}"))
    source = f"{throw.source}, {throw.reading}" if throw.reading else throw.source
    if roll.is_inquiry:
        brief = f"{roll.dice}: {throw.working(roll.dice)}"
        return Line("inquiry", (*spans, ("", ".")), source, brief=brief)
    brief = _in_brief(roll, total) if in_fight and roll.who else ""
    return Line("roll", (*spans, ("", ".")), source, bool(roll.who), brief)


def _in_brief(roll: Roll, total: int) -> str:
    bar = roll.bonus if roll.under else roll.against
    return f"{whose(roll)}: {total}{'' if bar is None else f' against {bar}'}."


def narrate(opening: Iterable[Line], events: Iterable[Event]) -> list[Line]:
    """The lines for some events. A verdict joins the line of the roll that it follows."""
    lines = list(opening)
    for event in events:
        if (line := event.line()) is None:
            continue
        if isinstance(event, Verdict) and lines and (last := lines[-1]).kind == "roll":
            brief = f"{last.brief} {line.text}" if last.brief else ""
            lines[-1] = replace(last, spans=(*last.spans, ("", " "), *line.spans), brief=brief)
        elif line.kind == "heading" and lines and lines[-1].kind == "heading":
            # The scene before had nothing to say this time.
            lines[-1] = line
        elif line.kind == "chapter" and lines and lines[-1].kind == "heading":
            lines.insert(-1, line)
        else:
            lines.append(line)
    return lines
