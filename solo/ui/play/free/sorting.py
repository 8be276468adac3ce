"""Tells story from commands. Where a line could be either, the player is asked."""

import re
from collections.abc import Container
from enum import Enum, auto

from msgspec import Struct

from solo.engine.free import commands as free_commands
from solo.engine.free.plans import Plan
from solo.errors import Refusal
from solo.model.events import Ending
from solo.model.options import Option
from solo.model.requests import TYPED_COMMAND, Ask, Choose
from solo.session import Session
from solo.sources.choice import WORDS
from solo.text.names import did_you_mean, is_slip, key, unquoted
from solo.ui import matching
from solo.ui.play import commands
from solo.ui.play.commands import PlayCommand
from solo.ui.play.free.views import VIEWS

QUOTES = tuple("\"'“‘„«»「『")
_DRAFTS_OR_GUIDE = re.compile(r"drafts( [0-9]{1,6})?|guide( off| on)?")
_ENDS_IN_DICE = re.compile(r"(.*\?\s+)?[0-9][0-9 ,;+]*")
_PORT = re.compile(r"\S*[0-9/]\S*")
_FILE = re.compile(r".*\.(solo|md)|\S*[^\s,.!?;:]", re.IGNORECASE)


class Kind(Enum):
    STORY = auto()
    FREE = auto()
    """A question, or a command that the engine reads."""
    GENERAL = auto()
    """A command that every game has."""
    VIEW = auto()
    """One that only shows something of free play, and changes no game."""
    ANSWER = auto()
    """To a menu or a roll."""
    DOUBTFUL = auto()


class Sorted(Struct, frozen=True):
    kind: Kind
    word: str = ""
    rest: str = ""
    doubt: str = ""


def reader_of_commands(session: Session) -> Ask[Option] | None:
    """The prompt has one, and so has a fight's menu."""
    ask = session.request.instead if isinstance(session.request, Choose) else None
    return ask if ask and ask.key == TYPED_COMMAND else None


def is_at_the_prompt(session: Session) -> bool:
    is_story = isinstance(session.request, Choose) and session.request.kind == "story"
    return is_story and reader_of_commands(session) is not None


def reading(session: Session, text: str) -> Plan:
    """What a command would do just now, or the `Refusal` that it would meet."""
    reader = reader_of_commands(session)
    assert reader
    plan = reader.read(text)
    assert isinstance(plan, Plan)
    return plan


def is_meant_as_a_command(session: Session, text: str) -> bool:
    """Judge a line that is no answer to a menu or a roll.

    It is more likely a mistyped answer if it opens like "cast" in a fight, or "take 10" at a roll.
    """
    word, _, rest = text.removeprefix("/").partition(" ")
    may_be_an_offer = rest[:1].isdigit() or not reader_of_commands(session)
    if word == "cast" or (word == "take" and may_be_an_offer):
        return False
    return free_commands.is_question(text) or word in free_commands.table(session.adventure.rules)


def general_commands(session: Session) -> dict[str, PlayCommand]:
    """Without any whose word the engine reads here."""
    own = free_commands.table(session.adventure.rules)
    return {word: one for word, one in commands.table(session).items() if word not in own}


def sort(session: Session, text: str) -> Sorted:
    if text.startswith(QUOTES):
        return Sorted(Kind.STORY)
    insists, at_the_prompt = text.startswith("/"), is_at_the_prompt(session)
    text = text.removeprefix("/")
    word, _, rest = text.partition(" ")
    name = key(word)
    # With no choices to name, a view can go before the command that has its word.
    is_a_view = name in VIEWS and not rest and (at_the_prompt or name != "odds")
    if is_a_view or _DRAFTS_OR_GUIDE.fullmatch(key(text)):
        return Sorted(Kind.VIEW, name, rest)
    if general := _as_general(session, word, rest, insists=insists):
        return general
    own = free_commands.table(session.adventure.rules)
    if insists and name not in own:
        hint = did_you_mean(word, [*own, *general_commands(session)])
        return Sorted(Kind.DOUBTFUL, doubt=f'There is no command "{word[:40]}".{hint}')
    if isinstance(session.request, Ending):
        return _after_the_end(word, own)
    is_question = free_commands.is_question(text)
    # A fight's menu has the first claim on a line, but would take "Does he run?" for some words.
    if not (at_the_prompt or (reader_of_commands(session) and (insists or is_question))):
        return Sorted(Kind.ANSWER)
    if name in own or is_question:
        return Sorted(Kind.FREE, name, rest)
    if _ENDS_IN_DICE.fullmatch(text):
        return Sorted(Kind.DOUBTFUL, doubt="No dice are asked for just now.")
    if meant := _slip_for(session, word, rest):
        return Sorted(Kind.DOUBTFUL, doubt=f'Did you mean "{meant}"?')
    return Sorted(Kind.STORY)


def _after_the_end(word: str, commands: Container[str]) -> Sorted:
    if word in commands:
        return Sorted(Kind.DOUBTFUL, doubt="The story has ended. undo takes the ending back.")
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
                reading(session, f"{name} {rest}".strip())
            except Refusal:
                continue
            return name
    slips = (name for name in general_commands(session) if is_slip(word, name))
    return None if rest or not word.isalpha() else next(slips, None)
