"""`solo free`."""

from typing import Any

import click

from solo.cli.play import launch_with, play_options


@click.command("free")
@play_options
@click.option(
    "--tables",
    metavar="PATH",
    multiple=True,
    type=click.Path(exists=True),
    help="A file or folder of your own tables. The game remembers it.",
)
def command(**options: Any) -> None:
    """Play with no script: your own story, an oracle and the rules."""
    from solo.script.files import FREE_PLAY

    launch_with(adventure=FREE_PLAY, **options)
