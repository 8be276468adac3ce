"""The options that choose the dice, shared by every command that rolls."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from solo import limits
from solo.errors import Refusal
from solo.sources.choice import WORDS
from solo.sources.typed import parse_bag
from solo.text.printing import printable

Function = TypeVar("Function", bound=Callable[..., Any])


def _bag(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
    try:
        return None if text is None else parse_bag(text)
    except Refusal as refusal:
        raise click.BadParameter(printable(str(refusal))) from None


def _source(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
    if text == "":
        raise click.BadParameter("Name software, typed, pixels, device or a port.")
    return text.lower() if text and text.lower() in WORDS else text


source_option = click.option(
    "--dice",
    metavar="SOURCE",
    callback=_source,
    help="software, typed (your own dice), pixels, device (find a known one), or a serial port.",
)
profile_option = click.option(
    "--profile", metavar="NAME", help="What kind of device it is. 'solo devices' lists them."
)
sides_option = click.option(
    "--sides",
    metavar="N",
    type=click.IntRange(2, limits.SIDES),
    help="The size of the die, for a device that prints its rolls.",
)
bag_option = click.option(
    "--bag",
    metavar="DICE",
    callback=_bag,
    help="The real dice that you have, like d6 or d6,d10,d20. Others are made from them.",
)
seed_option = click.option(
    "--seed", metavar="N", type=int, help="Make software dice fall the same way every time."
)


def dice_options(command: Function) -> Function:
    """Add the parameters `dice`, `profile`, `sides`, `bag` and `seed`, each None if not given."""
    for option in (seed_option, bag_option, sides_option, profile_option, source_option):
        command = option(command)
    return command
