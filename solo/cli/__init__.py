"""The command line. Each command is a module with a `command`, imported when it is called."""

import atexit
import gc
import importlib
import io
import sys

import click

from solo.core.errors import SoloError
from solo.core.text import printable

_MODULES = {
    "play": "play",
    "list": "listing",
    "journal": "journal",
    "roll": "roll",
    "odds": "odds",
    "devices": "devices",
    "new": "new",
    "check": "check",
    "playtest": "playtest",
    "map": "map",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = importlib.import_module(f"solo.cli.{_MODULES[cmd_name]}").command
        return command


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="solo-tabletop")
@click.pass_context
def solo(context: click.Context) -> None:
    """Solo tabletop adventures, with software dice, your own dice or a serial device.

    With no command, continues your last game or starts one.
    """
    if context.invoked_subcommand is None:
        from solo.cli.play import command

        context.invoke(command)


def main() -> None:
    # Starting up makes many objects and little garbage, and leaving needs no collection at all.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        solo(prog_name="solo")
    except SoloError as error:
        sys.exit(printable(str(error)))
    except Exception as fault:
        from solo.cli.faults import apology

        sys.exit(apology(fault))
