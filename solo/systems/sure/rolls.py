"""How a roll is put together and graded. Checks and attacks both start here."""

from functools import lru_cache

from msgspec import Struct

from solo.dice.notation import Dice
from solo.model.events import verdict
from solo.model.grades import Grade, Outcome
from solo.model.odds import trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook.verdicts import VERDICTS
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import EVENT, Sheet

STEP = 1
"""The notch by two of which a condition moves a roll, so that it is worth the lesser gadget."""

_THE_EVENT = "The event"


def attribute_roll(
    content: Content, who: Sheet, attribute: str, modifiers: tuple[Term, ...] = ()
) -> Roll:
    score = who.own(attribute)
    why = "roll" if score == EVENT else score.title()
    terms = gear_terms(content, who, attribute) + modifiers
    return Roll(Dice(1, who.scores[score]), why, who.roller, terms)


def gear_terms(content: Content, who: Sheet, attribute: str) -> tuple[Term, ...]:
    """What a character's gadgets, arms and other items add to a roll of an attribute."""
    if not who.pack:
        return ()
    gadgets = who.bonuses(who.own(attribute))
    return gadgets + content.arms.on(who, attribute) + content.modifiers.on(who, attribute)


def event_roll(difficulty: int) -> Roll:
    return Roll(Dice(1, difficulty), "roll", _THE_EVENT)


def in_short(roll: Roll) -> str:
    """A roll of the other side's, as something to aim at: "Eel's d8+2"."""
    who = "the event" if roll.who == _THE_EVENT else roll.who
    bonus = f"{roll.bonus:+}" if roll.bonus else ""
    return f"{who}'s {roll.dice}{bonus}"


def contest(ours: tuple[Roll, ...], theirs: tuple[Roll, ...], fixed: int | None) -> Play[Outcome]:
    """The best of our rolls must reach the highest of theirs, and any fixed difficulty."""
    results = []
    bars = [] if fixed is None else [fixed]
    for roll in ours:
        results.append((yield from roll.result()))
    for roll in theirs:
        bars.append((yield from roll.result()))
    margin = max(results) - max(bars)
    grade = Grade.SUCCESS if margin >= 0 else Grade.FAILURE
    if len(ours) + len(theirs) > 1:
        yield verdict("So {} against {}.", max(results), max(bars))
    yield VERDICTS[grade]
    return Outcome(grade, margin)


class Exchanged(Outcome, frozen=True, kw_only=True):
    """How an exchange came out. Its margin is 1 for a blow given, -1 for one taken, or else 0."""

    results: tuple[int, ...]
    """Ours and then theirs, without any that was not worth rolling."""


def exchange(ours: Roll, theirs: Roll, we_strike: bool, they_strike: bool) -> Play[Outcome]:
    """Both sides of a fight roll once. A side that does not strike can only hold the other off."""

    def blow(our_result: int, their_result: int) -> int:
        if our_result > their_result:
            return 1 if we_strike else 0
        return -1 if they_strike and their_result > our_result else 0

    our_least, our_most = _span(ours)
    their_least, their_most = _span(theirs)
    # A die that could change nothing is not thrown, and its least stands in for it.
    our_result, their_result, results = our_least, their_least, []
    if blow(our_least, their_most) != blow(our_most, their_least):
        our_result = yield from ours.result()
        results.append(our_result)
    if blow(our_result, their_most) != blow(our_result, their_least):
        their_result = yield from theirs.result()
        results.append(their_result)
    margin = blow(our_result, their_result)
    enough = margin > 0 if we_strike else margin == 0
    return Exchanged(Grade.SUCCESS if enough else Grade.FAILURE, margin, results=tuple(results))


class Chances(Struct, frozen=True):
    """Those of an `exchange`."""

    win: float
    loss: float
    """As it is if the other side strikes."""


@lru_cache(maxsize=4096)
def chances(ours: Dice, theirs: Dice, lead: int, they_strike: bool) -> Chances:
    """For tactics, which weigh a great many alike. `lead` is our terms less theirs."""
    our_roll, their_roll = Roll(ours, "", terms=(Term("", lead),)), Roll(theirs, "")
    win = trial(exchange, our_roll, their_roll, True, they_strike)
    loss = trial(exchange, their_roll, our_roll, True, True)
    return Chances(win.odds().chance, loss.odds().chance)


def _span(roll: Roll) -> tuple[int, int]:
    """The least and the most that an attribute's one die can come to."""
    bonus = roll.bonus
    return 1 + bonus, roll.dice.sides + bonus
