"""Dice for solo, on a Raspberry Pi Pico or an ESP32. Wiring and flashing: docs/firmware.md."""

import os
import select
import sys
import time

# The GPIO that a button joins to ground, such as 15: each roll then waits for a press.
BUTTON_PIN = None

MOST_DICE = 1000
MOST_SIDES = 1000000
DEBOUNCE_MS = 25
LONGEST_LINE = 40


def roll_die(sides):
    # Three bytes of the chip's noise generator. Without the surplus at the top of their range,
    # every face has the same number of values.
    limit = 2**24 - 2**24 % sides
    while True:
        value = int.from_bytes(os.urandom(3), "big")
        if value < limit:
            return value % sides + 1


class Button:
    def __init__(self, pin):
        self.pin = pin
        self.down = False
        self.last_down_at = time.ticks_ms()

    def pressed(self):
        """True once for each press, however the contacts bounce and however long it is held."""
        now = time.ticks_ms()
        if self.pin.value():
            if time.ticks_diff(now, self.last_down_at) > DEBOUNCE_MS:
                self.down = False
            return False
        fresh = not self.down
        self.down, self.last_down_at = True, now
        return fresh


class Dice:
    def __init__(self, waits):
        self.waits = waits
        self.open_roll = None

    def obey(self, words):
        command = words[0] if words else b""
        numbers = [int(word.decode()) if word.isdigit() else None for word in words[1:]]
        roll_id = numbers[0] if numbers else None
        if command == b"HELLO":
            self.open_roll = None
            print("SOLO 1 MicroPython")
        elif command == b"ROLL" and roll_id is not None:
            self.start(roll_id, *(numbers[1:] if len(numbers) == 3 else (None, None)))
        elif command == b"CANCEL" and self.open_roll and self.open_roll[0] == roll_id:
            self.open_roll = None

    def start(self, roll_id, count, sides):
        self.open_roll = None
        if not (count and sides and count <= MOST_DICE and sides <= MOST_SIDES):
            print("ERROR", roll_id, "count or sides out of range")
            return
        self.open_roll = roll_id, count, sides
        if self.waits:
            print("WAIT", roll_id)
        else:
            self.finish()

    def finish(self):
        roll_id, count, sides = self.open_roll
        self.open_roll = None
        print("ROLLED", roll_id, " ".join(str(roll_die(sides)) for _ in range(count)))


def serve(button):
    dice = Dice(waits=button is not None)
    dice.obey([b"HELLO"])
    port = select.poll()
    port.register(sys.stdin, select.POLLIN)
    line = b""
    while True:
        if button and button.pressed() and dice.open_roll:
            dice.finish()
        if not port.poll(5 if button else -1):
            continue
        received = sys.stdin.buffer.read(1)
        if received in (b"\n", b"\r"):
            if len(line) < LONGEST_LINE:
                dice.obey(line.split())
            line = b""
        elif len(line) < LONGEST_LINE:
            line += received


def wired_button():
    from machine import Pin

    return Button(Pin(BUTTON_PIN, Pin.IN, Pin.PULL_UP))


if __name__ == "__main__":
    serve(None if BUTTON_PIN is None else wired_button())
