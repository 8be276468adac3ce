"""Takes up an adventure that has been edited, in the middle of a game."""

from msgspec import structs

from solo import opening
from solo.errors import ScriptError, SoloError
from solo.model.events import Ending
from solo.model.play import Request
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.saves import answers, replay
from solo.script import files
from solo.script.adventure import Adventure
from solo.script.files import Source
from solo.session import Session
from solo.text.english import counted
from solo.ui.play.digest import digest
from solo.ui.terminal import Leave, Terminal
from solo.veterans import arriving

_RUNS_ANEW = (
    "This step was saved by an earlier version of solo, and now goes differently. "
    "Rolls that still apply stand."
)
_RELOADED = "The adventure has changed, and is reloaded."
_PLAYS_ON = "The game plays on with the old text."
_MOST_ERRORS = 5
_QUESTIONS = {
    "place": "The adventure has changed, and your place in it is gone. "
    "Go back to the last point that still fits, which may be the start?",
    "step": "The adventure has changed in the step that you were taking. "
    "Play that step again, with the rolls that still apply?",
}


def say_if_run_anew(terminal: Terminal, change: replay.Change | None) -> None:
    """An undo can reach such a step long after solo was updated, so no update is announced."""
    if change and not change.needs_consent:
        terminal.screen.say(_RUNS_ANEW)


def accepts_change(terminal: Terminal, change: replay.Change | None) -> bool:
    """Say how a game differs from its save, if it does, and whether the player will go on."""
    if change is None:
        return True
    if not change.needs_consent:
        say_if_run_anew(terminal, change)
        return True
    if change.error:
        terminal.screen.say(str(change.error), "bad")
    return terminal.agrees(_QUESTIONS[change.cause])


class Reloader:
    def __init__(self, terminal: Terminal, session: Session, source: Source) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._source = source
        self._waiting: Adventure | None = None
        """A new edition that has been read, and is not yet in play."""

    def catch_up(self) -> bool:
        """Take up any edit, and say whether that has put anything on the screen."""
        if self._waiting and not self._is_for_the_hero(self._waiting):
            # The files were read again when the hero changed.
            self._waiting = None
        has_failed = self._source.has_changed() and not self._read()
        return self._take_up() or has_failed

    def follow_hero(self) -> None:
        """Load the adventure again if another terminal has brought a veteran, or undone that."""
        session = self._session
        if not self._is_for_the_hero(session.adventure):
            try:
                session.take_up(opening.adventure_of(session.save, session.save.header))
            except SoloError as error:
                self._screen.say(str(error), "bad")
                raise Leave from error

    def catch_up_before_an_answer(self) -> None:
        """Take up an edit that was made at this prompt, if the answer will still mean the same."""
        if self._source.has_changed():
            self._read()
        if self._waiting is None:
            return
        session = self._session
        restored = replay.restore(self._waiting, session.save, session.save.last)
        if restored.change is None and _essentials(restored.run.request) == _essentials(
            session.request
        ):
            self._take_up()

    def reload(self) -> None:
        """Read the files, even if an edit to them has been turned down before."""
        # Asking notes the files as they now are, so that `catch_up` does not read them again.
        self._source.has_changed()
        if self._read():
            self._take_up()

    def _is_for_the_hero(self, adventure: Adventure) -> bool:
        loaded, wanted = adventure.guest, self._session.save.header.guest
        return (loaded and loaded.id) == (wanted and wanted.id)

    def _read(self) -> bool:
        """Read the files, and say whether they can be played."""
        self._waiting, playing = None, self._session.adventure
        try:
            scripts, guest = files.read_scripts(self._source.path), self._session.save.header.guest
            adventure = arriving.load(scripts, playing.system, guest)
            if adventure.system != playing.system:
                raise SoloError(f"A game cannot change its rules from {playing.system}.")
        except SoloError as error:
            self._explain(error)
            return False
        if adventure.edition != playing.edition:
            self._waiting = adventure
        return True

    def _explain(self, error: SoloError) -> None:
        errors = error.diagnostics if isinstance(error, ScriptError) else [error]
        self._screen.gap()
        self._screen.say(f"The adventure has changed, but cannot be reloaded. {_PLAYS_ON}")
        for one in errors[:_MOST_ERRORS]:
            self._screen.say(str(one), "bad")
        if len(errors) > _MOST_ERRORS:
            rest = counted(len(errors) - _MOST_ERRORS, "more error")
            self._screen.say(f"solo check shows {rest}.", "bad")

    def _take_up(self) -> bool:
        adventure, self._waiting = self._waiting, None
        if adventure is None:
            return False
        session, save = self._session, self._session.save
        self._screen.gap()
        change = replay.restore(adventure, save, save.last).change
        if change and change.needs_consent and not accepts_change(self._terminal, change):
            self._screen.say(f"{_PLAYS_ON} To be asked again, type reload.")
            return True
        try:
            session.take_up(adventure)
        except ScriptError as error:
            # The new text fails before its first prompt, so there is no point to go back to.
            session.take_up(session.adventure)
            self._explain(error)
            return True
        if adventure.cover.title != save.header.title:
            save.replace_header(structs.replace(save.header, title=adventure.cover.title))
        self._screen.say(_RELOADED, "dim")
        if session.set_back:
            self._screen.show(digest(session.recent(1), session))
        return True


def _essentials(request: Request | Ending) -> object:
    """All of a request that a typed answer depends on."""
    match request:
        case Choose():
            return request.kind, [(type(line), line.label, line.detail) for line in request.lines]
        case Ask():
            return request.key
        case Roll():
            return answers.roll_key(request)
    return request
