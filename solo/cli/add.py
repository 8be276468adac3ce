"""`solo add`."""

import sys
from pathlib import Path

import click

from solo import folders
from solo.errors import ScriptError, SoloError
from solo.text.english import counted
from solo.text.printing import printable
from solo.text.shell import command_line


@click.command("add")
@click.argument("path")
@click.option("--name", metavar="NAME", help="Play it by this name, and not by that of its file.")
@click.option("--replace", is_flag=True, help="Replace an added adventure that has the same name.")
def command(path: str, name: str | None, replace: bool) -> None:
    """Add an adventure to your list, from a file, a folder or a zip."""
    from solo import library
    from solo.adding import installing, packages
    from solo.script import files

    source = folders.typed_path(path)
    name = None if name is None else packages.read_name(name)
    try:
        package = packages.read_package(source)
    except ScriptError as errors:
        raise SoloError(f"{errors}\n{source} has errors, and was not added.") from errors
    name = name or packages.name_for(source, package)
    if name in files.bundled_adventures():
        raise SoloError(f'A bundled adventure is called "{name}". Choose another with --name.')
    title, old = package.cover.title, files.added_adventures().get(name)
    if old and installing.is_installed(package, old):
        _say(f"You have {title} already.")
    else:
        if old and not replace:
            _ask_before_replacing(name, old)
        aside = installing.install(package, name, old)
        _say(f"Added {title}.")
        if aside:
            _say(f"The one that it replaces is kept as {aside}.")
    if package.warnings:
        _say(f"solo check gives {counted(package.warnings, 'warning')} about it.")
    _say(f"To play it:\n  {command_line('solo', 'play', name)}")
    library.catch_up()


def _say(text: str) -> None:
    click.echo(printable(text))


def _ask_before_replacing(name: str, old: Path) -> None:
    taken = printable(f'You have another adventure called "{name}", at {old}.')
    if not (sys.stdin.isatty() and click.confirm(f"{taken} Replace it?")):
        opening = "Nothing is changed." if sys.stdin.isatty() else taken
        raise SoloError(f"{opening} Use --replace, or choose another name with --name.")
