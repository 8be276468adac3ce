"""Puts what a player types about tables and their dice into the form that the game reads."""

import re

from solo.engine.free import tables
from solo.errors import Refusal
from solo.model.rolls import Roll
from solo.saves.records import Rolled
from solo.session import Session

_BETWEEN_TABLES = re.compile(r"\s*[,+]\s*|\s+and\s+")
_FACES_OF_D6 = re.compile(r"[1-6](?:[\s,;]*[1-6]){2,}")


def with_tables_found(session: Session, command: str) -> str:
    """Check the table that follows `roll`. If none has the name, it may be a list of several."""
    name = tables.table_named(command.partition(" ")[2])
    if not name:
        return command
    try:
        session.tables.find(name)
    except Refusal:
        several = [one for one in _BETWEEN_TABLES.split(name) if one]
        if len(several) < 2:
            raise
        return tables.for_several([session.tables.find(one).name for one in several])
    return command


def with_semicolon(session: Session, text: str) -> str:
    """The faces for several throws of d66 need no semicolon, and may be typed in pairs."""
    roll = session.request
    if isinstance(roll, Roll) and roll.is_inquiry and session.sequel:
        return _parted(text, session.wanted.count)
    return text


def as_a_fix(session: Session, text: str) -> str:
    """Several throws that were typed on one line are corrected in the same form."""
    number = session.save.find("fixable", session.save.last)
    thrown = session.save.entry(number).given.answer if number else None
    if isinstance(thrown, Rolled) and thrown.spare and thrown.roll.subject == tables.INQUIRY:
        return _parted(text, (thrown.last or thrown.roll.dice).count)
    return text


def _parted(text: str, first: int) -> str:
    """Put a semicolon after the first few faces, if there are more."""
    if not _FACES_OF_D6.fullmatch(text):
        return text
    faces = re.findall("[1-6]", text)
    return f"{' '.join(faces[:first])}; {' '.join(faces[first:])}"
