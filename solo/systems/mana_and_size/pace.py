"""Taking time over a check or a spell, outside a fight."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import note
from solo.model.grades import Grade, percent
from solo.model.odds import Trial
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.rolls import Term
from solo.model.world import World
from solo.systems.mana_and_size.content import Content, Patience
from solo.systems.mana_and_size.magic import SAVED_BY_A_ROUND, SAVED_BY_FIVE_MINUTES
from solo.systems.mana_and_size.rolls import TWO_D10
from solo.systems.mana_and_size.sheet import Sheet
from solo.text.english import counted

TIME = "time"
"""The script variable that counts the steps taken."""
MOST_STEPS = 5

_MOST_FURTHER_DICE = 2
_TIE_BREAK = 0.001
"""What a step of time counts for beside a check's odds. A point of mana counts for two steps."""


class Pace(Struct, frozen=True):
    """How long the hero takes, and what that adds to the roll."""

    key: str
    label: str
    steps: int = 0
    dice: Dice = TWO_D10
    terms: tuple[Term, ...] = ()
    gain: str = ""
    """What the time buys, in words: "+2"."""
    saving: int = SAVED_BY_FIVE_MINUTES
    """The mana that comes off a spell. Any step of time includes five minutes of preparation."""


AT_ONCE = Pace("time 0", "At once", saving=0)
A_ROUND = Pace("round", "Prepare for a round", saving=SAVED_BY_A_ROUND)
"""Too short for the story to count."""
FIVE_MINUTES = Pace("time 1", "Prepare for five minutes", steps=1)


def slower_paces(content: Content, most: int) -> tuple[Pace, ...]:
    """The paces that `unhurried` opens, up to this many steps."""
    if content.patience is Patience.DICE:
        most = min(most, _MOST_FURTHER_DICE)
    return tuple(_pace(content.patience, steps) for steps in range(1, most + 1))


def _pace(patience: Patience, steps: int) -> Pace:
    key, label = f"time {steps}", f"Take {counted(steps, 'step')} of time"
    if patience is Patience.DICE:
        dice = Dice(2 + steps, 10, steps)
        return Pace(key, label, steps, dice=dice, gain=f"best 2 of {dice.count}d10")
    return Pace(key, label, steps, terms=(Term("time", steps),), gain=f"+{steps}")


class Attempt(Struct, frozen=True):
    """A check or a spell at one pace."""

    pace: Pace
    trial: Trial
    mana: int | None = None
    """What it costs, if it is a spell."""


def take_time(
    content: Content, world: World[Sheet], attempts: Sequence[Attempt], *, scripted: bool
) -> Play[Attempt]:
    """Let the player choose among the attempts, which come quickest first, and count the time.

    Only time that the script offers replaces text in `time`.
    """
    chosen = yield from _choose(content, attempts)
    steps = chosen.pace.steps
    if not steps:
        return chosen
    before = world.variables.get(TIME, 0)
    if content.is_for_any_rules or (isinstance(before, str) and not scripted):
        yield note("You take {} of time.", counted(steps, "step"))
    else:
        now = before + steps if isinstance(before, int) else steps
        world.variables[TIME] = now
        yield note("You take {} of time: {} so far.", counted(steps, "step"), now)
    return chosen


def _choose(content: Content, attempts: Sequence[Attempt]) -> Play[Attempt]:
    useful = _worth_the_time(attempts)
    if len(useful) == 1:
        return useful[0]
    question = "How long will you take?"
    if not content.is_for_any_rules:
        question += " The story counts the time."
    chosen = yield from choose(question, _options(useful))
    return chosen.value


def _worth_the_time(attempts: Sequence[Attempt]) -> list[Attempt]:
    """The quickest attempt, and each slower one that changes the cost or the odds."""
    useful = [attempts[0]]
    for quicker, slower in pairwise(attempts):
        if slower.mana != quicker.mana or slower.trial.odds() != quicker.trial.odds():
            useful.append(slower)
    return useful


def _options(attempts: Sequence[Attempt]) -> list[Pick[Attempt]]:
    # A step that only makes a critical likelier would otherwise seem to buy nothing.
    show_criticals = any(
        slower.mana == quicker.mana and slower.trial.odds().chance == quicker.trial.odds().chance
        for quicker, slower in pairwise(attempts)
    )
    return [_option(attempt, show_criticals=show_criticals) for attempt in attempts]


def _option(attempt: Attempt, *, show_criticals: bool) -> Pick[Attempt]:
    pace = attempt.pace
    odds = attempt.trial.odds()
    details = []
    if attempt.mana is not None:
        details.append(f"{attempt.mana} mana")
    if pace.gain:
        details.append(pace.gain)
    if show_criticals:
        details.append(f"critical {percent(odds.grades[Grade.CRITICAL])}")
    return Pick(
        pace.key,
        pace.label,
        attempt,
        detail=", ".join(details),
        trial=attempt.trial,
        worth=odds.chance - _TIE_BREAK * (pace.steps + 2 * (attempt.mana or 0)),
    )
