"""The link to one die, which turns its messages into events."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress

import bleak
from msgspec import structs

from solo.sources.pixels import events, messages
from solo.sources.pixels.motion import Motion
from solo.sources.pixels.scanning import Sighting

# In seconds.
CONNECT_WITHIN = 15.0
IDENTITY_WITHIN = 1.5
_ANSWER_WITHIN = 2.0


class Connection:
    """A link may break at any moment, and each system's library then fails in its own way."""

    def __init__(self, sighting: Sighting, tell: Callable[[events.Event], None]) -> None:
        self.die = sighting.die
        self.is_open = False
        self._tell = tell
        self._client = bleak.BleakClient(sighting.device, self._lost, timeout=CONNECT_WITHIN)
        self._write_to = ""
        self._writing = asyncio.Lock()
        self._identified = asyncio.Event()
        self._motion = Motion()

    async def open(self) -> None:
        """Try to connect. `is_open` says whether that has worked."""
        try:
            with suppress(Exception):
                async with asyncio.timeout(CONNECT_WITHIN):
                    await self._greet()
                self.is_open = self._client.is_connected and not self.die.unusable
        finally:
            if not self.is_open:
                await self.close()
        if self.is_open:
            self._tell(events.Present(self.die))

    async def blink(self, colour: int) -> None:
        with suppress(Exception):
            await self._write(messages.blink(colour))

    async def close(self) -> None:
        self.is_open = False
        with suppress(Exception):
            async with asyncio.timeout(_ANSWER_WITHIN):
                await self._client.disconnect()

    async def _greet(self) -> None:
        await self._client.connect()
        offered = {service.uuid for service in self._client.services}
        service, *_ = [known for known in messages.SERVICES if known.uuid in offered]
        self._write_to = service.write
        await self._client.start_notify(service.notify, self._hear)
        # It answers in order, so its identity shows that it has said whether it is rolling.
        for question in (messages.ASK_STATE, messages.ASK_BATTERY, messages.ASK_IDENTITY):
            await self._write(question)
        with suppress(TimeoutError):  # The advertisement has said as much.
            async with asyncio.timeout(IDENTITY_WITHIN):
                await self._identified.wait()

    async def _write(self, message: bytes) -> None:
        async with self._writing, asyncio.timeout(_ANSWER_WITHIN):
            await self._client.write_gatt_char(self._write_to, message, response=True)

    def _hear(self, _sender: object, data: bytearray) -> None:
        event: events.Event | None = None
        match message := messages.decode(bytes(data)):
            case messages.State():
                # Nobody knows when a throw began if the die was rolling before it was connected.
                now = events.now() if self.is_open else -math.inf
                event = self._motion.hear(self.die, message, now)
            case messages.Battery(level, charging):
                self.die = structs.replace(self.die, battery=level, charging=charging)
                event = events.Present(self.die)
            case messages.Identity() if message.id == self.die.id and not self.is_open:
                self.die = structs.replace(self.die, **structs.asdict(message))
                self._identified.set()
        if event and self.is_open:
            self._tell(event)

    def _lost(self, _client: bleak.BleakClient) -> None:
        if self.is_open:
            self.is_open = False
            self._tell(events.Gone(self.die))
