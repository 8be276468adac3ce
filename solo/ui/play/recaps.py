"""Shows again what has already happened: `look`, `recap`, `details` and the end of `reload`."""

from solo.errors import Refusal
from solo.session import Session
from solo.text.lines import MECHANICS, Line
from solo.ui.play.digest import digest
from solo.ui.screen import Screen
from solo.ui.terminal import Terminal

_RECAP_ENTRIES = 60
_DETAILS_ENTRIES = 400
_RECAP_SCENES = 3
_LINES_UNASKED = 14
_LINES_ASKED_FOR = 40
_OPENINGS = ("round", "heading")


def remind(screen: Screen, session: Session) -> None:
    """Show briefly where the game stands, to a player who has just come to it."""
    _abridged(screen, _last_scenes(session, 1), _LINES_UNASKED)


def look(terminal: Terminal, session: Session, _: str) -> None:
    _abridged(terminal.screen, _last_scenes(session, 1), _LINES_ASKED_FOR)


def recap(terminal: Terminal, session: Session, _: str) -> None:
    _abridged(terminal.screen, _last_scenes(session, _RECAP_SCENES), _LINES_ASKED_FOR)


def retell(terminal: Terminal, session: Session, _: str) -> None:
    """Show the scene as the adventure's present text would have told it."""
    lines = digest(session.scene_again(_RECAP_ENTRIES), session)
    _abridged(terminal.screen, lines, _LINES_ASKED_FOR)


def details(terminal: Terminal, session: Session, _: str) -> None:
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


def _last_scenes(session: Session, count: int) -> list[Line]:
    lines = digest(session.recent(_RECAP_ENTRIES), session)
    headings = [index for index, line in enumerate(lines) if line.kind == "heading"]
    start = min(headings[-count:], default=0)
    return lines[start:]


def _abridged(screen: Screen, lines: list[Line], most: int) -> None:
    """Show some lines, leaving out the middle if there are too many."""
    if len(lines) > most:
        half = most // 2
        lines = [*lines[:half], Line("break", ()), *lines[-half:]]
    screen.gap()
    screen.show(lines)
