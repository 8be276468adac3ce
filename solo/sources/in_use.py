"""The dice on the table, and which of them each roll falls to."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import structs

from solo.dice.notation import Throw
from solo.model.rolls import Roll, Sequel
from solo.sources.choice import DiceChoice, find_device
from solo.sources.software import SoftwareDice
from solo.sources.source import Source, SourceError
from solo.sources.tray import Part
from solo.sources.typed import TypedDice

if TYPE_CHECKING:
    from solo.sources.pixels.source import Pixels
    from solo.sources.serial.device import Device


class DiceInUse:
    """Software and typed dice are always at hand, whichever source the player has chosen."""

    def __init__(self, seed: int) -> None:
        self.software = SoftwareDice(seed)
        self.choice = DiceChoice()
        self.typed = TypedDice()
        self.source: Source = self.software
        self.pixels: Pixels | None = None
        self._device: Device | None = None

    def use(self, choice: DiceChoice, pick: Callable[[Sequence[str]], int] = lambda _: 0) -> None:
        """Change to other dice. On `SourceError` the old ones stay.

        If several devices are plugged in, `pick` is shown them and gives the index of one.
        """
        device = None if choice.dice in ("software", "typed") else self._open(choice, pick)
        self.source.close()
        self.choice, self.typed, self._device = choice, TypedDice(choice.bag), device
        self.pixels = None
        self._settle()

    def use_pixels(self, choice: DiceChoice, pixels: "Pixels") -> None:
        """Change to Pixels dice. They are opened elsewhere, since that may take a conversation."""
        if pixels is not self.source:
            self.source.close()
        self.choice, self.typed, self._device = choice, TypedDice(choice.bag), None
        self.source = self.pixels = pixels

    def _open(self, choice: DiceChoice, pick: Callable[[Sequence[str]], int]) -> "Device":
        address, profile = find_device(choice, pick)
        from solo.sources.serial.device import Device

        old = self._device
        if old is None or not old.is_at(address):
            return Device(address, profile)
        # A port is held exclusively, so it is let go before it is opened again.
        old.close()
        try:
            return Device(address, profile)
        except SourceError:
            self._device = Device(old.address, old.profile, must_open=False)
            self._settle()
            raise

    def _settle(self) -> None:
        self.source = self._device or (self.typed if self.choice.dice == "typed" else self.software)

    def count_from(self, first: Literal[0, 1]) -> None:
        """Settle what the printing die in use means by 0."""
        self.choice = structs.replace(self.choice, counts_from=first)
        if self._device:
            self._device.count_from(first)

    def source_for(self, roll: Roll) -> Source:
        return self.software if roll.secret else self.source_of(theirs=bool(roll.who))

    def source_of(self, *, theirs: bool) -> Source:
        """The dice for the player's own rolls, or for those of anyone else."""
        foe_dice = self.choice.foe_dice or ("software" if self.source.by_hand else "same")
        return self.software if theirs and foe_dice == "software" else self.source

    def invited(self, roll: Roll) -> Sequel | None:
        """What may be thrown with a roll and be counted by itself, with no typing."""
        pixels, sequel = self.pixels, roll.then
        if sequel and pixels and self.source_for(roll) is pixels and pixels.has(sequel.dice.sides):
            return sequel
        return None

    def throw(self, roll: Roll, landed: Sequence[Part]) -> tuple[Throw | None, Part | None]:
        """As `Source.throw`, and also any dice that were thrown with it for its sequel."""
        source = self.source_for(roll)
        if source is not self.pixels:
            return source.throw(roll.dice, landed), None
        sequel = self.invited(roll)
        self.pixels.invite([sequel.dice] if sequel else [])
        return self.pixels.throw(roll.dice, landed), self.pixels.spare

    def aside(self, number: int) -> SoftwareDice:
        """Software dice from a numbered stretch of the seed that the game's own never reach."""
        return SoftwareDice(self.software.seed, (1 << 62) + (number << 20))

    def close(self) -> None:
        self.source.close()
