"""Rolling dice and tables for their own sake."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from solo.dice.formula import Formula, parse_formula
from solo.dice.notation import Dice
from solo.engine.free.plans import Plan, Told, plan, result
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.consulting import Consult, Thrown
from solo.model.play import Play
from solo.model.rolls import Roll, Sequel
from solo.text.english import capitalised
from solo.text.figures import in_ascii
from solo.text.lines import line
from solo.text.names import unquoted

T = TypeVar("T")

INQUIRY = "@free"
"""The key of every roll for the oracle or a table."""

_OPENS_WITH_DICE = re.compile(r"[0-9]*d[0-9%]\S*(\s*[-+].*)?", re.IGNORECASE)
_QUOTED_NAMES = re.compile(r'"[^"]+"( "[^"]+")+')
_THROWS = {"built-in/npc": 4, "built-in/idea": 2, "built-in/location": 2}
"""The tables that always take several throws of d66, all of which can be made at once."""
_LABELS = {"npc": "Somebody"}


def inquiry(dice: Dice, why: str, aim: str = "") -> Roll:
    return Roll(dice, why, better="unknown", key=INQUIRY, aim=aim, is_inquiry=True)


def table_named(text: str) -> str | None:
    """The table that follows `roll`, or None if dice do."""
    return None if _OPENS_WITH_DICE.fullmatch(in_ascii(text)) else unquoted(text)


def read_roll(_stage: Stage, text: str) -> Plan:
    if not text:
        raise Refusal('Name dice or a table: "roll 2d6" or "roll weather".')
    if _QUOTED_NAMES.fullmatch(text):
        return plan(partial(_show_each, text[1:-1].split('" "')))
    if name := table_named(text):
        return plan(partial(show, name))
    return plan(partial(_throw, text, parse_formula(text)))


def for_several(names: Sequence[str]) -> str:
    """The command that rolls on some tables in turn. A name may have a comma, so each is quoted."""
    return "roll " + " ".join(f'"{name}"' for name in names)


def read_prompt(word: str, table: str, _stage: Stage, text: str) -> Plan:
    refuse_more(word, text)
    return plan(partial(show_built_in, table, _LABELS.get(word, capitalised(word))))


def refuse_more(word: str, text: str) -> None:
    if text:
        raise Refusal(f"Nothing may follow {word}.")


def _throw(text: str, formula: Formula) -> Play[None]:
    total = formula.constant
    for sign, dice in formula.dice:
        total += sign * (yield from inquiry(dice, "roll").throw())
    yield result(text, str(total))


def show_built_in(name: str, label: str) -> Play[None]:
    """The player's own tables may have the name too, with quite another meaning."""
    return show(f"built-in/{name}", label)


def _show_each(names: Sequence[str]) -> Play[None]:
    for name in names:
        yield from show(name)


def show(name: str, label: str = "") -> Play[None]:
    """Roll on a table, and tell of its result under a label, or else under its title."""
    thrown: tuple[Thrown, ...] = ()
    while True:
        reading = yield from Consult(name, thrown).reading()
        if reading.failed:
            yield Told(line("note", reading.text, "bad"))
            return
        text = reading.text
        if reading.dice is None:
            break
        roll = replace(inquiry(reading.dice, text), terms=reading.terms)
        total = yield from _among_several(roll, len(thrown), _THROWS.get(name, 1)).throw()
        if total in reading.results:
            text = reading.results[total]
            break
        thrown += (Thrown(reading.dice, total),)
    yield result(label or capitalised(reading.title), text)


def _among_several(roll: Roll, made: int, throws: int) -> Roll:
    """A roll that takes the dice that earlier ones left over, and invites those of the rest."""
    if throws == 1:
        return roll
    left = throws - made - 1
    rest = Sequel(Dice(2 * left, 6), "the rest") if left > 0 else None
    return replace(roll, then=rest, is_sequel=made > 0)


def one_of(things: Sequence[T], why: str) -> Play[T]:
    """Let a die pick, if there is more than one."""
    if len(things) == 1:
        return things[0]
    face = yield from inquiry(Dice(1, len(things)), why).throw()
    return things[face - 1]
