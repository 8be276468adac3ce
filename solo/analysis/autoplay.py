"""The one loop in which a player that needs no person answers a game."""

from collections.abc import Container, Generator
from typing import Any, TypeVar

from solo.analysis.players import RandomPlayer
from solo.model.play import Play
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.model.world import World

T = TypeVar("T")


def autoplay(
    play: Play[T],
    player: RandomPlayer,
    world: World[Any] | None,
    watched: Container[type] | None = None,
) -> Generator[tuple[Any, Any], None, T]:
    """Play on, yielding the requests and events of the watched types, or of all, with answers.

    A game may go on for ever, so whoever reads this must know when to stop.
    """
    send, choose, roll = play.send, player.choose, player.roll
    answer: Any = None
    try:
        while True:
            item: Any = send(answer)
            kind = type(item)
            if kind is Choose:
                answer = choose(item, world)
            elif kind is Roll:
                answer = roll(item)
            elif kind is Ask:
                text = player.reply(item)
                if watched is None or Ask in watched:
                    yield item, text
                answer = item.read(text)
                continue
            else:
                answer = None
            if watched is None or kind in watched:
                yield item, answer
    except StopIteration as stop:
        result: T = stop.value
        return result
