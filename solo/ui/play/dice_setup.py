"""Choosing the dice, and telling the player which to fetch."""

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import structs

from solo import limits, settings
from solo.errors import Refusal
from solo.model.events import Ending
from solo.rulebook.values import whole
from solo.session import Session
from solo.sources.choice import WORDS, DiceChoice
from solo.sources.in_use import DiceInUse
from solo.sources.source import SourceError, ZeroShown
from solo.sources.typed import parse_bag
from solo.text.english import listed
from solo.text.names import key
from solo.ui import matching
from solo.ui.screen import Screen
from solo.ui.terminal import Leave, Terminal

if TYPE_CHECKING:
    from solo.sources.pixels.source import Pixels

SOURCES_IN_WORDS = "software, typed, pixels, device or a port"

_MENU = {
    "software": ("The computer rolls", ""),
    "typed": ("My own dice", "you type what they show"),
    "device": ("A dice device", "on a USB port"),
}
_MENU_WORDS = {"computer": "software", "own": "typed"}


def set_up(
    terminal: Terminal, dice: DiceInUse, given: Mapping[str, Any], *, software: bool
) -> None:
    """Take up the dice of the options given, or else from last time, or else by asking."""
    if "dice" in given or software:
        take_up(terminal, dice, DiceChoice(**given))
        return
    last = settings.load().dice
    # A port's name may belong to something else by now, so it is opened only if chosen again.
    choice = last if last and last.dice in WORDS else _ask(terminal, last, by_name=False)
    while True:
        try:
            take_up(terminal, dice, structs.replace(choice, **given))
            return
        except SourceError as error:
            terminal.screen.say(str(error), "bad")
            choice = _ask(terminal, last, by_name=True)


def _ask(terminal: Terminal, last: DiceChoice | None, *, by_name: bool) -> DiceChoice:
    offered = {DiceChoice(word): row for word, row in _MENU.items()}
    if last and last.dice not in WORDS:
        offered[last] = last.dice, "as last time"
    offered[DiceChoice("pixels")] = "Pixels dice", "over Bluetooth"
    choices, rows = list(offered), list(offered.values())
    if by_name:
        rows.append(("Name a port", ""))
    while True:
        index = terminal.pick("Which dice will you use?", rows)
        if index < len(choices):
            return choices[index]
        terminal.screen.say("Type the port, then any profile and number of sides: COM3 lines 6")
        try:
            if text := terminal.read("> "):
                return _described(DiceChoice(), text)
        except Refusal as refusal:
            terminal.screen.say(str(refusal))


def change(terminal: Terminal, session: Session, text: str) -> None:
    """The `dice` command."""
    dice = session.dice
    if text:
        take_up(terminal, dice, _described(dice.choice, text))
    how = "" if text else f" To change, type dice and then {SOURCES_IN_WORDS}."
    terminal.screen.say(f"Your dice: {dice.source.name}.{how}")
    say_what_to_fetch(terminal.screen, session)


def _described(choice: DiceChoice, text: str) -> DiceChoice:
    """The dice that the words of a `dice` command ask for: "typed d6", "COM3 lines 6"."""
    source, *details = [word for word in text.split() if not word.startswith("--")] or [text]
    source = key(source) if key(source) in WORDS else _MENU_WORDS.get(key(source), source)
    if source != choice.dice:
        choice = structs.replace(choice, dice=source, profile=None, sides=None, counts_from=None)
    if source == "typed" and details:
        return structs.replace(choice, bag=parse_bag("".join(details)))
    for word in details:
        if word.isdigit():
            choice = structs.replace(choice, sides=whole(word, 2, limits.SIDES))
        else:
            choice = structs.replace(choice, profile=word)
    return choice


def take_up(terminal: Terminal, dice: DiceInUse, choice: DiceChoice) -> None:
    """Change to the chosen dice, and remember them. On `SourceError` the old ones stay."""

    def pick(devices: Sequence[str]) -> int:
        return terminal.pick("Which device?", [(device, "") for device in devices])

    try:
        if choice.dice == "pixels":
            dice.use_pixels(choice, dice.pixels or _open_pixels(terminal))
        else:
            dice.use(choice, pick)
    finally:
        dice.source.watch(terminal.keyboard.wake)
    with terminal.remembering() as remembered:
        remembered.dice = choice


def _open_pixels(terminal: Terminal) -> "Pixels":
    from solo.ui.pixels import Talk, open_pixels

    def answer() -> str:
        line = terminal.read("> ", ["all"]) or ""
        if matching.command_word(line) == "quit":
            raise Leave
        return line

    return open_pixels(Talk(terminal.screen.say, answer if sys.stdin.isatty() else None))


def settle_zero(terminal: Terminal, session: Session, zero: ZeroShown) -> None:
    """Ask what a printing die means by 0, remember that, and go on with the roll."""
    question = (
        f"Your die printed 0. Does it count from 0, printing 0 to {zero.sides - 1} "
        f"for 1 to {zero.sides}?"
    )
    from_zero = terminal.agrees(question)
    session.settle_zero(zero, from_zero=from_zero)
    with terminal.remembering() as remembered:
        remembered.dice = session.dice.choice
    if from_zero:
        terminal.screen.say("Each face now counts 1 more. Any earlier roll of it was too low.")


def say_what_to_fetch(screen: Screen, session: Session) -> None:
    dice, adventure = session.dice, session.adventure
    if session.world and dice.source is dice.typed and not isinstance(session.request, Ending):
        sides = {*adventure.rules.dice(session.world.hero), *adventure.sides}
        sizes = listed(f"d{size}" for size in dice.typed.fetch(sides))
        screen.gap()
        screen.say(f"Fetch your dice: {sizes}. At a dice prompt, r lets the computer roll.", "dice")
        screen.gap()
