"""The play loop: show what happened and what is asked, read a line, and act on it."""

import shlex
import sys
from pathlib import Path

from solo import folders, settings
from solo.errors import Refusal, ScriptError, SoloError
from solo.model.events import Ending
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.saves.database import NotSaved
from solo.saves.file import Overtaken
from solo.session import Session
from solo.sources.tray import so_far
from solo.text.english import listed
from solo.text.names import did_you_mean, key
from solo.ui import matching
from solo.ui.play import commands, dice_setup, views
from solo.ui.terminal import Leave, Terminal

_QUICK_DEVICE = 0.3
"""Seconds in which a device may answer before a prompt is worth showing."""
_ROLL = "Roll the dice"
_AT_THE_END = "Enter leaves, and solo then starts another game. Or undo goes back a step."


class Loop:
    def __init__(self, terminal: Terminal, session: Session, with_odds: bool) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._with_odds = with_odds
        self._commands = commands.table(session)
        self._learnt = set(settings.load().lessons)
        self._shown: object = None
        """The request that is on the screen."""
        self._stalled = False
        """Whether saving has just failed, so that no dice roll until the player has spoken."""
        self._troubled: object = None
        """The roll for which the device has failed."""
        self._progress = ""
        self._remembered: Path | None = None
        self._dice_fetched = False

    def run(self) -> None:
        try:
            while True:
                self._turn()
        except (Leave, KeyboardInterrupt):
            self._leave()

    def _leave(self) -> None:
        session = self._session
        if not session.begun:
            return
        session.save.put_back()
        self._follow_save()
        if isinstance(session.request, Ending):
            return
        # Another terminal may have played since, or the settings may not be writable.
        is_last = settings.load().last_game == folders.recorded(session.save.path)
        self._screen.say(f"Your game is saved. To come back, run{' solo, or' if is_last else ''}:")
        self._screen.command(f"solo play --save {shlex.quote(str(session.save.path.resolve()))}")

    def _follow_save(self) -> None:
        """Remember where the game is, and say so if another file has taken its name."""
        path = self._session.save.path
        if path == self._remembered:
            return
        if self._remembered:
            self._screen.say(f"{self._remembered} is now another file. This game is in {path}.")
        self._remembered = path
        with self._terminal.remembering() as remembered:
            remembered.last_game = folders.recorded(path)

    def _turn(self) -> None:
        try:
            self._catch_up()
            if (text := self._read()) is not None:
                self._act(text)
        except ScriptError:
            raise
        except SoloError as error:
            if isinstance(error, NotSaved):
                self._not_saved(error)
            else:
                self._screen.say(str(error))

    def _not_saved(self, error: SoloError) -> None:
        if not sys.stdin.isatty():
            # The lines that follow in a script would answer the wrong prompts.
            raise error
        self._stalled = True
        if isinstance(error, Overtaken):
            self._screen.say(f"{error} That answer was not taken. This is where it stands:", "bad")
            commands.recap(self._screen, self._session, 1)
        else:
            advice = "That answer was not taken, and nothing is lost. Try again, or use save NAME."
            self._screen.say(f"{error} {advice}", "bad")

    def _catch_up(self) -> None:
        session = self._session
        if not self._stalled:
            session.roll_on()
        if self._remembered or session.begun:
            self._follow_save()
        if session.world and not self._dice_fetched:
            self._dice_fetched = True
            dice_setup.say_what_to_fetch(self._screen, session)
        news = []
        for line in session.unseen_lines():
            if line.kind != "lesson" or self._is_new_lesson(line.text):
                news.append(line)
        if news:
            # A rule may ask for the very same roll twice running.
            self._shown = None
        self._screen.show(news)

    def _is_new_lesson(self, text: str) -> bool:
        if text in self._learnt:
            return False
        self._learnt.add(text)
        with self._terminal.remembering() as remembered:
            remembered.lessons.append(text)
        return True

    def _read(self) -> str | None:
        """Show the request if it is new, and read a line. None means look again."""
        session, request = self._session, self._session.request
        try:
            rolling = isinstance(request, Roll) and not session.offering
            if isinstance(request, Roll) and rolling and self._device_answered(request):
                return None
            return self._prompt(rolling)
        except KeyboardInterrupt:
            if not isinstance(request, Roll):
                raise
            return "/undo" if session.can_take_back else None
        finally:
            self._stalled = False

    def _prompt(self, rolling: bool) -> str | None:
        session, request = self._session, self._session.request
        if request is not self._shown:
            self._shown, self._progress = request, ""
            self._present()
        progress = so_far(session.landed) or session.dice.source.hint if rolling else ""
        if progress and progress != self._progress:
            self._screen.say(progress)
        self._progress = progress
        words = [*self._labels(), *commands.completions(session)]
        words += request.words if isinstance(request, Ask) else ()
        toolbar = views.toolbar(session, self._screen.width)
        prompt = f"{session.wanted}> " if rolling else "> "
        return self._terminal.read(prompt, words, toolbar, wakeable=rolling)

    def _device_answered(self, roll: Roll) -> bool:
        """Give a device its chance before the player is asked, and say if it has news."""
        session, keyboard = self._session, self._terminal.keyboard
        if session.dice_error:
            self._screen.say(str(session.dice_error), "bad")
            session.dice_error, self._troubled, self._shown = None, roll, None
            return False
        source = session.dice.source_for(roll)
        if source is session.dice.typed or self._stalled or self._troubled is roll:
            return False
        # Lines that a script wrote in advance are answers to later prompts, not this roll's dice.
        patience = None if keyboard.has_script() else _QUICK_DEVICE * (roll is not self._shown)
        return keyboard.sleep(patience)

    def _labels(self) -> list[str]:
        request = self._session.request
        if isinstance(request, Roll):
            offers = [offer.words.capitalize() for offer in request.offers]
            return [_ROLL, *offers] if self._session.offering else offers
        return [option.label for option in request.options] if isinstance(request, Choose) else []

    def _present(self) -> None:
        screen, session, request = self._screen, self._session, self._session.request
        if isinstance(request, Choose):
            views.menu(screen, session, request, self._with_odds)
        elif isinstance(request, Ask):
            views.question(screen, request)
        elif isinstance(request, Ending):
            self._record_ending(request)
        elif isinstance(request, Roll) and session.offering:
            screen.say(views.offer_call(request), "strong")
            details = ["", *[offer.gives for offer in request.offers]]
            screen.menu(list(zip(self._labels(), details, strict=True)))
        elif isinstance(request, Roll):
            screen.say(views.dice_call(session, request))

    def _record_ending(self, ending: Ending) -> None:
        cover = self._session.adventure.cover
        with self._terminal.remembering() as remembered:
            found = remembered.endings.setdefault(cover.title, [])
            if ending.title in cover.endings.difference(found):
                found.append(ending.title)
        tally = f"{len(cover.endings.intersection(found))} of {len(cover.endings)}"
        self._screen.say(f"Endings found: {tally}. {_AT_THE_END}")

    def _act(self, text: str) -> None:
        session, request = self._session, self._session.request
        if found := commands.recognise(session, text, self._labels()):
            command, argument = found
            command.run(self._terminal, session, argument)
            self._shown = None if command.then == "request" else self._shown
        elif isinstance(request, Choose):
            session.choose(request.options[matching.meant(text, self._labels(), [*self._commands])])
        elif isinstance(request, Ask):
            session.reply(matching.unquoted(text))
        elif isinstance(request, Roll):
            self._answer_roll(request, text)
        else:
            self._refuse_mistyped_command(text)
            if any(map(str.isalpha, text)):
                raise Refusal(_AT_THE_END)
            raise Leave

    def _answer_roll(self, roll: Roll, text: str) -> None:
        session = self._session
        offers = {offer.words.replace(" ", ""): offer for offer in roll.offers}
        if offer := offers.get(key(text).replace(" ", "")):
            session.take(offer)
        elif key(text) == "r":
            session.roll_for_me()
        elif session.offering:
            session.take([None, *roll.offers][matching.meant(text, self._labels())])
        elif key(text).startswith("take"):
            allowed = listed([offer.words for offer in roll.offers], "or")
            raise Refusal(
                f"Here you may {allowed}, or roll." if allowed else "This must be rolled."
            )
        else:
            self._refuse_mistyped_command(text)
            session.type_dice(text)

    def _refuse_mistyped_command(self, text: str) -> None:
        if hint := did_you_mean(text.partition(" ")[0], self._commands):
            raise Refusal(f'"{text[:40]}" means nothing here.{hint}')
