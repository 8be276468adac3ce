"""`solo journal`."""

from contextlib import closing

import click

from solo.saves import journal, shelf
from solo.saves.file import SaveFile


@click.command("journal")
@click.argument("save")
@click.option("--story", is_flag=True, help="Leave out the rolls and the numbers.")
def command(save: str, story: bool) -> None:
    """Print a saved game so far, as Markdown."""
    with closing(SaveFile(shelf.find(save))) as file:
        click.echo(journal.markdown(file, story_only=story).encode(), nl=False)
