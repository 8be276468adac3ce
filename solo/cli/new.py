"""`solo new`."""

import click

from solo import folders
from solo.errors import SoloError
from solo.systems import SYSTEMS
from solo.text.english import capitalised
from solo.text.printing import printable
from solo.text.shell import command_line


@click.command("new")
@click.argument("name")
@click.option(
    "--rules",
    "system",
    type=click.Choice(list(SYSTEMS), case_sensitive=False),
    default="sure",
    help="The rule system. The default is sure, the simplest.",
)
def command(name: str, system: str) -> None:
    """Start an adventure of your own, in the file NAME.md."""
    from solo.starters import starter

    path = folders.typed_path(name if name.lower().endswith(".md") else f"{name}.md")
    words = printable(path.name[:-3]).replace("-", " ").replace("_", " ").split()
    if not words:
        raise click.UsageError("NAME needs some letters: solo new my-story")
    if reason := folders.why_not_a_file(path):
        raise SoloError(f"{path} was not written: {reason}.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(starter(capitalised(" ".join(words)), system))
    except OSError as error:
        cause = "it exists already" if path.exists() else error.strerror
        raise SoloError(f"{path} was not written: {cause}.") from error
    shown = command_line(printable(str(path)))
    click.echo(f"Wrote {shown}, for {SYSTEMS[system].title} rules. Edit it, and try:")
    for verb in ("check", "play", "playtest"):
        click.echo(f"  solo {verb} {shown}")
