"""The command line. Each command is a module with a `command`, imported when it is called."""

import atexit
import gc
import importlib
import io
import os
import sys

import click

from solo.errors import Refusal, SoloError
from solo.text.names import did_you_mean
from solo.text.printing import printable

_MODULES = {
    "play": "play",
    "free": "free",
    "list": "listing",
    "heroes": "heroes",
    "add": "add",
    "journal": "journal",
    "roll": "roll",
    "tables": "tables",
    "odds": "odds",
    "devices": "devices",
    "bestiary": "bestiary",
    "new": "new",
    "check": "check",
    "playtest": "playtest",
    "map": "map",
}


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        elif not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", "--continue", *args]
        elif not args[0].startswith("-") and args[0] not in _MODULES:
            name = printable(args[0])
            hint = did_you_mean(name, _MODULES) or f" To play an adventure: solo play {name}"
            ctx.fail(f'There is no command "{name}".{hint}')
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = importlib.import_module(f"solo.cli.{_MODULES[cmd_name]}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="solo-tabletop")
def solo() -> None:
    """Solo tabletop adventures, with software dice, your own dice, Pixels or a serial device.

    With no command, continues your last game or starts one, and takes the options of play.
    """


def _encoding(stream: io.TextIOWrapper) -> str:
    """Windows would give a pipe or a file a code page that lacks most of the world's letters."""
    if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
        return "utf-8"
    return stream.encoding


def main() -> None:
    # Loading makes very many objects and play little garbage. Leaving needs no collection at all.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding(stream), errors="replace")
    try:
        solo(prog_name="solo")
    except (SoloError, OSError) as error:
        click.echo(printable(str(error)), err=True)
        sys.exit(2 if isinstance(error, Refusal) else 1)
    except Exception as fault:
        from solo.cli.faults import apology

        sys.exit(apology(fault))
