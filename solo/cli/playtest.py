"""`solo playtest`."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import click
from msgspec import json

from solo.cli.rules_option import rules_option

if TYPE_CHECKING:
    from solo.ui.screen import Screen


@click.command("playtest")
@click.argument("name", metavar="ADVENTURE")
@click.option(
    "--runs",
    "count",
    metavar="N",
    type=click.IntRange(1, 10**7),
    default=1000,
    help="How many games to play. The default is 1000.",
)
@click.option("--seed", metavar="N", type=int, help="Get the same report every time.")
@rules_option
@click.option("--hero", metavar="NAME", help="Play this hero only, not each in turn.")
@click.option(
    "--player",
    type=click.Choice(["random", "careful", "blunt"], case_sensitive=False),
    default="random",
    help="random (the default) finds faults; careful shows how hard the adventure is; blunt only "
    "attacks in fights, and shows whether they reward thought.",
)
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1, 256), help="Processes. The default is one a core."
)
@click.option("--replay", metavar="RUN", type=click.IntRange(1), help="Show this run of the seed.")
@click.option("--plain", is_flag=True, help="No colour, bars or redrawing.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    name: str,
    count: int,
    seed: int | None,
    system: str | None,
    hero: str | None,
    player: str,
    jobs: int | None,
    replay: int | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Play an adventure many times, and report how it goes."""
    from solo.analysis import findings, playtest, runs
    from solo.script import files, loader
    from solo.sources.software import fresh_seed
    from solo.systems import SYSTEMS
    from solo.text.shell import command_line

    if replay and (seed is None or as_json):
        raise click.UsageError("--replay needs --seed, and cannot be given with --json.")
    scripts = files.read_scripts(files.locate(name))
    seed = fresh_seed() % 10**6 if seed is None else seed
    parts = playtest.planned(loader.under_each(scripts, SYSTEMS, system), seed, player, hero)
    if replay:
        _screen(plain).show(runs.transcript(*playtest.part_of(parts, replay), replay))
        return

    def replay_command(run: int) -> str:
        options = ["--seed", str(seed), "--player", player, "--replay", str(run)]
        options += ["--rules", system] if system else []
        path = f"./{name}" if name.startswith("-") else name
        return command_line("solo", "playtest", path, *(["--hero", hero] if hero else []), *options)

    with _progress_bar(count, plain) as advance:
        jobs = jobs or os.cpu_count() or 1
        tally = playtest.playtest(parts, scripts, count, jobs, advance)
    found = findings.findings(parts, tally, replay_command)
    if as_json:
        click.echo(json.format(json.encode(found)))
    else:
        from solo.ui.tools.playtest import show

        show(_screen(plain), found, count)
    sys.exit(1 if found.problems else 0)


def _screen(plain: bool) -> "Screen":
    from solo.ui.screen import Screen

    return Screen(plain or os.environ.get("TERM") == "dumb")


def _progress_bar(count: int, plain: bool) -> AbstractContextManager[Callable[[int], None]]:
    if plain or not sys.stderr.isatty():
        return nullcontext(lambda _done: None)
    from solo.ui.tools.progress import progress_bar

    return progress_bar(count)
