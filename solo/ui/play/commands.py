"""The commands that work at every prompt. Help and completion come from the one table."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from solo.errors import Refusal
from solo.model.requests import Ask, Choose
from solo.session import Session
from solo.sources.choice import WORDS
from solo.text.names import did_you_mean, key
from solo.ui import matching
from solo.ui.play import (
    chances,
    copies,
    debugging,
    dice_setup,
    going_back,
    items,
    manual,
    recaps,
    sheets,
)
from solo.ui.play.digest import digest
from solo.ui.terminal import Leave, Terminal

_COUNT = "[N]"
"""An argument that is a number. With anything else after it, the word is not the command."""


class PlayCommand(Struct, frozen=True):
    run: Callable[[Terminal, Session, str], None]
    help: str
    argument: str = ""
    """In capitals if it is needed, and in brackets if it may be left out."""
    then: Literal["prompt", "request"] = "prompt"
    """What to show afterwards: the bare prompt, or the whole request again."""
    gives_way: bool = False
    """Whether its word, with no "/", is left to any choice or question that could take it."""
    in_fights: bool = True
    """If not, its word is left to a fight's turn, which takes more than its menu lists."""

    @property
    def needs_argument(self) -> bool:
        return bool(self.argument) and not self.argument.startswith("[")


def _help(terminal: Terminal, session: Session, _: str) -> None:
    screen = terminal.screen
    screen.title("Help")
    screen.say(
        "At a menu, type a number or a few words of a choice. At a dice prompt, type the faces "
        "(3 4 5) or their total, or r to let the computer roll. In a fight, you can name any "
        "action and its target: sword wolf 2. Every answer is saved at once. "
        "These work anywhere:"
    )
    known = table(session).items()
    screen.facts((f"{name} {command.argument}".strip(), command.help) for name, command in known)


def _sheet(terminal: Terminal, session: Session, _: str) -> None:
    sheets.sheet(terminal.screen, session.adventure, session.require_world())


def _pack(terminal: Terminal, session: Session, _: str) -> None:
    sheets.pack(terminal.screen, session.adventure, session.require_world())


def _odds(terminal: Terminal, session: Session, _: str) -> None:
    chances.show(terminal.screen, session)


def _rules(terminal: Terminal, session: Session, topic: str) -> None:
    manual.show(terminal.screen, session.adventure.system, topic)


def _note(terminal: Terminal, session: Session, text: str) -> None:
    session.note(text)
    terminal.screen.say("Noted in your journal.")


def _notes(terminal: Terminal, session: Session, _: str) -> None:
    clues = session.world.clues if session.world else []
    sheets.notes(terminal.screen, clues, [text for _, text in session.save.notes()])


def _improvise(_terminal: Terminal, session: Session, text: str) -> None:
    session.improvise(text)


def _auto(terminal: Terminal, session: Session, _: str) -> None:
    from solo.ui.play import auto

    reason = auto.fight_on(session)
    lines = [line for line in session.unseen_lines() if line.kind != "lesson"]
    terminal.screen.show(digest(lines, session))
    if reason:
        terminal.screen.say(f"auto has stopped. {reason}", "dim")


def _quit(_terminal: Terminal, _session: Session, _: str) -> None:
    raise Leave


RELOAD = PlayCommand(
    recaps.retell,
    "read the adventure's files again, and show this scene anew",
    then="request",
    gives_way=True,
)
"""The play loop reads the files, before this shows the scene."""

