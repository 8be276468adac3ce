"""The one loop in which a player that needs no person answers a game."""

from collections.abc import Container, Generator
from typing import TypeAlias, TypeVar, cast

from solo.analysis.players import RandomPlayer
from solo.model.events import Event
from solo.model.play import Play, Request
from solo.model.requests import Ask, Choose
from solo.model.rolls import Roll
from solo.model.world import Character, World

T = TypeVar("T")

Exchange: TypeAlias = tuple[Request | Event, object]
"""A request with its answer, which for an `Ask` is the text; or an event with None."""


def autoplay(
    play: Play[T],
    player: RandomPlayer,
    world: World[Character] | None,
    watched: Container[type] | None = None,
) -> Generator[Exchange, None, T]:
    """Play on, yielding the requests and events of the watched types, or of all, with answers.

    A game may go on for ever, so whoever reads this must know when to stop.
    """
    answer: object = None
    try:
        while True:
            item = play.send(answer)
            said: object
            # This runs for every event, and `isinstance` is slow to say no of a struct.
            if type(item) is Choose:
                said = answer = player.choose(item, world)
            elif type(item) is Roll:
                said = answer = player.roll(item)
            elif type(item) is Ask:
                said = text = player.reply(item)
                answer = item.read(text)
            else:
                said = answer = None
            if watched is None or type(item) in watched:
                yield item, said
    except StopIteration as stop:
        return cast("T", stop.value)
