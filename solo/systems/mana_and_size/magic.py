"""Mana: what a spell costs, paying for it, and gathering more."""

from solo.model.events import Lesson, note
from solo.model.odds import Grade, Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.systems.mana_and_size import rolls
from solo.systems.mana_and_size.arts import Level
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.rolls import TWO_D10, USUAL, Naturals
from solo.systems.mana_and_size.sheet import GATHERING, Sheet

A_ROUND, FIVE_MINUTES = 1, 2
"""The mana that each kind of preparation saves."""

_GRAND = Naturals(lucky=Grade.SUCCESS)
_LESSON = Lesson("Mana is spent even on a spell that fails. Gathering or rest brings it back.")


def naturals(level: Level) -> Naturals:
    return _GRAND if level.grand else USUAL


def cost(who: Sheet, level: Level, saving: int = 0) -> int:
    """Only the better of two preparations counts."""
    return max(0, level.mana - max(saving, A_ROUND if who.prepared else 0))


def needed(who: Sheet, level: Level, saving: int = 0) -> int:
    """The mana that must be in hand: even a free spell needs 1."""
    return max(1, cost(who, level, saving))


def pay(who: Sheet, level: Level, saving: int = 0) -> Play[None]:
    price = cost(who, level, saving)
    who.mana -= price
    who.prepared = False
    if price:
        words = "{0} {0:spend/spends} {1} mana: {2}/{3} left."
        yield note(words, who, price, who.mana, who.mana_limit)
        if who.is_hero:
            yield _LESSON


def gathering(gear: Gear, who: Sheet) -> Trial:
    terms = gear.terms(who, "drive", GATHERING)
    return trial(rolls.check, Roll(TWO_D10, GATHERING, who.roller, terms, 10, naturals=True))


def gather(gear: Gear, who: Sheet) -> Play[Grade]:
    outcome = yield from gathering(gear, who).play()
    if outcome.grade.passed:
        gained = min(1 + max(0, outcome.margin) // 5, who.mana_limit - who.mana)
        who.mana += gained
        yield note(
            "{0} {0:gather/gathers} {1} mana: {2}/{3}.", who, gained, who.mana, who.mana_limit
        )
    return outcome.grade
