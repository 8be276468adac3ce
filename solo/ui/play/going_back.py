"""`undo` and `rewind`."""

from collections.abc import Callable
from contextlib import suppress

from solo import catalogue
from solo.errors import Refusal
from solo.model.events import Ending
from solo.model.requests import Choose
from solo.rulebook import values
from solo.saves.bookmarks import Bookmark
from solo.saves.file import SaveFile
from solo.session import Session
from solo.text.english import counted
from solo.ui import matching
from solo.ui.play import hero_menu, reloading
from solo.ui.play.interludes import GoOn
from solo.ui.terminal import Terminal


def undo(terminal: Terminal, session: Session, count: str) -> None:
    wanted, done = values.whole(count, low=1) if count else 1, 0
    while done < wanted and (session.can_undo or session.save.header.from_menu):
        if session.can_undo:
            session.undo(_agreed(terminal, "undo"))
        else:
            hero_menu.go_back(session)
        done += 1
    if not done:
        raise Refusal("There is nothing to undo.")
    screen = terminal.screen
    if wanted == 1:
        screen.say("Undone.")
    else:
        all_there_were = ", which is all that there were" if done < wanted else ""
        screen.say(f"Undone: {counted(done, 'answer')}{all_there_were}.")
    reloading.say_if_run_anew(terminal, session.change)
    is_of_a_script = not session.adventure.is_free
    if is_of_a_script and isinstance(session.request, Choose) and session.request.kind == "story":
        screen.show([line for line in session.recent(1) if line.kind == "prose"][-1:])


def rewind(terminal: Terminal, session: Session, words: str) -> bool:
    """Say whether this game has gone back. From an ending, it is a copy that does."""
    mark = _chosen(terminal, session, words)
    if mark is None:
        return False
    if isinstance(session.request, Ending):
        raise GoOn(_rewound_copy(terminal, session, mark))
    session.rewind(mark, _agreed(terminal, "rewind"))
    terminal.screen.say(f"Back at {mark.title}.")
    reloading.say_if_run_anew(terminal, session.change)
    return True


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
