"""Lets a driver answer any of the hero's rolls with "this, but roll it again"."""

from typing import Any

from msgspec import Struct

from solo.model.events import Ending, note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.model.world import Checkpoint
from solo.rulebook.rules import Reroll


class Again(Struct, frozen=True):
    total: int


def with_rerolls(game: Play[Ending], reroll: Reroll[Any]) -> Play[Ending]:
    """The same game, in which a roll may also be answered with `Again`."""
    answer, hero = None, None
    while True:
        try:
            item = game.send(answer)
        except StopIteration as stop:
            ending: Ending = stop.value
            return ending
        if isinstance(item, Checkpoint):
            hero = item.world.hero
        answer = yield item
        if isinstance(answer, Again) and isinstance(item, Roll):
            answer = yield from _better(item, answer.total, reroll, hero)


def _better(roll: Roll, first: int, reroll: Reroll[Any], hero: Any) -> Play[int]:
    yield from reroll.pay(hero)
    second = yield roll
    if isinstance(second, Again):
        second = yield from _better(roll, second.total, reroll, hero)
    if roll.better == "unknown" and first != second:
        options = [Option(f"keep {total}", f"Keep the {total}", total) for total in (first, second)]
        kept: int = (yield Choose("Which roll stands?", options)).value
    else:
        kept = min(first, second) if roll.better == "low" else max(first, second)
    yield note("Of {} and {} on the dice, the {} stands.", first, second, kept)
    return kept
