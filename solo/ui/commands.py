"""The commands that work at every prompt. Help and completion come from the one table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from solo.core.errors import Refusal
from solo.core.lines import Line
from solo.core.requests import Choose
from solo.core.text import counted, key, listed
from solo.core.world import World
from solo.saves import journal, shelf
from solo.saves.disk import replacing
from solo.session import Session
from solo.sources.choice import WORDS
from solo.ui import chances, dice_setup, manual, matching, views
from solo.ui.screen import Screen
from solo.ui.terminal import Leave, Terminal

_RECAP_ENTRIES = 60
_RECAP_LINES = 14


class Command(Struct, frozen=True):
    run: Callable[[Terminal, Session, str], None]
    help: str
    argument: str = ""
    """In capitals if it is needed, and in brackets if it may be left out."""
    then: Literal["prompt", "request"] = "prompt"
    """What to show afterwards: the bare prompt, or the whole request again."""


def recap(screen: Screen, session: Session, scenes: int, most: int = _RECAP_LINES) -> None:
    """Show the story again from a recent heading, leaving out the middle of a long stretch."""
    lines = session.recent(_RECAP_ENTRIES)
    headings = [index for index, line in enumerate(lines) if line.kind == "heading"]
    lines = lines[headings[-scenes:][0] :] if headings else lines
    if len(lines) > most:
        lines = [*lines[: most // 2], Line("break", ()), *lines[-most // 2 :]]
    screen.gap()
    screen.show(lines)


def _world(session: Session) -> World[Any]:
    if session.world is None:
        raise Refusal("You have no hero yet.")
    return session.world


def _help(terminal: Terminal, session: Session, _: str) -> None:
    screen = terminal.screen
    screen.title("Help")
    screen.say(
        "At a menu, type a number or a few words of a choice. At a dice prompt, type the faces "
        "(3 4 5) or their total, or r to let the computer roll. Every answer is saved at once. "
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
    usable = f"You can use {listed(names, 'or')}." if names else "You carry nothing to use."
    if not found and matching.matches(item, list(pack)):
        raise Refusal("That has no use of its own: the story will offer it when it helps.")
    raise Refusal(f"Which? {usable}" if found or not item else f'You have no "{item}". {usable}')


def _undo(terminal: Terminal, session: Session, _: str) -> None:
    session.undo()
    terminal.screen.say("Undone.")
    if isinstance(session.request, Choose) and session.request.kind == "story":
        terminal.screen.show([line for line in session.recent(1) if line.kind == "prose"][-1:])


def _fix(terminal: Terminal, session: Session, faces: str) -> None:
    def agreed(later: int) -> bool:
        return terminal.agrees(
            f"You have given {counted(later, 'answer')} since, which would be lost. Go on?"
        )

    if not session.fix(faces, agreed):
        raise Refusal("Nothing is changed.")


def _note(terminal: Terminal, session: Session, text: str) -> None:
    session.note(text)
    terminal.screen.say("Noted in your journal.")


def _dice(terminal: Terminal, session: Session, text: str) -> None:
    cup = session.cup
    if text:
        dice_setup.take_up(terminal, cup, dice_setup.changed(cup.choice, text))
    how = "" if text else " To change, type dice and then software, typed, device or a port."
    terminal.screen.say(f"Your dice: {cup.source.name}.{how}")
    dice_setup.say_what_to_fetch(terminal.screen, session)


def _may_write(terminal: Terminal, session: Session, path: Path) -> None:
    if path.exists() and path.samefile(session.save.path):
        raise Refusal("That is the file of this game, which is saved after every answer.")
    if path.exists() and not terminal.agrees(f"{path} exists. Replace it?"):
        raise Refusal("Nothing is written.")


def _save(terminal: Terminal, session: Session, name: str) -> None:
    path = shelf.path_for(name)
    _may_write(terminal, session, path)
    session.save.copy_to(path)
    terminal.screen.say(f"A copy of the game as it stands is in {path}.")


def _journal(terminal: Terminal, session: Session, text: str) -> None:
    name = text.removesuffix(" --story")
    path = Path(name).expanduser()
    _may_write(terminal, session, path)
    with replacing(path) as scratch:
        scratch.write_text(journal.markdown(session.save, story_only=name != text), "utf-8")
    terminal.screen.say(f"Your journal is in {path}.")


def _reroll(_terminal: Terminal, session: Session, _: str) -> None:
    request, reroll = session.request, session.adventure.rules.reroll
    # Where the rules are offering to spend it on something, the word means yes.
    options = request.options if isinstance(request, Choose) else ()
    if offered := next((one for one in options if reroll and one.key == reroll.word), None):
        session.choose(offered)
    else:
        session.reroll()


def _quit(_terminal: Terminal, _session: Session, _: str) -> None:
    raise Leave


_COMMANDS = {
    "help": Command(_help, "this list"),
    "look": Command(lambda t, s, _: recap(t.screen, s, 1, 40), "the scene again", then="request"),
    "sheet": Command(lambda t, s, _: views.sheet(t.screen, s.adventure, _world(s)), "your hero"),
    "pack": Command(lambda t, s, _: views.pack(t.screen, s.adventure, _world(s)), "what you carry"),
    "use": Command(_use, "use an item, at a menu", "[ITEM]", "request"),
    "odds": Command(lambda t, s, _: chances.show(t.screen, s), "your chances here"),
    "rules": Command(
        lambda t, s, topic: manual.show(t.screen, s.adventure.cover.system, topic),
        "how this system works",
        "[TOPIC]",
    ),
    "note": Command(_note, "write in your journal", "TEXT"),
    "recap": Command(lambda t, s, _: recap(t.screen, s, 3, 40), "the story lately", then="request"),
    "undo": Command(_undo, "take back your last answer", then="request"),
    "fix": Command(_fix, "retype your last typed roll", "FACES", "request"),
    "dice": Command(_dice, "change to software, typed, device or a port", "[SOURCE]", "request"),
    "save": Command(_save, "keep a copy of the game as it stands", "NAME"),
    "journal": Command(_journal, "write the game as Markdown; add --story for no numbers", "FILE"),
    "quit": Command(_quit, "leave, with the game saved"),
}


def table(session: Session) -> dict[str, Command]:
    """The commands by name, with the rule system's own."""
    if reroll := session.adventure.rules.reroll:
        again = Command(_reroll, "reroll your last roll", then="request")
        return {**_COMMANDS, reroll.word: again}
    return _COMMANDS


def completions(session: Session) -> list[str]:
    request = session.request
    items = [option.label for option in request.items] if isinstance(request, Choose) else []
    return [*table(session), *[f"dice {word}" for word in WORDS], *map(key, items)]
