"""`solo check`."""

import os
import shutil
import sys
import textwrap

import click
from msgspec import json

from solo.cli.rules_option import rules_option
from solo.errors import Diagnostic
from solo.text.english import counted
from solo.text.printing import printable


@click.command("check")
@click.argument("name", metavar="ADVENTURE")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print the diagnostics as JSON.")
def command(name: str, system: str | None, as_json: bool) -> None:
    """Find the errors in an adventure, and what may be mistakes."""
    from solo.script import files, loader
    from solo.systems import SYSTEMS

    adventure, found = loader.check(files.locate(name), SYSTEMS, system)
    errors = sum(one.severity == "error" for one in found)
    if as_json:
        click.echo(json.format(json.encode([_record(one) for one in found])))
    else:
        lines = [_shown(one) for one in found]
        size = f" in {counted(len(adventure.scenes), 'scene')}" if adventure else ""
        warnings = counted(len(found) - errors, "warning")
        lines.append(f"{counted(errors, 'error')} and {warnings}{size}.")
        click.echo("\n".join(lines))
    # All is written. Freeing a large adventure, object by object, would add a tenth to the time.
    os._exit(1 if errors else 0)


def _shown(found: Diagnostic) -> str:
    """Wrapped for a terminal. Editors and pipes get each message on one line."""
    message, newline, quoted = printable(str(found)).partition("\n")
    if sys.stdout.isatty():
        columns = shutil.get_terminal_size().columns
        message = textwrap.fill(message, columns, subsequent_indent="  ", break_on_hyphens=False)
    return f"{message}{newline}{quoted}"


def _record(found: Diagnostic) -> dict[str, object]:
    return {
        "file": printable(found.where.file),
        "line": found.where.line,
        "severity": found.severity,
        "code": found.code,
        "message": printable(found.message),
    }