_COMMANDS = {
    "help": PlayCommand(_help, "this list"),
    "look": PlayCommand(recaps.look, "the scene again", then="request"),
    "sheet": PlayCommand(_sheet, "your hero"),
    "pack": PlayCommand(_pack, "what you carry"),
    "use": PlayCommand(items.use, "use an item or a healing spell, at a menu", "[ITEM]", "request"),
    "odds": PlayCommand(_odds, "your chances here"),
    "auto": PlayCommand(_auto, "fight on by the system's tactics", then="request", gives_way=True),
    "details": PlayCommand(recaps.details, "the last round, with every sum", gives_way=True),
    "rules": PlayCommand(_rules, "how this system works", "[TOPIC]"),
    "note": PlayCommand(_note, "write in your journal", "TEXT"),
    "notes": PlayCommand(_notes, "your clues, and what you have noted", gives_way=True),
    "recap": PlayCommand(recaps.recap, "the story lately", then="request"),
    "undo": PlayCommand(
        going_back.undo, "take back your last answer, or N of them", _COUNT, "request"
    ),
    "rewind": PlayCommand(
        going_back.rewind,
        "go back to a chapter or a recent scene",
        "[SCENE]",
        "request",
        gives_way=True,
    ),
    "fix": PlayCommand(going_back.fix, "correct your last throw of real dice", "FACES", "request"),
    "dice": PlayCommand(
        dice_setup.change, f"change to {dice_setup.SOURCES_IN_WORDS}", "[SOURCE]", "request"
    ),
    "save": PlayCommand(copies.save, "keep a copy of the game as it stands", "NAME"),
    "journal": PlayCommand(
        copies.write_journal, "write the game as Markdown; add --story for no numbers", "FILE"
    ),
    "reload": RELOAD,
    "quit": PlayCommand(_quit, "leave, with the game saved"),
}

_FOR_DEBUGGING = {
    "vars": PlayCommand(debugging.show_variables, "every variable and its value", gives_way=True),
    "set": PlayCommand(
        debugging.set_variable, "change a variable", "NAME=VALUE", "request", gives_way=True
    ),
    "goto": PlayCommand(debugging.go_to, "go to a scene", "SCENE", "request", gives_way=True),
}

_IGNORE_WHAT_FOLLOWS = ("help", "look")
"""The commands that run whatever follows them: "look around"."""


def table(session: Session) -> dict[str, PlayCommand]:
    """The commands by name, with the rule system's own."""
    known = dict(_COMMANDS)
    if session.adventure.is_free:
        del known["reload"]
    if reroll := session.adventure.rules.reroll:
        known[reroll.word] = PlayCommand(going_back.reroll, "reroll your last roll", then="request")
    if own := session.adventure.rules.improvisation:
        known[own.word] = PlayCommand(
            _improvise, own.help, own.argument, "request", gives_way=True, in_fights=False
        )
    return known | _FOR_DEBUGGING if session.debugging else known


def recognise(
    session: Session, text: str, choices: Sequence[str]
) -> tuple[PlayCommand, str] | None:
    """The command that a line is, with its argument; or None if the line is an answer."""
    known, request = table(session), session.request
    word, _, argument = text.partition(" ")
    is_insisted_on = text.startswith("/")
    # At a question any words can be the answer, so "Help!" and "Dice Malone" are not commands.
    at_a_question = isinstance(request, Ask)
    name = matching.command_word(word, punctuated=not (at_a_question or argument))
    could_answer = at_a_question or bool(matching.matches(text, choices))

    command = known.get(name)
    if command is None:
        if name in _FOR_DEBUGGING and (is_insisted_on or not (could_answer or name == "set")):
            raise Refusal(f"{name} works only in a game that is played with --debug.")
        if is_insisted_on:
            hint = did_you_mean(word[1:], known) or " help lists them."
            raise Refusal(f'There is no command "{word[1:41]}".{hint}')
        return None

    takes_words = bool(command.argument) or name in _IGNORE_WHAT_FOLLOWS
    if not is_insisted_on:
        if isinstance(request, Choose) and request.kind == "fight" and not command.in_fights:
            could_answer = True
        if could_answer and command.gives_way:
            return None
        if argument:
            if command.argument == _COUNT and (could_answer or not argument.isdigit()):
                return None
            if at_a_question and not (command.argument and word.islower()):
                return None
            if not at_a_question and (not takes_words or matching.in_whole_words(text, choices)):
                return None

    if argument and not takes_words:
        raise Refusal(f"Nothing may follow {name}.")
    if command.needs_argument and not argument:
        raise Refusal(f"Type {name} {command.argument} to {command.help}.")
    return command, argument


def completions(session: Session) -> list[str]:
    request = session.request
    words = [*table(session), *[f"dice {word}" for word in WORDS]]
    if isinstance(request, Choose):
        words += [key(option.label) for option in request.items]
    own = session.adventure.rules.improvisation
    if own and session.world and isinstance(request, Choose) and request.instead:
        words += [f"{own.word} {opening}" for opening in own.openings(session.world.hero)]
    return words
