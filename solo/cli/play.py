"""`solo play`, and `solo` with no command."""

from typing import Any

import click

from solo.cli.dice_options import Function, dice_options
from solo.cli.rules_option import rules_option

_OPTIONS = (
    dice_options,
    click.option(
        "--foe-dice",
        type=click.Choice(["software", "same"], case_sensitive=False),
        help="Who rolls for the other side. The default is software if you roll by hand.",
    ),
    rules_option,
    click.option("--hero", metavar="NAME", help="Play this ready-made hero."),
    click.option(
        "--veteran", metavar="NAME", help="Play a hero whom you have kept: see solo heroes."
    ),
    click.option("--save", metavar="FILE", help="This game's file, or a saved game's name."),
    click.option("--start", metavar="SCENE", help="Begin at this scene, to try it out."),
    click.option(
        "--set", "settings", metavar="NAME=VALUE", multiple=True, help="Begin with a variable set."
    ),
    click.option("--give", "gear", metavar="ITEM", multiple=True, help="Begin with this item."),
    click.option(
        "--debug", is_flag=True, help="Allow vars, set and goto. The game earns no ending."
    ),
    click.option("--no-odds", is_flag=True, help="Leave the odds out of menus."),
    click.option(
        "--plain", is_flag=True, help="Only append lines: for screen readers and scripts."
    ),
    click.option(
        "--continue", "carry_on", is_flag=True, help="Go on with the last game if it is open."
    ),
)


def play_options(command: Function) -> Function:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command("play")
@click.argument("adventure", required=False)
@play_options
def command(**options: Any) -> None:
    """Play a listed adventure, a file or a folder."""
    launch_with(**options)


def launch_with(no_odds: bool, **options: Any) -> None:
    from solo.ui.play.launcher import launch
    from solo.ui.play.options import PlayOptions

    if options["hero"] and options["veteran"]:
        raise click.UsageError("Give --hero or --veteran, and not both.")
    dice = {name: options.pop(name) for name in ("dice", "profile", "sides", "bag", "foe_dice")}
    given = {name: value for name, value in dice.items() if value is not None}
    launch(PlayOptions(dice=given, with_odds=not no_odds, **options))
