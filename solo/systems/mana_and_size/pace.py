"""Taking time over an unhurried check or spell."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import note
from solo.model.odds import Grade, Trial, percent
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import World
from solo.rulebook.menus import decide
from solo.systems.mana_and_size.magic import FIVE_MINUTES
from solo.systems.mana_and_size.rolls import TWO_D10
from solo.systems.mana_and_size.sheet import Sheet
from solo.text.english import counted

TIME = "time"

_THRIFT = 0.001
"""What a step of time or a point of mana counts for beside the odds: enough to break a tie."""


class Pace(Struct, frozen=True):
    """How long the hero takes, and what that adds to the roll."""

    label: str
    steps: int = 0
    dice: Dice = TWO_D10
    terms: tuple[Term, ...] = ()
    gain: str = ""

    @property
    def saving(self) -> int:
        """The mana that comes off a spell."""
        return FIVE_MINUTES if self.steps else 0


AT_ONCE = Pace("At once")
PREPARED = Pace("Prepare for five minutes", steps=1)


def paces(most: int, patience: str) -> tuple[Pace, ...]:
    """The slower paces that `unhurried` opens, up to this many steps."""

    def pace(steps: int) -> Pace:
        label = f"Take {counted(steps, 'step')} of time"
        if patience == "dice":
            return Pace(label, steps, Dice(2 + steps, 10, steps), gain=f"best 2 of {2 + steps}d10")
        return Pace(label, steps, terms=(Term("time", steps),), gain=f"+{steps}")

    return tuple(map(pace, range(1, (min(most, 2) if patience == "dice" else most) + 1)))


class Way(Struct, frozen=True):
    """A pace, with the roll that it leads to and, for a spell, the cost."""

    pace: Pace
    attempt: Trial
    mana: int | None = None

    def betters(self, quicker: "Way") -> bool:
        return self.mana != quicker.mana or self.attempt.odds() != quicker.attempt.odds()


def take_time(world: World[Sheet], ways: Sequence[Way]) -> Play[Way]:
    """Let the player choose among those of the ways, quickest first, whose time buys something."""
    useful = [ways[0], *[way for quicker, way in pairwise(ways) if way.betters(quicker)]]
    question = "How long will you take? The story counts the time."
    way: Way = (yield from decide(world.hero, question, _options(useful))).value
    if steps := way.pace.steps:
        before = world.variables.get(TIME, 0)
        # A script may have put text in the variable, and then the count starts again.
        now = world.variables[TIME] = steps + (before if isinstance(before, int) else 0)
        yield note("You take {} of time: {} so far.", counted(steps, "step"), now)
    return way


def _options(ways: Sequence[Way]) -> list[Option]:
    # A step that only makes a critical likelier would otherwise seem to buy nothing.
    show_criticals = any(
        (way.mana, way.attempt.odds().chance) == (quicker.mana, quicker.attempt.odds().chance)
        for quicker, way in pairwise(ways)
    )
    options = []
    for way in ways:
        pace, odds = way.pace, way.attempt.odds()
        cost = "" if way.mana is None else f"{way.mana} mana"
        critical = f"critical {percent(odds.grades[Grade.CRITICAL])}" if show_criticals else ""
        detail = " ".join(f"{part}," for part in (cost, pace.gain, critical) if part)
        worth = odds.chance - _THRIFT * (pace.steps + 2 * (way.mana or 0))
        options.append(
            Option(f"time {pace.steps}", pace.label, way, detail, way.attempt, worth=worth)
        )
    return options
