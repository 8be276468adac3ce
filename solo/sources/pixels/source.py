"""Pixels dice as a source. The radio's events are queued, and read on the caller's thread."""

import threading
from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from solo.dice.notation import Dice, Throw
from solo.sources.pixels import events
from solo.sources.pixels.die import Die
from solo.sources.pixels.events import Event
from solo.sources.pixels.handful import NAME
from solo.sources.pixels.open_roll import OpenRoll
from solo.sources.pixels.reach import Reach
from solo.sources.source import Away, SourceError
from solo.sources.tray import Part, Tray

if TYPE_CHECKING:
    from solo.sources.pixels.radio import Radio

WANTED_COLOUR = 0x00FF00
INVITED_COLOUR = 0x0000FF
LAST_DIE_WITHIN = 3.0
"""The seconds that a finished roll waits for a die that was thrown with it to land."""

_LOW_BATTERY = 10
_NONE_AT_HAND = "None of your Pixels dice is in reach. Shake them to wake them."


class Pixels:
    name = NAME
    by_hand = True

    def __init__(self, radio: "Radio", own: Collection[int] | None, in_a_row: bool = False) -> None:
        """Take over a radio, and connect to the dice with these ids, or with None to any.

        With `in_a_row` all the rolls are wanted from the first one on, so a die that is thrown too
        soon is kept for the roll that has a use for it.
        """
        self._radio = radio
        self._in_a_row = in_a_row
        self._events: deque[Event] = deque()
        self._wake: Callable[[], None] = lambda: None
        self._reach = Reach()
        self._notices: deque[SourceError] = deque()
        self._following: Sequence[Dice] = ()
        self._roll: OpenRoll | None = None
        self._finished: OpenRoll | None = None
        self._alarm: threading.Timer | None = None
        radio.keep_connected(own, self._hear)

    @property
    def at_hand(self) -> list[Die]:
        if self._roll is None and self._finished is None:
            self._catch_up()
        return self._reach.at_hand

    @property
    def hint(self) -> str:
        if self._roll is None:
            return ""
        wanted = self._roll.handful.wanted(self.at_hand)
        weak = [die for die in wanted if die.battery <= _LOW_BATTERY and not die.charging]
        warning = f"{weak[0]} needs charging." if weak else ""
        return self._roll.hint(self.at_hand, self._reach.away) or warning

    @property
    def landed(self) -> Sequence[Part]:
        roll = self._roll or self._finished
        if roll is None:
            return ()
        parts = roll.handful.tray.parts
        # The last one would finish the roll, which is still waiting for a die thrown with it.
        return parts[:-1] if self._roll and self._alarm else parts

    @property
    def spare(self) -> Part | None:
        """The throws that came with the roll just finished, for the dice that were invited."""
        if not (self._finished and self._following):
            return None
        dice = self._following[0]
        fitting = [one for one in self._finished.aside if one.die.kind.sides == dice.sides]
        faces = tuple([one.face for one in fitting if one.face][: dice.count])
        return Part(Dice(len(faces), dice.sides), Throw(sum(faces), faces, NAME)) if faces else None

    def has(self, sides: int) -> bool:
        return any(die.kind.sides == sides for die in self.at_hand)

    def use_only(self, dice: Collection[Die]) -> None:
        """Let no other die stand in for these, even while they are away."""
        self._reach.only = {die.id for die in dice}

    def invite(self, following: Sequence[Dice]) -> None:
        """Let these dice be thrown with each roll that is opened from now on."""
        self._following = following

    def throw(self, dice: Dice, landed: Sequence[Part] = ()) -> Throw | None:
        if dice.sides == 1:
            if not self._in_a_row:
                self.cancel()
            return Tray(dice).result(NAME)
        roll = self._roll if self._roll and self._roll.dice == dice else self._open(dice, landed)
        self._catch_up()
        if throw := roll.handful.tray.result():
            if self._awaits_a_die(roll):
                return None
            self._roll, self._finished = None, roll
            return throw
        self._blink(roll)
        self._raise_next_notice(roll)
        return None

    def watch(self, wake: Callable[[], None]) -> None:
        self._wake = wake

    def cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._roll = self._finished = self._alarm = None

    def close(self) -> None:
        self.cancel()
        self._radio.close()

    def _hear(self, event: Event) -> None:
        """The only method that the radio's thread calls."""
        self._events.append(event)
        if self._roll and not isinstance(event, events.Rolling):
            self._wake()

    def _open(self, dice: Dice, landed: Sequence[Part]) -> OpenRoll:
        before = self._finished if self._in_a_row else None
        self.cancel()
        if before is None:
            self._catch_up()
        following = [dice, *self._following] if self._in_a_row else self._following
        roll = OpenRoll(dice, landed, following, before.asked_at if before else events.now())
        self._roll = roll
        self._notices.clear()
        if before:
            for early in before.aside:
                roll.land(early, self.at_hand)
        return roll

    def _catch_up(self) -> None:
        while self._events:
            event = self._events.popleft()
            if self._roll:
                self._tell_roll(self._roll, event)
            self._reach.hear(event)

    def _tell_roll(self, roll: OpenRoll, event: Event) -> None:
        at_hand = self._reach.at_hand
        match event:
            case events.Landed():
                roll.land(event, at_hand)
            case events.Present():
                roll.told.clear()
            case events.Gone(die) if roll.wants(die, at_hand):
                roll.lose(die)
                roll.told.add(_NONE_AT_HAND)
                self._notices.append(Away(f"{die} is asleep or out of reach. Shake it to wake it."))

    def _awaits_a_die(self, roll: OpenRoll) -> bool:
        """Whether a die that was thrown for the dice that follow has yet to land."""
        if self._in_a_row or not self._following:
            return False
        invited = roll.invited(self.at_hand)
        in_the_air = any(self._reach.is_rolling(die, roll.asked_at) for die in invited)
        if not in_the_air or len(roll.aside) >= self._following[0].count:
            return False
        if self._alarm is None:
            self._alarm = threading.Timer(LAST_DIE_WITHIN, self._stop_waiting, [roll])
            self._alarm.daemon = True
            self._alarm.start()
        return not roll.has_waited

    def _stop_waiting(self, roll: OpenRoll) -> None:
        roll.has_waited = True
        if roll is self._roll:
            self._wake()

    def _blink(self, roll: OpenRoll) -> None:
        wanted = {die.id for die in roll.handful.wanted(self.at_hand)}
        if wanted and wanted <= roll.thrown:
            # Each has been thrown, and the roll needs more.
            for die_id in wanted:
                roll.blinked.pop(die_id, None)
            roll.thrown.clear()
        colours = {die.id: INVITED_COLOUR for die in roll.invited(self.at_hand)}
        colours |= dict.fromkeys(wanted, WANTED_COLOUR)
        for die_id, colour in colours.items():
            if roll.blinked.get(die_id) != colour:
                roll.blinked[die_id] = colour
                self._radio.blink(die_id, colour)

    def _raise_next_notice(self, roll: OpenRoll) -> None:
        """Raise the next thing that the player has not been told during this roll."""
        problem = self._reach.problem
        why = problem or _NONE_AT_HAND
        if not self.at_hand and why not in roll.told:
            roll.told.add(why)
            self._notices.append(SourceError(why) if problem else Away(why))
        if self._notices:
            notice = self._notices.popleft()
            if self._notices:
                self._wake()
            raise notice
