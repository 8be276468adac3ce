"""The commands that take answers back: `undo`, `rewind`, `fix` and a system's reroll."""

from collections.abc import Callable
from contextlib import suppress

from solo import catalogue
from solo.errors import Refusal
from solo.model import narration
from solo.model.events import Ending
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.rulebook import values
from solo.saves.bookmarks import Bookmark
from solo.saves.file import SaveFile
from solo.session import Consent, Session
from solo.text.english import counted
from solo.ui import matching
from solo.ui.play import hero_menu, recaps, reloading
from solo.ui.play.interludes import GoOn
from solo.ui.terminal import Terminal


def undo(terminal: Terminal, session: Session, count: str) -> None:
    wanted = values.whole(count, low=1) if count else 1
    if not _can_undo(session):
        raise Refusal("There is nothing to undo.")
    _undo_one(terminal, session)
    done = 1
    # If the player will not go past an edit, what has been undone so far stands.
    with suppress(Refusal):
        while done < wanted and _can_undo(session):
            _undo_one(terminal, session)
            done += 1
    screen = terminal.screen
    if wanted == 1:
        screen.say("Undone.")
    elif done < wanted and not _can_undo(session):
        screen.say(f"Undone: {counted(done, 'answer')}, which is all that there were.")
    else:
        screen.say(f"Undone: {counted(done, 'answer')}.")
    reloading.say_if_run_anew(terminal, session.change)
    is_of_a_script = not session.adventure.is_free
    if is_of_a_script and isinstance(session.request, Choose) and session.request.kind == "story":
        screen.show([line for line in session.recent(1) if line.kind == "prose"][-1:])


def _can_undo(session: Session) -> bool:
    return session.can_undo or session.save.header.from_menu


def _undo_one(terminal: Terminal, session: Session) -> None:
    if session.can_undo:
        session.undo(_agreed(terminal, "undo"))
    else:
        hero_menu.go_back(session)


def rewind(terminal: Terminal, session: Session, words: str) -> None:
    """Go back to a chapter or a scene. From an ending, it is a copy of the game that does."""
    mark = _chosen(terminal, session, words)
    if mark is None:
        return
    if isinstance(session.request, Ending):
        raise GoOn(_rewound_copy(terminal, session, mark))
    session.rewind(mark, _agreed(terminal, "rewind"))
    terminal.screen.say(f"Back at {mark.title}.")
    reloading.say_if_run_anew(terminal, session.change)
    # The scene as it is shown again has whatever the dice have done since.
    session.unseen_lines()
    recaps.look(terminal, session, "")


def _chosen(terminal: Terminal, session: Session, words: str) -> Bookmark | None:
    marks = session.bookmarks()
    if not marks:
        raise Refusal("There is no earlier chapter or scene to go back to.")
    titles = [mark.title for mark in marks]
    if words and len(found := matching.matches(words, titles)) == 1:
        return marks[found[0]]
    rows = [(mark.title, _about(mark)) for mark in marks]
    if isinstance(session.request, Ending):
        advice = "You go on in a new save, and this finished game stays as it is."
    else:
        advice = "All that you have done since is undone. To keep it, first use save NAME."
    index = terminal.pick("Go back to where?", [*rows, ("Stay here", "")], advice)
    return marks[index] if index < len(marks) else None


def _about(mark: Bookmark) -> str:
    ago = f"{counted(mark.answers_since, 'answer')} ago"
    return f"chapter, {ago}" if mark.is_chapter else ago


def _rewound_copy(terminal: Terminal, session: Session, mark: Bookmark) -> SaveFile:
    path = catalogue.new_path(session.save.header.title)
    session.save.copy_to(path, kept=False)
    copy = SaveFile(path)
    try:
        Session(session.adventure, copy, session.dice).rewind(mark, _agreed(terminal, "rewind"))
    except BaseException:
        copy.close()
        with suppress(OSError):
            path.unlink()
        raise
    finished = catalogue.name_of(session.save.path)
    terminal.screen.say(f"The finished game stays as {finished}. This one is {path.stem}.")
    return copy


def _agreed(terminal: Terminal, command: str) -> Callable[[], bool]:
    further = f"so {command} would go further back, perhaps a long way"
    return lambda: terminal.agrees(f"The adventure has changed there, {further}. Go on?")


def fix(terminal: Terminal, session: Session, faces: str) -> None:
    session.fix(faces, _consent(terminal, "your last throw of real dice"))


def reroll(terminal: Terminal, session: Session, _: str) -> None:
    request, price = session.request, session.adventure.rules.reroll
    # Where the rules are offering to spend it on something, the word means yes.
    options = request.options if isinstance(request, Choose) else ()
    if offered := next((one for one in options if price and one.key == price.word), None):
        session.choose(offered)
    else:
        session.reroll(_consent(terminal, "your last roll"))


def _consent(terminal: Terminal, what: str) -> Consent:
    def agreed(roll: Roll, lost: int) -> bool:
        since = f"The {counted(lost, 'answer')} since would be lost."
        return terminal.agrees(f"{narration.whose(roll)} was {what}. {since} Go on?")

    return agreed
