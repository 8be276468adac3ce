"""Finding Pixels dice, asking which are the player's, and saying which are in use."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from solo import settings
from solo.errors import Refusal
from solo.rulebook.values import whole
from solo.sources.pixels.die import Die
from solo.sources.pixels.source import Pixels
from solo.sources.source import SourceError
from solo.text.english import counted, listed
from solo.text.names import key
from solo.text.shell import command_line

if TYPE_CHECKING:
    from solo.sources.pixels.radio import Radio

PATIENCE = 7.0
"""The further seconds that a player has to wake a die, if none is awake."""

NONE_FOUND = (
    "No Pixels dice were found. Shake them to wake them, and close any app that is connected to "
    "them."
)
_CHOOSE = "'solo devices choose' asks again which are yours."


class Talk(Struct, frozen=True):
    say: Callable[[str], None]
    ask: Callable[[], str] | None
    """Reads a line, if there is a player at a terminal."""


def new_radio() -> "Radio":
    try:
        import bleak  # noqa: F401

        from solo.sources.pixels.radio import Radio
    except ImportError:
        install = command_line(sys.executable, "-m", "pip", "install", ".[pixels]")
        raise SourceError(
            'Pixels dice need the extra "pixels". To get it, run this in the folder that you '
            f"installed the game from:\n  {install}"
        ) from None
    return Radio()


def open_pixels(talk: Talk, *, in_a_row: bool = False) -> Pixels:
    """Connect to the player's dice. A game may begin while they sleep, but rolls in a row not."""
    radio = new_radio()
    try:
        own = settings.load().pixels or None
        if own is None and talk.ask:
            own, found = choose(radio, talk)
        else:
            found = _look(radio, talk, own)
        pixels = Pixels(radio, own, in_a_row)
        for line in _which_are_in_use(pixels.at_hand, found, own):
            talk.say(line)
        if not pixels.at_hand and (own is None or in_a_row):
            raise SourceError("None of your Pixels dice is ready." if found else NONE_FOUND)
    except BaseException:
        radio.close()
        raise
    return pixels


def choose(radio: "Radio", talk: Talk) -> tuple[list[int], list[Die]]:
    """Ask which dice are the player's, and remember that. Gives their ids, and all in reach."""
    assert talk.ask
    while True:
        found = _look(radio, talk, None)
        if not found:
            raise SourceError(NONE_FOUND)
        talk.say("Which of these are yours?")
        for number, die in enumerate(found, 1):
            talk.say(f"  {number}  {described(die)}")
        talk.say("Type their numbers, or all. If one is missing, shake it and press Enter.")
        if chosen := _chosen(talk.say, talk.ask, found):
            break
    own = [die.id for die in chosen]
    with settings.changing(talk.say) as remembered:
        remembered.pixels = own
    return own, found


def described(die: Die) -> str:
    facts = f"{die}, battery {die.battery}%{' and on its charger' if die.charging else ''}"
    return f"{facts}. It cannot be used. {die.unusable}" if die.unusable else facts


def _look(radio: "Radio", talk: Talk, own: list[int] | None) -> list[Die]:
    talk.say("Looking for Pixels dice. Shake yours to wake them.")
    return radio.look(own, PATIENCE)


def _chosen(say: Callable[[str], None], ask: Callable[[], str], found: list[Die]) -> list[Die]:
    """The dice that the player names, or none if they would look again."""
    while True:
        line = ask()
        if key(line) == "all":
            return found
        try:
            numbers = {whole(word, 1, len(found)) for word in re.findall(r"[^\s,]+", line)}
        except Refusal as refusal:
            say(f"{refusal} Type their numbers, or all.")
        else:
            return [found[number - 1] for number in sorted(numbers)]


def _which_are_in_use(
    at_hand: Sequence[Die], found: Sequence[Die], own: list[int] | None
) -> Iterator[str]:
    """Which dice are in use, and why any other is not."""
    if at_hand:
        charges = [f"{die.name} ({die.kind.name}, {die.battery}%)" for die in at_hand]
        yield f"Using {listed(charges)}."
    connected = {die.id for die in at_hand}
    others = [die for die in found if own and die.id not in own]
    for die in found:
        if die.id in connected or die in others:
            continue
        if die.unusable:
            yield f"{die} cannot be used. {die.unusable}"
        else:
            yield f"{die} has not answered."
    if asleep := set(own or ()) - connected - {die.id for die in found}:
        yield f"Asleep or out of reach: {counted(len(asleep), 'die', 'dice')} of yours."
    if others:
        yield f"Not using {listed(others)}. {_CHOOSE}"
