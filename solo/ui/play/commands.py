"""The commands that work at every prompt. Help and completion come from the one table."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from solo import catalogue, folders
from solo.errors import Refusal
from solo.model import narration
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.model.world import Character, World
from solo.saves import journal
from solo.saves.disk import replacing
from solo.script import files
from solo.script.foresight import why_wasted
from solo.session import Consent, Session
from solo.sources.choice import WORDS
from solo.text.english import counted, listed
from solo.text.lines import MECHANICS, Line
from solo.text.names import did_you_mean, key, unquoted
from solo.text.shell import command_line
from solo.ui import matching
from solo.ui.play import chances, debugging, dice_setup, going_back, manual, views
from solo.ui.play.digest import digest
from solo.ui.screen import Screen
from solo.ui.terminal import Leave, Terminal

_SOURCES = "software, typed, pixels, device or a port"
_RECAP_ENTRIES = 60
_RECAP_LINES = 14
_DETAILS_ENTRIES = 400
_OPENINGS = ("round", "heading")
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


def recap(screen: Screen, session: Session, scenes: int, most: int = _RECAP_LINES) -> None:
    """Show the story again from a recent heading, leaving out the middle of a long stretch."""
    lines = digest(session.recent(_RECAP_ENTRIES), session.dice)
    headings = [index for index, line in enumerate(lines) if line.kind == "heading"]
    _abridged(screen, lines[headings[-scenes:][0] :] if headings else lines, most)


def _abridged(screen: Screen, lines: list[Line], most: int) -> None:
    if len(lines) > most:
        lines = [*lines[: most // 2], Line("break", ()), *lines[-most // 2 :]]
    screen.gap()
    screen.show(lines)


def _world(session: Session) -> World[Character]:
    if session.world is None:
        raise Refusal("You have no hero yet.")
    return session.world


def _help(terminal: Terminal, session: Session, _: str) -> None:
    screen = terminal.screen
    screen.title("Help")
    screen.say(
        "At a menu, type a number or a few words of a choice. At a dice prompt, type the faces "
        "(3 4 5) or their total, or r to let the computer roll. In a fight, you can name any "
        "action and its target: sword wolf 2. Every answer is saved at once. "
        "These work anywhere:"
    )
    screen.facts((f"{n} {c.argument}".strip(), c.help) for n, c in table(session).items())


def _use(terminal: Terminal, session: Session, item: str) -> None:
    request, pack = session.request, _world(session).hero.pack
    if not isinstance(request, Choose) or request.kind in ("rule", "hero"):
        raise Refusal("You can use an item only at a menu of the story, a challenge or a fight.")
    names = [option.label.removeprefix("Use ") for option in request.items]
    found = matching.matches(item, names)
    if len(found) == 1:
        session.choose(request.items[found[0]])
        return
    usable = f"You can use {listed(names, 'or')}." if names else "You have nothing to use just now."
    if not found and (carried := matching.matches(item, list(pack))):
        raise Refusal(_why_not_usable(session, list(pack)[carried[0]]))
    raise Refusal(usable if found or not item else f'You have no "{item}". {usable}')


def _why_not_usable(session: Session, item: str) -> str:
    adventure = session.adventure
    if item not in adventure.items or not adventure.items[item].use:
        return "That has no use of its own: the story will offer it when it helps."
    wasted = why_wasted(adventure, adventure.use_of(item), _world(session))
    return wasted or "You cannot use that in the middle of something else."


def _rewind(terminal: Terminal, session: Session, words: str) -> None:
    if going_back.rewind(terminal, session, words):
        # The recap has whatever the dice have done since.
        session.unseen_lines()
        recap(terminal.screen, session, 1, 40)


def _fix(terminal: Terminal, session: Session, faces: str) -> None:
    session.fix(faces, _consent(terminal, "your last throw of real dice"))


def _consent(terminal: Terminal, what: str) -> Consent:
    def agreed(roll: Roll, lost: int) -> bool:
        since = f"The {counted(lost, 'answer')} since would be lost."
        return terminal.agrees(f"{narration.whose(roll)} was {what}. {since} Go on?")

    return agreed


def _note(terminal: Terminal, session: Session, text: str) -> None:
    session.note(text)
    terminal.screen.say("Noted in your journal.")


def _notes(terminal: Terminal, session: Session, _: str) -> None:
    clues = session.world.clues if session.world else []
    views.notes(terminal.screen, clues, [text for _, text in session.save.notes()])


def _retell(terminal: Terminal, session: Session, _: str) -> None:
    _abridged(terminal.screen, digest(session.scene_again(_RECAP_ENTRIES), session.dice), 40)


def _dice(terminal: Terminal, session: Session, text: str) -> None:
    dice = session.dice
    if text:
        dice_setup.take_up(terminal, dice, dice_setup.changed(dice.choice, text))
    how = "" if text else f" To change, type dice and then {_SOURCES}."
    terminal.screen.say(f"Your dice: {dice.source.name}.{how}")
    dice_setup.say_what_to_fetch(terminal.screen, session)


def _may_write(terminal: Terminal, session: Session, path: Path) -> None:
    try:
        folders.check_file_name(path)
        exists, folder = path.exists(), path.is_dir()
    except OSError as error:
        raise Refusal(f"That file cannot be written: {error.strerror}.") from error
    if folder:
        raise Refusal(f"{path} is a folder. Name a file.")
    if exists and path.resolve() == session.save.path.resolve():
        raise Refusal("That is the file of this game, which is saved after every answer.")
    name = session.save.header.adventure
    book = files.bundled_adventures().get(name, Path(name))
    if path.resolve().is_relative_to(book) and (exists or path.suffix.lower() == ".md"):
        raise Refusal("That would be written into the adventure itself. Choose another name.")
    if exists and not terminal.agrees(f"{path} exists. Replace it?"):
        raise Refusal("Nothing is written.")


def _save(terminal: Terminal, session: Session, name: str) -> None:
    name = unquoted(name)
    path = catalogue.path_for(name)
    _may_write(terminal, session, path)
    session.save.copy_to(path, kept=True)
    terminal.screen.say(f"A copy of the game as it stands is in {path}. To open it:")
    terminal.screen.command(command_line("solo", "play", "--save", catalogue.name_of(path)))


def _journal(terminal: Terminal, session: Session, text: str) -> None:
    name = " ".join(word for word in text.split() if word != "--story")
    path = folders.typed_path(unquoted(name))
    _may_write(terminal, session, path)
    with replacing(path) as scratch:
        scratch.write_text(journal.markdown(session.save, story_only=name != text), "utf-8")
    terminal.screen.say(f"Your journal is in {path}.")


def _reroll(terminal: Terminal, session: Session, _: str) -> None:
    request, reroll = session.request, session.adventure.rules.reroll
    # Where the rules are offering to spend it on something, the word means yes.
    options = request.options if isinstance(request, Choose) else ()
    if offered := next((one for one in options if reroll and one.key == reroll.word), None):
        session.choose(offered)
    else:
        session.reroll(_consent(terminal, "your last roll"))


def _improvise(_terminal: Terminal, session: Session, text: str) -> None:
    session.improvise(text)


def _auto(terminal: Terminal, session: Session, _: str) -> None:
    from solo.ui.play import auto

    reason = auto.fight_on(session)
    lines = [line for line in session.unseen_lines() if line.kind != "lesson"]
    terminal.screen.show(digest(lines, session.dice))
    if reason:
        terminal.screen.say(f"auto has stopped. {reason}", "dim")


def _details(terminal: Terminal, session: Session, _: str) -> None:
    """Show the round in which the player last acted, and all since, or else the last few lines."""
    lines = session.recent(_DETAILS_ENTRIES)
    answers = [at for at, line in enumerate(lines) if line.kind in ("move", "chosen")]
    start = max(answers, default=0)
    openings = [at for at, line in enumerate(lines[:start]) if line.kind in _OPENINGS]
    if openings and lines[openings[-1]].kind == "round":
        start = openings[-1]
    shown = [line for line in lines[start:] if line.kind in MECHANICS or line.kind == "chosen"]
    if not any(line.kind in ("roll", "inquiry") for line in shown):
        raise Refusal("No dice have been rolled since your last choice.")
    terminal.screen.title("In full")
    terminal.screen.show(shown)


def _quit(_terminal: Terminal, _session: Session, _: str) -> None:
    raise Leave


RELOAD = PlayCommand(
    _retell,
    "read the adventure's files again, and show this scene anew",
    then="request",
    gives_way=True,
)
"""The play loop reads the files, before this shows the scene."""

_COMMANDS = {
    "help": PlayCommand(_help, "this list"),
    "look": PlayCommand(
        lambda t, s, _: recap(t.screen, s, 1, 40), "the scene again", then="request"
    ),
    "sheet": PlayCommand(
        lambda t, s, _: views.sheet(t.screen, s.adventure, _world(s)), "your hero"
    ),
    "pack": PlayCommand(
        lambda t, s, _: views.pack(t.screen, s.adventure, _world(s)), "what you carry"
    ),
    "use": PlayCommand(_use, "use an item or a healing spell, at a menu", "[ITEM]", "request"),
    "odds": PlayCommand(lambda t, s, _: chances.show(t.screen, s), "your chances here"),
    "auto": PlayCommand(_auto, "fight on by the system's tactics", then="request", gives_way=True),
    "details": PlayCommand(_details, "the last round, with every sum", gives_way=True),
    "rules": PlayCommand(
        lambda t, s, topic: manual.show(t.screen, s.adventure.system, topic),
        "how this system works",
        "[TOPIC]",
    ),
    "note": PlayCommand(_note, "write in your journal", "TEXT"),
    "notes": PlayCommand(_notes, "your clues, and what you have noted", gives_way=True),
    "recap": PlayCommand(
        lambda t, s, _: recap(t.screen, s, 3, 40), "the story lately", then="request"
    ),
    "undo": PlayCommand(
        going_back.undo, "take back your last answer, or N of them", _COUNT, "request"
    ),
    "rewind": PlayCommand(
        _rewind, "go back to a chapter or a recent scene", "[SCENE]", "request", gives_way=True
    ),
    "fix": PlayCommand(_fix, "correct your last throw of real dice", "FACES", "request"),
    "dice": PlayCommand(_dice, f"change to {_SOURCES}", "[SOURCE]", "request"),
    "save": PlayCommand(_save, "keep a copy of the game as it stands", "NAME"),
    "journal": PlayCommand(
        _journal, "write the game as Markdown; add --story for no numbers", "FILE"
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

_HARMLESS = ("help", "look")
"""The commands that run whatever follows them: "look around"."""


def table(session: Session) -> dict[str, PlayCommand]:
    """The commands by name, with the rule system's own."""
    known = dict(_COMMANDS)
    if session.adventure.is_free:
        del known["reload"]
    if reroll := session.adventure.rules.reroll:
        known[reroll.word] = PlayCommand(_reroll, "reroll your last roll", then="request")
    if own := session.adventure.rules.improvisation:
        known[own.word] = PlayCommand(
            _improvise, own.help, own.argument, "request", gives_way=True, in_fights=False
        )
    return known | _FOR_DEBUGGING if session.debugging else known


