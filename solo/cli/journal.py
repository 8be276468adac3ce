"""`solo journal`."""

from contextlib import closing

import click

from solo import catalogue
from solo.saves import journal
from solo.saves.file import SaveFile
from solo.saves.records import SaveError


@click.command("journal")
@click.argument("save")
@click.option("--story", is_flag=True, help="Leave out the rolls and the numbers.")
def command(save: str, story: bool) -> None:
    """Print a saved game so far, as Markdown."""
    if not (path := catalogue.find(save)).exists():
        raise SaveError(f"There is no saved game at {path}.{catalogue.nearest(path)}")
    with closing(SaveFile(path)) as file:
        click.echo(journal.markdown(file, story_only=story).encode(), nl=False)
