"""Drives a game from one request to the next, keeping the world as each step began."""

from msgspec import msgpack

from solo.engine.rerolls import with_rerolls
from solo.model.events import Ending, Event
from solo.model.play import Play, Request
from solo.model.world import Character, Checkpoint, World
from solo.rulebook.system import Reroll


class Run:
    request: Request | Ending
    """What the game is waiting for, or how it ended."""

    def __init__(self, game: Play[Ending], reroll: Reroll[Character] | None) -> None:
        self._game = with_rerolls(game, reroll) if reroll else game
        self.world: World[Character] | None = None
        """None until there is a hero."""
        self.snapshot: bytes | None = None
        """The world at the last checkpoint, encoded."""

    def send(self, answer: object) -> list[Event]:
        """Answer the request, or with None start the game. Returns what came of it."""
        events: list[Event] = []
        item = self._game.send(answer)
        while isinstance(item, Event):
            if isinstance(item, Checkpoint):
                self.world, self.snapshot = item.world, msgpack.encode(item.world)
            else:
                events.append(item)
            if isinstance(item, Ending):
                break
            item = next(self._game)
        self.request = item
        return events

    def remainder(self) -> Play[None]:
        """The rest of the game from the open request, for a driver that needs no snapshots."""
        item: Request | Event = self.request
        while not isinstance(item, Ending):
            item = self._game.send((yield item))
        yield item
