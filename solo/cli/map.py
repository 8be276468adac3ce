"""`solo map`."""

import click


@click.command("map")
@click.argument("name", metavar="ADVENTURE")
@click.option(
    "--format",
    "form",
    type=click.Choice(["mermaid", "dot"], case_sensitive=False),
    default="mermaid",
    help="Mermaid (the default), or DOT for Graphviz.",
)
def command(name: str, form: str) -> None:
    """Write an adventure's scenes as a graph."""
    from solo.analysis import drawing, graph
    from solo.script import files, loader
    from solo.systems import SYSTEMS

    adventure = loader.load(files.locate(name), SYSTEMS)
    # Both languages are read as UTF-8, whatever the terminal's own encoding is.
    click.echo("\n".join(drawing.FORMATS[form](graph.graph(adventure))).encode())
