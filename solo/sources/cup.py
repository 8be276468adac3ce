"""The dice on the table, and which of them each roll falls to."""

from solo.core.requests import Roll
from solo.sources.choice import DiceChoice
from solo.sources.software import SoftwareDice
from solo.sources.source import Source
from solo.sources.typed import TypedDice


class Cup:
    """Software and typed dice are always at hand, whichever source the player has chosen."""

    def __init__(self, seed: int) -> None:
        self.software = SoftwareDice(seed)
        self.choice = DiceChoice()
        self.typed = TypedDice()
        self.source: Source = self.software

    def use(self, choice: DiceChoice, device: Source | None = None) -> None:
        """Change to other dice. `device` is the open device, if the choice names one."""
        self.source.close()
        self.choice = choice
        if choice.bag != self.typed.bag:
            self.typed = TypedDice(choice.bag)
        self.source = device or (self.typed if choice.dice == "typed" else self.software)

    def source_for(self, roll: Roll) -> Source:
        foe_dice = self.choice.foe_dice or ("software" if self.source.by_hand else "same")
        if roll.secret or (roll.who and foe_dice == "software"):
            return self.software
        return self.source

    def aside(self, number: int) -> SoftwareDice:
        """Software dice from a numbered stretch of the seed that the game's own never reach."""
        return SoftwareDice(self.software.seed, (1 << 62) + (number << 20))

    def close(self) -> None:
        self.source.close()

    def cancel(self) -> None:
        self.source.cancel()
        self.typed.cancel()
