"""`solo list`."""

import click
from msgspec import json

from solo import catalogue, library
from solo.text.printing import printable


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the lists as JSON.")
def command(as_json: bool) -> None:
    """List the adventures and your saved games."""
    unopened: list[str] = []
    contents, games = library.contents(), catalogue.saved_games(unopened.append)
    if not as_json:
        from solo.ui.tools.lists import show_lists

        show_lists(contents, games, unopened)
        return
    for problem in (*contents.problems, *unopened):
        click.echo(printable(problem), err=True)
    adventures = [_record(listed) for listed in contents.adventures]
    click.echo(json.format(json.encode({"adventures": adventures, "saves": games})))


def _record(listed: library.Listed) -> dict[str, object]:
    cover = listed.cover
    return {
        "name": printable(listed.name),
        "title": cover.title,
        "rules": cover.system,
        "path": printable(str(listed.path)),
        "heroes": cover.heroes,
        "author": cover.author,
        "summary": cover.summary,
        "minutes": cover.minutes,
    }
