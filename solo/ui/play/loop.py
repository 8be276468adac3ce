"""The play loop: show what happened and what is asked, read a line, and act on it."""

import sys
from typing import TYPE_CHECKING

from solo.errors import ScriptError, SoloError
from solo.model.events import Ending
from solo.saves.database import NotSaved
from solo.saves.file import Overtaken
from solo.script.files import Source
from solo.session import Session
from solo.text.shell import command_line
from solo.ui.play import answering, commands, dice_setup, recaps
from solo.ui.play.digest import digest
from solo.ui.play.finale import Finale
from solo.ui.play.hero_menu import HeroMenu
from solo.ui.play.interludes import GoOn
from solo.ui.play.memory import Memory
from solo.ui.play.prompt import Prompt
from solo.ui.play.reloading import Reloader
from solo.ui.terminal import Leave, Terminal

if TYPE_CHECKING:
    from solo.ui.play.free.dispatcher import Dispatcher


class Loop:
    def __init__(
        self, terminal: Terminal, session: Session, source: Source, with_odds: bool
    ) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._memory = Memory(terminal)
        interludes = HeroMenu(terminal, session), Finale(terminal, session)
        self._dispatcher: Dispatcher | None = None
        if session.adventure.is_free:
            from solo.ui.play.free import dispatcher

            self._dispatcher = dispatcher.Dispatcher(terminal, session)
        self._prompt = Prompt(terminal, session, with_odds, interludes, self._dispatcher)
        self._with_odds = with_odds
        self._reloader = Reloader(terminal, session, source)
        self._told_what_to_fetch = False

    def run(self) -> None:
        saved = True
        try:
            while True:
                # After a failure to save, no dice roll until the player has spoken.
                saved = self._turn(may_roll=saved)
        except (Leave, KeyboardInterrupt):
            self._leave()
        except GoOn:
            self._leave()
            raise

    def _turn(self, *, may_roll: bool) -> bool:
        """Take one line from the player, and say whether all that came of it could be saved."""
        try:
            self._reloader.follow_hero()
            if may_roll:
                self._session.roll_on()
            self._catch_up()
            if self._reloader.catch_up():
                self._prompt.forget()
            elif (text := self._prompt.read(wait_for_device=may_roll)) is not None:
                self._act(text)
        except ScriptError:
            raise
        except NotSaved as error:
            self._explain_not_saved(error)
            return False
        except SoloError as error:
            self._screen.say(str(error))
        return True

    def _catch_up(self) -> None:
        session = self._session
        if self._memory.game or session.begun:
            self._memory.follow(session.save.path)
        if session.world and not self._told_what_to_fetch:
            self._told_what_to_fetch = True
            dice_setup.say_what_to_fetch(self._screen, session)
        lines = [one for one in session.unseen_lines() if self._with_odds or one.kind != "odds"]
        if lines := self._memory.without_old_lessons(lines):
            self._screen.show(digest(lines, session))
            # A rule may ask for the very same roll twice running.
            self._prompt.forget()

    def _act(self, text: str) -> None:
        session = self._session
        interlude = self._prompt.interlude
        if self._dispatcher and self._dispatcher.takes(text, interlude.labels if interlude else ()):
            if self._dispatcher.act(text):
                self._prompt.forget()
            return
        found = commands.recognise(session, text, answering.labels(session))
        command, argument = found or (None, "")
        if command is commands.RELOAD:
            self._reloader.reload()
        else:
            self._reloader.catch_up_before_an_answer()
        if command:
            command.run(self._terminal, session, argument)
            if command.then == "request":
                self._prompt.forget()
        elif not (self._prompt.interlude and self._prompt.interlude.answer(text)):
            answering.answer(session, text)

    def _explain_not_saved(self, error: NotSaved) -> None:
        if not sys.stdin.isatty():
            # The lines that follow in a script would answer the wrong prompts.
            raise error
        if isinstance(error, Overtaken):
            self._screen.say(f"{error} That answer was not taken. This is where it stands:", "bad")
            recaps.remind(self._screen, self._session)
        else:
            advice = "That answer was not taken, and nothing is lost. Try again, or use save NAME."
            self._screen.say(f"{error} {advice}", "bad")

    def _leave(self) -> None:
        session, save = self._session, self._session.save
        if not session.begun:
            return
        save.put_back()
        self._memory.follow(save.path)
        if isinstance(session.request, Ending):
            return
        how = "run solo, or" if self._memory.is_last_game(save.path) else "run"
        self._screen.say(f"Your game is saved. To come back, {how}:")
        self._screen.command(command_line("solo", "play", "--save", str(save.path.resolve())))
