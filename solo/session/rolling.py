"""Turns dice into answers to the open roll: software dice, typed dice and those of a device."""

from typing import Literal

from solo.dice.notation import Dice, Throw
from solo.errors import Refusal
from solo.model.rolls import Offer, Roll, Sequel
from solo.saves import answers
from solo.saves.recording import Recording
from solo.saves.records import Landed, Rolled, Took
from solo.sources import typed_line
from solo.sources.in_use import DiceInUse
from solo.sources.source import SourceError, ZeroShown
from solo.sources.tray import Part, Tray, face_printed
from solo.text.figures import in_ascii


class Rolling:
    """Whatever gives an answer is to be called within `Recording.saving`."""

    def __init__(
        self, recording: Recording, dice: DiceInUse, error: SourceError | None = None
    ) -> None:
        self._recording = recording
        self._dice = dice
        self._declined: Roll | None = None
        """The roll whose offers the player has turned down. Each such roll is a new object."""
        self.error = error
        """Why the dice have stopped, until whoever tells the player clears it."""

    @property
    def roll(self) -> Roll:
        """The open request, which must be a roll."""
        request = self._recording.request
        assert isinstance(request, Roll)
        return request

    @property
    def remaining(self) -> Dice:
        """The dice of the open roll that are still to come."""
        return self._tray().remaining

    @property
    def wanted(self) -> Dice:
        """The real dice that the player would throw next for the open roll."""
        return self._dice.typed.wanted(self.remaining)

    @property
    def sequel(self) -> Sequel | None:
        """What the player may throw with the open roll, if they have the very dice for both."""
        roll, wanted = self.roll, self._dice.typed.wanted
        if roll.then and all(wanted(dice) == dice for dice in (roll.dice, roll.then.dice)):
            return roll.then
        return None

    @property
    def offering(self) -> bool:
        """Whether dice that would roll by themselves are held back for an offer worth taking."""
        roll = self._recording.request
        return (
            isinstance(roll, Roll)
            and roll is not self._declined
            and any(offer.worthwhile for offer in roll.offers)
            and not self._dice.source_for(roll).by_hand
        )

    def read(self, text: str) -> tuple[Part, Part | None]:
        """The dice that the player has typed for the open roll, and any for its sequel."""
        text, _, rest = in_ascii(text).partition(";")
        return typed_line.read(text, self.wanted), self.read_spare(rest)

    def read_spare(self, text: str) -> Part | None:
        """The dice for the open roll's sequel, from what follows a semicolon."""
        if self.sequel:
            return typed_line.read_spare(text, self.sequel.dice)
        if text.strip():
            raise Refusal("No dice follow this roll just now, so leave out the semicolon.")
        return None

    def land(self, part: Part, *, prompted: bool, fixable: bool, spare: Part | None = None) -> None:
        """Add real dice to the open roll, which they may finish."""
        tray, key = self._tray(), answers.roll_key(self.roll)
        last = None if part.dice == tray.remaining else part.dice
        tray.add(part)
        throw = tray.result()
        if spare and not throw:
            raise Refusal(f"Give all of the {self.roll.dice} before the semicolon.")
        answer = Rolled(key, throw, last, spare=spare) if throw else Landed(key, part)
        self._recording.give(answer, prompted=prompted, fixable=fixable)

    def roll_by_software(self, *, prompted: bool) -> None:
        """Let the computer throw whatever the open roll still needs."""
        throw = self._dice.software.throw(self.roll.dice, self._recording.landed)
        self._recording.give(Rolled(answers.roll_key(self.roll), throw), prompted=prompted)

    def take_offer(self, offer: Offer, *, prompted: bool, spare: Part | None = None) -> None:
        took = Took(answers.roll_key(self.roll), offer.total, spare)
        self._recording.give(took, prompted=prompted)

    def decline_offers(self) -> None:
        self._declined = self.roll

    def take_spare(self) -> bool:
        """Give a sequel the dice that were thrown for it, and say whether there were any."""
        roll, spare = self._recording.request, self._recording.spare
        if not (spare and isinstance(roll, Roll) and roll.is_sequel and not roll.who):
            return False
        sides, source = spare.dice.sides, spare.throw.source
        if sides != roll.dice.sides:
            return False
        faces, rest = spare.throw.faces[: roll.dice.count], spare.throw.faces[roll.dice.count :]
        dice = roll.dice if len(faces) == roll.dice.count else Dice(len(faces), sides)
        part = Part(dice, Throw(dice.total(faces), faces, source))
        onward = None
        if roll.then and rest:
            onward = Part(Dice(len(rest), sides), Throw(sum(rest), rest, source))
        # They were part of an earlier answer, and only with that can they be fixed or undone.
        self.land(part, prompted=False, fixable=False, spare=onward)
        return True

    def take_from_source(self) -> bool:
        """Take what the dice in use have for the open roll, and say whether they had anything."""
        roll, landed, dice = self._recording.request, self._recording.landed, self._dice
        if not isinstance(roll, Roll) or self.offering:
            return False
        source = dice.source_for(roll)
        try:
            throw, spare = dice.throw(roll, landed)
        except SourceError as error:
            self.error = error
            throw, spare = None, None
        parts = source.landed[len(landed) :]
        if not (parts or throw):
            return False
        key = answers.roll_key(roll)
        on_a_device = source not in (dice.software, dice.typed)
        fixable = on_a_device and (source.by_hand or key.own)
        # Turning down an offer was an answer, which `undo` comes back to.
        prompted = roll is self._declined and not landed
        for part in parts:
            with_it = spare if part is parts[-1] else None
            self.land(part, prompted=prompted, fixable=fixable, spare=with_it)
            prompted = False
        if throw and not parts:
            self._recording.give(Rolled(key, throw), prompted=prompted, fixable=fixable)
        return True

    def settle_zero(self, zero: ZeroShown, first: Literal[0, 1]) -> None:
        """Land a die's faces again, and then the 0, now that it is known what it counts from."""
        recording, device = self._recording, self._dice.source.name

        def printed(number: int) -> Part:
            face = face_printed(number, zero.sides, first)
            return Part(Dice(1, zero.sides), Throw(face, (face,), device))

        before = recording.last - len(recording.landed)
        throws: list[tuple[Part, bool]] = []
        for part, given in zip(recording.landed, recording.given_from(before + 1), strict=True):
            mended = printed(part.throw.total) if part.throw.source == device else part
            throws.append((mended, given.prompted))
        throws += [(printed(number), False) for number in zero.printed]
        recording.restore(before)
        for part, prompted in throws:
            if 1 <= part.throw.total <= part.dice.totals[-1]:
                self.land(part, prompted=prompted, fixable=True)
                if not recording.landed:
                    break

    def _tray(self) -> Tray:
        return Tray(self.roll.dice, self._recording.landed)
