"""Which dice the player has chosen, and opening the device if they chose one."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from solo import limits
from solo.sources.source import SourceError
from solo.sources.typed import DEFAULT_BAG
from solo.text.names import did_you_mean

if TYPE_CHECKING:
    from solo.sources.serial.device import Device
    from solo.sources.serial.discovery import Address
    from solo.sources.serial.profile import Profile

WORDS = ("software", "typed", "device", "pixels")

_PORT = re.compile(r".*[/\\].*|COM[0-9]+", re.IGNORECASE | re.DOTALL)

Sides = Annotated[int, Meta(ge=2, le=limits.SIDES)]


class DiceChoice(Struct, frozen=True):
    dice: str = "software"
    """One of the `WORDS`, or anything that pyserial can open, such as /dev/ttyACM0 or COM3."""
    profile: str | None = None
    sides: Sides | None = None
    """The size of the die, for a device that prints its rolls."""
    bag: Annotated[tuple[Sides, ...], Meta(min_length=1)] = DEFAULT_BAG
    foe_dice: Literal["software", "same"] | None = None
    counts_from: Literal[0, 1] | None = None
    """What a die that prints its rolls prints for its lowest face, once the player has said."""


def open_device(
    choice: DiceChoice,
    pick: Callable[[Sequence[str]], int],
    *,
    in_a_row: bool = False,
    patience: float = math.inf,
) -> "Device":
    """Open the chosen port, or the known device that is plugged in.

    With `in_a_row` all the rolls are wanted from the start, so a die thrown between two of them
    counts for the second. `patience` is the seconds allowed for each throw of a printing die.
    """
    address, profile = find_device(choice, pick)
    from solo.sources.serial.device import Device

    return Device(address, profile, in_a_row, patience)


def find_device(
    choice: DiceChoice, pick: Callable[[Sequence[str]], int]
) -> "tuple[Address, Profile]":
    """Where the chosen device is and how to read it, without opening any port.

    If several are plugged in, `pick` is shown them and gives the index of one.
    """
    if choice.dice != "device" and not (_PORT.fullmatch(choice.dice) or Path(choice.dice).exists()):
        raise SourceError(
            f'There are no dice called "{choice.dice}".{did_you_mean(choice.dice, WORDS)} '
            "Use software, typed, pixels, device, or a port such as /dev/ttyACM0 or COM3."
        )
    from solo.sources.serial import discovery

    if choice.dice == "device":
        address, profile = discovery.find_known(choice.profile, pick)
    else:
        address, profile = discovery.identify(choice.dice, choice.profile)
    profile = profile.with_sides(choice.sides, choice.counts_from)
    profile.check_sides()
    return address, profile
