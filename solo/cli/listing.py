"""`solo list`."""

import click
from msgspec import json

from solo import catalogue
from solo.script import files, loader
from solo.systems import SYSTEMS


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the lists as JSON.")
def command(as_json: bool) -> None:
    """List the bundled adventures and your saved games."""
    covers, games = loader.bundled_covers(SYSTEMS), catalogue.saved_games()
    if not as_json:
        from solo.ui.play import lobby

        lobby.show_lists(covers, games)
        return
    paths = files.bundled_adventures()
    adventures = [
        {
            "name": name,
            "title": cover.title,
            "rules": cover.system,
            "path": str(paths[name]),
            "heroes": cover.heroes,
            "author": cover.author,
            "summary": cover.summary,
            "minutes": cover.minutes,
        }
        for name, cover in covers.items()
    ]
    click.echo(json.format(json.encode({"adventures": adventures, "saves": games})))
