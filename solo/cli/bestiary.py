"""`solo bestiary`."""

import click
from msgspec import json

from solo.cli.rules_option import rules_option


@click.command("bestiary")
@click.argument("words", metavar="[NAME]", nargs=-1)
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print the foes as JSON.")
def command(words: tuple[str, ...], system: str | None, as_json: bool) -> None:
    """List the foes that any adventure can fight, or show one."""
    from solo.analysis import bestiary

    entries = bestiary.entries(system, " ".join(words))
    if as_json:
        click.echo(json.format(json.encode(entries)))
        return
    from solo.ui.tools.bestiary import show

    show(entries, in_full=bool(words))
