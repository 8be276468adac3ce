"""Lets a driver answer any of the hero's rolls with "this, but roll it again"."""

from typing import cast

from msgspec import Struct

from solo.model.events import Ending, note
from solo.model.options import Pick
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.rolls import Roll
from solo.model.world import Character, Checkpoint
from solo.rulebook.system import Reroll


class Rerolled(Struct, frozen=True):
    total: int


def with_rerolls(game: Play[Ending], reroll: Reroll[Character]) -> Play[Ending]:
    """The same game, in which a roll may also be answered with `Rerolled`, once there is a hero."""
    answer: object = None
    hero: Character | None = None
    while True:
        try:
            item = game.send(answer)
        except StopIteration as stop:
            return cast("Ending", stop.value)
        if isinstance(item, Checkpoint):
            hero = item.world.hero
        answer = yield item
        if isinstance(answer, Rerolled) and isinstance(item, Roll) and hero:
            answer = yield from _better(item, answer.total, reroll, hero)


def _better(roll: Roll, first: int, reroll: Reroll[Character], hero: Character) -> Play[int]:
    yield from reroll.pay(hero)
    second = cast("int | Rerolled", (yield roll))
    if isinstance(second, Rerolled):
        second = yield from _better(roll, second.total, reroll, hero)
    if roll.better == "unknown" and first != second:
        options = [Pick(f"keep {total}", f"Keep the {total}", total) for total in (first, second)]
        chosen = yield from choose("Which roll stands?", options)
        kept = chosen.value
    elif roll.better == "low":
        kept = min(first, second)
    else:
        kept = max(first, second)
    yield note("Of {} and {} on the dice, the {} stands.", first, second, kept)
    return kept
