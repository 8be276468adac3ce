"""One roll as it waits for Pixels dice: which throws count, and what the player should be told."""

from collections import Counter
from collections.abc import Collection, Sequence

from solo.dice.notation import Dice
from solo.sources.pixels.die import D00, Die
from solo.sources.pixels.events import Landed
from solo.sources.pixels.handful import Handful, is_made, serving
from solo.sources.tray import Part
from solo.text.english import listed


class OpenRoll:
    def __init__(
        self, dice: Dice, landed: Sequence[Part], following: Sequence[Dice], asked_at: float
    ) -> None:
        """The `following` dice may be thrown with these, and are kept `aside`."""
        self.dice = dice
        self.asked_at = asked_at
        self.handful = Handful(dice, landed)
        self.aside: list[Landed] = []
        self.blinked: dict[int, int] = {}
        """The colour in which each die has been made to blink, by its id."""
        self.thrown: set[int] = set()
        """The ids of the dice that have been counted since they blinked."""
        self.told: set[str] = set()
        """The reasons that the player has been given for having no dice at hand."""
        self.has_waited = False
        """Whether the time is up for a following die that is still rolling."""
        self._following = following
        self._remark = ""
        self._remarks: Counter[str] = Counter()

    def invited(self, at_hand: Collection[Die]) -> list[Die]:
        """The dice that may be thrown for what follows."""
        return [die for dice in self._following for die in serving(dice.sides, at_hand)]

    def land(self, landed: Landed, at_hand: Collection[Die]) -> None:
        die = landed.die
        wanted = self.handful.wanted(at_hand)
        is_wanted = _among(die, wanted)
        if not (is_wanted or _among(die, self.invited(at_hand))):
            kinds = listed(dict.fromkeys(one.kind.name for one in wanted), "or")
            self._say(f"{die} does not count here. Throw your {kinds}.")
        elif landed.began < self.asked_at:
            self._say(f"{die} was rolling before it was asked for. Throw it again.")
        elif landed.face is None:
            self.blinked.pop(die.id, None)
            self._say(f"{die} landed crooked. Throw it again.")
        elif is_wanted:
            self._remark = ""
            self.thrown.add(die.id)
            self.handful.add(die, landed.face)
        else:
            self.aside.append(landed)

    def wants(self, die: Die, at_hand: Collection[Die]) -> bool:
        return _among(die, self.handful.wanted(at_hand))

    def lose(self, die: Die) -> None:
        """A wanted die has left. It blinks when it is back, and the last remark may not hold."""
        self.blinked.pop(die.id, None)
        self._remark = ""

    def hint(self, at_hand: Collection[Die], away: Collection[Die]) -> str:
        wanted = self.handful.wanted(at_hand)
        if not wanted:
            return ""
        if self._remark:
            return self._remark
        kind = wanted[0].kind
        if self.handful.half:
            first, digit = self.handful.half
            shown = f"{digit}0" if first.kind is D00 else digit
            return f"The {first.kind.name} shows {shown}. Now throw your {kind.name}."
        if self.handful.tray.parts:
            return ""
        if is_made(self.dice.sides, wanted[0]):
            how = f"Your {kind.name} will make the {self.dice}: throw it each time that it blinks."
            missed = [die for die in away if not is_made(self.dice.sides, die)]
            return f"{how} Or shake {missed[0]} to wake it." if missed else how
        if self.dice.sides != kind.sides and all(die.kind is kind for die in wanted):
            return f"Throw your {kind.name} for the tens, and then for the units."
        return ""

    def _say(self, remark: str) -> None:
        # A hint is shown when it changes, so one that is repeated must differ.
        self._remarks[remark] += 1
        times = self._remarks[remark]
        self._remark = remark if times == 1 else f"{remark} ({times} times now)"


def _among(die: Die, dice: Collection[Die]) -> bool:
    return any(die.id == other.id for other in dice)
