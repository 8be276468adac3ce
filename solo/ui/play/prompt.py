"""Puts the open request on the screen, once, and waits for the player or their device."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from solo.engine.stage import Stage
from solo.model.events import Ending
from solo.model.play import Request
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.script.nodes import Shop
from solo.session import Session
from solo.sources.source import ZeroShown
from solo.sources.tray import so_far
from solo.ui.play import answering, commands, dice_calls, dice_setup, sheets, views
from solo.ui.play.interludes import Interlude
from solo.ui.terminal import Terminal

if TYPE_CHECKING:
    from solo.ui.play.free.dispatcher import Dispatcher

_QUICK_DEVICE = 0.3
"""Seconds in which a device may answer before a prompt is worth showing."""


class Prompt:
    def __init__(
        self,
        terminal: Terminal,
        session: Session,
        with_odds: bool,
        interludes: Sequence[Interlude] = (),
        dispatcher: "Dispatcher | None" = None,
    ) -> None:
        self._dispatcher = dispatcher
        self._terminal = terminal
        self._screen = terminal.screen
        self._session = session
        self._interludes = interludes
        self._with_odds = with_odds
        self._shown: Request | Ending | None = None
        self._shown_progress = ""
        self._failed_roll: Roll | None = None
        """The roll for which the device has failed, and is no longer waited for."""

    @property
    def interlude(self) -> Interlude | None:
        return next((one for one in self._interludes if one.is_open), None)

    def forget(self) -> None:
        """Have the request shown again, since other lines have come after it."""
        self._shown = None

    def read(self, *, wait_for_device: bool) -> str | None:
        """A line from the player, or None if the game should be looked at again."""
        session, request = self._session, self._session.request
        try:
            if isinstance(request, Roll) and not session.offering:
                return self._read_dice(request, wait_for_device)
            self._show()
            return self._read_line("> ", wakeable=False)
        except KeyboardInterrupt:
            if not isinstance(request, Roll):
                raise
            return "/undo" if session.can_take_back else None

    def _read_dice(self, roll: Roll, wait_for_device: bool) -> str | None:
        session = self._session
        error = session.take_dice_error()
        if isinstance(error, ZeroShown):
            dice_setup.settle_zero(self._terminal, session, error)
            self.forget()
            return None
        if error:
            self._screen.say(str(error), "bad")
            self._failed_roll = roll
            self.forget()
        elif wait_for_device and self._device_answers(roll):
            return None
        self._show()
        progress = so_far(session.landed, session.dice.source.hint)
        if progress and progress != self._shown_progress:
            self._screen.say(progress)
        self._shown_progress = progress
        return self._read_line(f"{session.wanted}> ", wakeable=True)

    def _device_answers(self, roll: Roll) -> bool:
        """Give a device its chance before the player is asked, and say whether it took it."""
        dice, keyboard = self._session.dice, self._terminal.keyboard
        if dice.source_for(roll) is dice.typed or roll is self._failed_roll:
            return False
        if keyboard.has_script():
            # Lines written in advance are answers to later prompts, and not this roll's dice.
            return keyboard.sleep(None)
        return keyboard.sleep(0 if roll is self._shown else _QUICK_DEVICE)

    def _read_line(self, prompt: str, *, wakeable: bool) -> str | None:
        session = self._session
        words = [*answering.labels(session), *commands.completions(session)]
        if isinstance(session.request, Ask):
            words += session.request.words
        if interlude := self.interlude:
            words += interlude.labels
        toolbar = sheets.toolbar(session, self._screen)
        if (dispatcher := self._dispatcher) and dispatcher.is_open:
            return self._terminal.read(
                prompt, lambda typed: words + dispatcher.completions(typed), toolbar
            )
        return self._terminal.read(prompt, words, toolbar, wakeable)

    def _show(self) -> None:
        screen, session, request = self._screen, self._session, self._session.request
        if request is self._shown:
            return
        self._shown, self._shown_progress = request, ""
        if interlude := self.interlude:
            interlude.show()
        elif self._dispatcher and self._dispatcher.is_open:
            self._dispatcher.show()
        elif isinstance(request, Choose):
            self._show_menu(request)
        elif isinstance(request, Ask):
            views.question(screen, request)
        elif isinstance(request, Roll) and session.offering:
            screen.say(dice_calls.for_an_offer(request), "strong")
            details = ["", *[offer.gives for offer in request.offers]]
            screen.menu(list(zip(answering.labels(session), details, strict=True)))
        elif isinstance(request, Roll):
            screen.say(dice_calls.for_a_throw(session, request))

    def _show_menu(self, request: Choose) -> None:
        screen, world = self._screen, self._session.world
        screen.gap()
        if request.about:
            sheets.new_hero(screen, self._session.adventure, request.about)
        place = self._session.adventure.places.get(world.at) if world else None
        if world and request.kind == "story" and isinstance(place, Shop):
            from solo.ui.play import wares

            wares.menu(screen, Stage(self._session.adventure, world), request)
        elif world and (world.fight or request.kind == "challenge"):
            from solo.ui.play import contests

            contests.menu(screen, Stage(self._session.adventure, world), request, self._with_odds)
        else:
            views.menu(screen, request, self._with_odds)
