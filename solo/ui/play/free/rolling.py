"""Puts what a player types about tables and their dice into the form that the game reads."""

import re

from solo.engine.free import tables
from solo.errors import Refusal
from solo.model.rolls import Roll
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
    is_one_of_several = isinstance(roll, Roll) and roll.is_inquiry and session.sequel
    if not (is_one_of_several and _FACES_OF_D6.fullmatch(text)):
        return text
    faces, own = re.findall("[1-6]", text), session.wanted.count
    return f"{' '.join(faces[:own])}; {' '.join(faces[own:])}"
