"""How a roll is put together and graded. Checks and attacks both start here."""

from solo.dice.notation import Dice
from solo.model.events import verdict
from solo.model.grades import Grade, Outcome
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook.verdicts import VERDICTS
from solo.systems.sure.content import Content
from solo.systems.sure.sheet import EVENT, Sheet

_THE_EVENT = "The event"


def attribute_roll(
    content: Content, who: Sheet, attribute: str, modifiers: tuple[Term, ...] = ()
) -> Roll:
    score = who.own(attribute)
    why = "roll" if score == EVENT else score.title()
    terms = who.bonuses(score) + content.modifiers.on(who, attribute) + modifiers
    return Roll(Dice(1, who.scores[score]), why, who.roller, terms)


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


def exchange(ours: Roll, theirs: Roll, holding: bool = False) -> Play[Outcome]:
    """Both sides of a fight roll once. A margin of 0 is a tie, which is enough for `holding`."""
    our_result = yield from ours.result()
    their_result = yield from theirs.result()
    margin = our_result - their_result
    enough = margin >= 0 if holding else margin > 0
    return Outcome(Grade.SUCCESS if enough else Grade.FAILURE, margin)
