"""Pretend dice behind bleak's own hook for backends, and a hand to throw them with."""

import asyncio
import threading
from functools import partial

import bleak
from bleak.backends.characteristic import BleakGATTCharacteristic
from bleak.backends.client import BaseBleakClient
from bleak.backends.scanner import AdvertisementData, BaseBleakScanner
from bleak.backends.service import BleakGATTService, BleakGATTServiceCollection
from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason, BleakError

from solo.sources.pixels import connection, radio
from solo.ui import pixels
from tests.sources.pixels.firmware import CROOKED, HANDLED, INFORMATION, ROLLING
from tests.sources.rig import until
from tests.support.terminal import PATIENCE


class Air:
    """Dice are called by name. Each method returns once the game's radio has heard of it."""

    def __init__(self, *dice):
        self.dice = {die.name: die for die in dice}
        self.asleep = set()
        self.links = {}
        self.failure = None
        self.refusals = 0

    def install(self, patch):
        patch(bleak, "BleakScanner", partial(bleak.BleakScanner, backend=Scanner, air=self))
        patch(bleak, "BleakClient", partial(bleak.BleakClient, backend=Client, air=self))
        for name in ("LOOK_FOR", "GATHER_FOR", "REST_FOR"):
            patch(radio, name, 0.02)
        patch(connection, "IDENTITY_WITHIN", 0.1)
        patch(pixels, "PATIENCE", 0)

    def add(self, *dice):
        self.dice |= {die.name: die for die in dice}

    def move(self, name, *states, index=0):
        for state in states:
            self.send(name, self.dice[name].move(state, index))

    def send(self, name, message):
        link = self.links[name]
        link.on_its_thread(link.notify, bytearray(message))

    def toss(self, name):
        self.move(name, HANDLED, ROLLING)
        self.move(name, ROLLING, index=1)

    def land(self, name, number):
        self.move(name, 1, index=self.dice[name].index_of(number))

    def throw(self, name, *numbers):
        for number in numbers:
            self.toss(name)
            self.land(name, number)

    def throw_crooked(self, name):
        self.move(name, HANDLED, ROLLING, CROOKED)

    def sleep(self, name):
        self.asleep.add(name)
        if link := self.links.pop(name, None):
            link.on_its_thread(link.lost)

    def wake(self, name):
        self.asleep.discard(name)

    def fail(self, reason):
        """Make Bluetooth unavailable for one of bleak's reasons, or with None available."""
        because = reason and BleakBluetoothNotAvailableReason[reason]
        self.failure = because and BleakBluetoothNotAvailableError("bleak's words", because)
        for name in list(self.links) if reason else ():
            self.sleep(name)
            self.wake(name)

    def connected(self):
        return set(self.links)

    def blinks(self, name):
        return self.dice[name].blinks

    def await_blink(self, name, number=1):
        until(lambda: len(self.blinks(name)) >= number)


class Scanner(BaseBleakScanner):
    def __init__(self, callback, service_uuids, _mode, *, air, **_):
        super().__init__(callback, service_uuids)
        self._air = air

    async def start(self):
        if self._air.failure:
            raise self._air.failure
        self._advertise("speaker", "Speaker", {0xFFFF: bytes(8)}, {}, [])
        for name, die in list(self._air.dice.items()):
            if name not in self._air.asleep and name not in self._air.links:
                # The advertisement, and then its scan response.
                self._advertise(name, name, die.manufacturer_data, {}, [INFORMATION])
                self._advertise(name, None, {}, die.service_data, [die.uuids[0]])

    async def stop(self):
        pass

    def _advertise(self, address, name, *data):
        packet = AdvertisementData(name, *data, None, -60, ())
        device = self.create_or_update_device(address, address, name, None, packet)
        self.call_detection_callbacks(device, packet)


class Client(BaseBleakClient):
    mtu_size = 128
    pair = unpair = stop_notify = None
    read_gatt_char = read_gatt_descriptor = write_gatt_descriptor = None

    def __init__(self, device, *, air, **options):
        super().__init__(device, **options)
        self._air, self._die = air, air.dice[device.address]
        self._loop = asyncio.get_running_loop()
        self.notify = lambda _: None

    @property
    def is_connected(self):
        return self._air.links.get(self.address) is self

    async def connect(self, pair, **_):
        assert not pair
        if self._air.refusals or self._air.failure or self.address in self._air.asleep:
            self._air.refusals = max(self._air.refusals - 1, 0)
            raise BleakError("no answer")
        uuid, notifying, written = self._die.uuids
        self.services, service = BleakGATTServiceCollection(), BleakGATTService(None, 1, uuid)
        self.services.add_service(service)
        for handle, uuid, use in ((2, notifying, "notify"), (3, written, "write")):
            characteristic = BleakGATTCharacteristic(None, handle, uuid, [use], lambda: 20, service)
            self.services.add_characteristic(characteristic)
        self._air.links[self.address] = self

    async def disconnect(self):
        if self.is_connected:
            del self._air.links[self.address]
            self.lost()

    async def start_notify(self, characteristic, callback, **_):
        assert "notify" in characteristic.properties
        self.notify = callback

    async def write_gatt_char(self, characteristic, data, response):
        assert "write" in characteristic.properties
        if not self.is_connected:
            raise BleakError("not connected")
        self._loop.call_soon(self.notify, bytearray(self._die.answer(bytes(data))))

    def lost(self):
        self._disconnected_callback()

    def on_its_thread(self, function, *arguments):
        done = threading.Event()
        self._loop.call_soon_threadsafe(function, *arguments)
        self._loop.call_soon_threadsafe(done.set)
        assert done.wait(PATIENCE)