def recognise(
    session: Session, text: str, choices: Sequence[str]
) -> tuple[PlayCommand, str] | None:
    """The command that a line is, with its argument; or None if the line is an answer."""
    known = table(session)
    word, _, argument = text.partition(" ")
    # At a question any words can be the answer, so "Help!" and "Dice Malone" are not commands.
    free_text = isinstance(session.request, Ask)
    name = matching.command_word(word, punctuated=not (free_text or argument))
    is_wanted = free_text or bool(matching.matches(text, choices))
    if name in _FOR_DEBUGGING.keys() - known and (
        text.startswith("/") or (not is_wanted and name != "set")
    ):
        raise Refusal(f"{name} works only in a game that is played with --debug.")
    if text.startswith("/") and name not in known:
        hint = did_you_mean(word[1:], known) or " help lists them."
        raise Refusal(f'There is no command "{word[1:41]}".{hint}')
    if name not in known:
        return None
    command = known[name]
    if isinstance(session.request, Choose) and session.request.kind == "fight":
        is_wanted = is_wanted or not command.in_fights
    if command.gives_way and is_wanted and not text.startswith("/"):
        return None
    if argument and not text.startswith("/"):
        if command.argument == _COUNT and (is_wanted or not argument.isdigit()):
            return None
        if free_text:
            meant = bool(command.argument) and word.islower()
        else:
            takes_words = bool(command.argument) or name in _HARMLESS
            meant = takes_words and not matching.in_whole_words(text, choices)
        if not meant:
            return None
    elif argument and not (command.argument or name in _HARMLESS):
        raise Refusal(f"Nothing may follow {name}.")
    if not argument and command.argument[:1].isalpha():
        raise Refusal(f"Type {name} {command.argument} to {command.help}.")
    return command, argument


def completions(session: Session) -> list[str]:
    request = session.request
    items = [option.label for option in request.items] if isinstance(request, Choose) else []
    words = [*table(session), *[f"dice {word}" for word in WORDS], *map(key, items)]
    own = session.adventure.rules.improvisation
    if own and session.world and isinstance(request, Choose) and request.instead:
        words += [f"{own.word} {opening}" for opening in own.openings(session.world.hero)]
    return words
