"""The thread that finds Pixels dice, and keeps the player's connected."""

import asyncio
import threading
from collections.abc import Callable, Collection, Coroutine
from concurrent import futures
from typing import TypeVar

from solo.sources.pixels import events
from solo.sources.pixels.connection import Connection
from solo.sources.pixels.die import Die
from solo.sources.pixels.scanning import Sightings, scan
from solo.sources.source import SourceError

T = TypeVar("T")
Tell = Callable[[events.Event], None]

# In seconds.
LOOK_FOR = 3.0
GATHER_FOR = 0.5
"""Long enough for every die that is awake to advertise twice."""
REST_FOR = 0.5
_CONNECT_ALL_WITHIN = 15.0
_CLOSE_WITHIN = 5.0
_WAIT_AT_A_TIME = 0.1
"""On Windows, Ctrl-C is noticed only between waits."""


class Radio:
    """Its public methods are for the caller's thread, and its coroutines for its own."""

    def __init__(self) -> None:
        self._sightings: Sightings = {}
        self._connections: dict[int, Connection] = {}
        self._closed = asyncio.Event()
        started: futures.Future[asyncio.AbstractEventLoop] = futures.Future()
        self._thread = threading.Thread(
            target=self._run, args=[started], name="Pixels", daemon=True
        )
        self._thread.start()
        self._loop = started.result()

    def look(self, own: Collection[int] | None = None, patience: float = 0) -> list[Die]:
        """The dice in reach. It stops early if all the `own` ids are found.

        While it has found none, it goes on for up to `patience` seconds more.
        """

        def enough(found: Sightings, seconds: float) -> bool:
            if own and found.keys() >= set(own):
                return True
            return seconds >= LOOK_FOR + (0 if found else patience)

        looking = self._start(scan(enough))
        while not looking.done():
            futures.wait([looking], _WAIT_AT_A_TIME)
        self._sightings = looking.result()
        dice = [sighting.die for sighting in self._sightings.values()]
        return sorted(dice, key=lambda die: (die.kind.sides, die.kind.name, die.name))

    def keep_connected(self, own: Collection[int] | None, tell: Tell) -> None:
        """Connect to those dice that `look` found, and from now on to any that turn up."""

        def ended(keeping: futures.Future[None]) -> None:
            if not keeping.cancelled() and (fault := keeping.exception()):
                tell(events.Crashed(fault))  # The game would otherwise wait for ever.
            tried.set()

        tried = threading.Event()
        self._start(self._hold(own, tell, tried)).add_done_callback(ended)
        for _ in range(round(_CONNECT_ALL_WITHIN / _WAIT_AT_A_TIME)):
            if tried.wait(_WAIT_AT_A_TIME):
                break

    def blink(self, die_id: int, colour: int) -> None:
        if connection := self._connections.get(die_id):
            self._start(connection.blink(colour))

    def close(self) -> None:
        """Let go of the dice, which no other program can see while they are connected."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._closed.set)
            self._thread.join(_CLOSE_WITHIN)

    def _start(self, work: Coroutine[None, None, T]) -> futures.Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def _run(self, started: futures.Future[asyncio.AbstractEventLoop]) -> None:
        # On its way out, the runner cancels whatever is still at work. So none of that may use
        # `asyncio.wait_for`, which in Python 3.11 can swallow a cancellation.
        with asyncio.Runner() as runner:
            started.set_result(runner.get_loop())
            runner.run(self._closed.wait())

    async def _hold(self, own: Collection[int] | None, tell: Tell, tried: threading.Event) -> None:
        try:
            await self._keep(own, tell, tried)
        finally:
            await asyncio.gather(*[link.close() for link in self._connections.values()])

    async def _keep(self, own: Collection[int] | None, tell: Tell, tried: threading.Event) -> None:
        def enough(found: Sightings, seconds: float) -> bool:
            return seconds >= (GATHER_FOR if self._to_connect(found, own) else LOOK_FOR)

        found, problem = self._sightings, ""
        while True:
            # One at a time, and never during a scan: some adapters can do no more.
            for die_id in self._to_connect(found, own):
                self._connections[die_id] = Connection(found[die_id], tell)
                await self._connections[die_id].open()
            tried.set()
            await asyncio.sleep(REST_FOR)
            found, before = {}, problem
            if own is None or not all(map(self._is_connected, own)):
                try:
                    found, problem = await scan(enough), ""
                except SourceError as error:
                    problem = str(error)
            if problem != before:
                tell(events.Bluetooth(problem))

    def _to_connect(self, found: Sightings, own: Collection[int] | None) -> list[int]:
        return [
            die_id
            for die_id, sighting in found.items()
            if (own is None or die_id in own)
            and not (sighting.die.unusable or self._is_connected(die_id))
        ]

    def _is_connected(self, die_id: int) -> bool:
        return die_id in self._connections and self._connections[die_id].is_open
