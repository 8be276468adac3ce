"""Choosing the dice, and telling the player which to fetch."""

from collections.abc import Sequence

from solo.core.text import listed
from solo.saves import settings
from solo.session import Session
from solo.sources.choice import DiceChoice, open_device
from solo.sources.cup import Cup
from solo.ui.screen import Screen
from solo.ui.terminal import Terminal

_SOURCES = {
    "software": ("The computer rolls", ""),
    "typed": ("My own dice", "you type what they show"),
    "device": ("A dice device", "on a USB port"),
}


def ask(terminal: Terminal) -> str:
    return list(_SOURCES)[terminal.pick("Which dice will you use?", list(_SOURCES.values()))]


def take_up(terminal: Terminal, cup: Cup, choice: DiceChoice) -> None:
    """Put the chosen dice in the cup, and remember them. On `SourceError` the old ones stay."""

    def pick(devices: Sequence[str]) -> int:
        return terminal.pick("Which device?", [(device, "") for device in devices])

    device = None if choice.dice in ("software", "typed") else open_device(choice, pick)
    cup.use(choice, device)
    cup.source.watch(terminal.keyboard.wake)
    with settings.changing() as remembered:
        remembered.dice = choice


def say_what_to_fetch(screen: Screen, session: Session) -> None:
    cup, adventure = session.cup, session.adventure
    if session.world and cup.source is cup.typed:
        sides = {*adventure.rules.dice(session.world.hero), *adventure.sides}
        dice = listed(f"d{size}" for size in cup.typed.fetch(sides))
        screen.gap()
        screen.say(f"Fetch your dice: {dice}. At a dice prompt, r lets the computer roll.", "dice")
        screen.gap()
