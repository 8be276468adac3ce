"""Tells story from commands. Where a line could be either, the player is asked."""

import re
from enum import Enum, auto

from msgspec import Struct

from solo.engine.free import commands as free_commands
from solo.errors import Refusal
from solo.model.requests import TYPED_COMMAND, Choose
from solo.session import Session
from solo.sources.choice import WORDS
from solo.text.names import did_you_mean, is_slip, key, unquoted
from solo.ui import matching
from solo.ui.play import commands
from solo.ui.play.commands import PlayCommand
from solo.ui.play.free.views import VIEWS

_QUOTES = tuple("\"'“‘„«»「『")
_DESK = re.compile(r"drafts( [0-9]{1,6})?|guide( off| on)?")
_PORT = re.compile(r"\S*[0-9/]\S*")
_FILE = re.compile(r".*\.(solo|md)|\S*[^\s,.!?;:]", re.IGNORECASE)


class Kind(Enum):
    STORY = auto()
    FREE = auto()
    """A question, or a command that the engine reads."""
    GENERAL = auto()
    """A command that every game has."""
    DESK = auto()
    """One that only shows something of free play, and changes no game."""
    ANSWER = auto()
    """To a menu or a roll."""
    DOUBTFUL = auto()


class Sorted(Struct, frozen=True):
    kind: Kind
    word: str = ""
    rest: str = ""
    doubt: str = ""


def is_at_the_prompt(session: Session) -> bool:
    ask = session.request.instead if isinstance(session.request, Choose) else None
    return ask is not None and ask.key == TYPED_COMMAND


def try_reading(session: Session, text: str) -> None:
    """Raise the `Refusal` that a command would meet at the prompt, if any."""
    assert isinstance(session.request, Choose)
    assert session.request.instead
    session.request.instead.read(text)


def general_commands(session: Session) -> dict[str, PlayCommand]:
    """Without any whose word the engine reads here."""
    own = free_commands.table(session.adventure.rules)
    return {word: one for word, one in commands.table(session).items() if word not in own}


def sort(session: Session, text: str) -> Sorted:
    if text.startswith(_QUOTES):
        return Sorted(Kind.STORY)
    insists, at_the_prompt = text.startswith("/"), is_at_the_prompt(session)
    text = text.removeprefix("/")
    word, _, rest = text.partition(" ")
    name = key(word)
    # With no choices to name, a view can go before the command that has its word.
    is_a_view = name in VIEWS and not rest and (at_the_prompt or name != "odds")
    if is_a_view or _DESK.fullmatch(key(text)):
        return Sorted(Kind.DESK, name, rest)
    if general := _as_general(session, word, rest, insists=insists):
        return general
    own = free_commands.table(session.adventure.rules)
    if insists and name not in own:
        hint = did_you_mean(word, [*own, *general_commands(session)])
        return Sorted(Kind.DOUBTFUL, doubt=f'There is no command "{word[:40]}".{hint}')
    if not at_the_prompt:
        return Sorted(Kind.ANSWER)
    if name in own or free_commands.is_question(text):
        return Sorted(Kind.FREE, name, rest)
    if meant := _slip_for(session, word, rest):
        return Sorted(Kind.DOUBTFUL, doubt=f'Did you mean "{meant}"?')
    return Sorted(Kind.STORY)


def _as_general(session: Session, word: str, rest: str, *, insists: bool) -> Sorted | None:
    """A line that opens with the word of a command that every game has, unless it is a sentence."""
    name = matching.command_word(word, punctuated=False)
    command = general_commands(session).get(name)
    if command is None:
        return None
    if not rest and command.argument[:1].isalpha():
        return Sorted(Kind.DOUBTFUL, doubt=f"Type {name} {command.argument} to {command.help}.")
    if not rest or (command.argument and (insists or rest.isdigit())):
        return Sorted(Kind.GENERAL, name, rest)
    if insists or (word == "help" and " " not in rest and rest.isalpha()):
        return Sorted(Kind.DOUBTFUL, doubt=f"Nothing may follow {name}.")
    if word != name or not command.argument:
        return None
    if _is_plainly_meant(session, name, rest):
        return Sorted(Kind.GENERAL, name, rest)
    doubt = f'That may not be the command {name} {command.argument}. If it is, open with "/".'
    return Sorted(Kind.DOUBTFUL, doubt=doubt)


def _is_plainly_meant(session: Session, name: str, rest: str) -> bool:
    """Most commands refuse words that are not theirs. These would make something of any."""
    first = key(rest.partition(" ")[0])
    if name in ("save", "journal"):
        file = rest.replace("--story", "").strip()
        return unquoted(file) != file or bool(_FILE.fullmatch(file))
    if name == "dice":
        return first in (*WORDS, "computer", "own") or bool(_PORT.fullmatch(first))
    if name == "rewind":
        return bool(matching.matches(rest, [mark.title for mark in session.bookmarks()]))
    return name != "undo"


def _slip_for(session: Session, word: str, rest: str) -> str | None:
    """The command that a line would be with one slip in its first word mended."""
    if not word.islower():
        return None
    for name, command in free_commands.table(session.adventure.rules).items():
        if is_slip(word, name) and not command.takes_any_words and name != "roll":
            try:
                try_reading(session, f"{name} {rest}".strip())
            except Refusal:
                continue
            return name
    slips = (name for name in general_commands(session) if is_slip(word, name))
    return None if rest or not word.isalpha() else next(slips, None)
