"""How a command takes the files and folders of the player's own tables."""

from pathlib import Path

import click

TABLES_PATH = click.Path(exists=True, path_type=Path)

tables_option = click.option(
    "--tables",
    metavar="PATH",
    type=TABLES_PATH,
    multiple=True,
    help="A file or folder of your own tables. It can be given more than once.",
)
