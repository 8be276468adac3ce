"""`solo odds`."""

import json
import shutil
import sys
import textwrap
from fractions import Fraction

import click

from solo.analysis import odds
from solo.cli.rules_option import rules_option
from solo.cli.signed import SignedCommand
from solo.dice.formula import parse_formula
from solo.errors import Refusal
from solo.text.printing import printable


@click.command("odds", cls=SignedCommand)
@click.argument("what", nargs=-1, required=True)
@click.option("--in", "adventure", metavar="ADVENTURE", help="Read WHAT as a check in this one.")
@rules_option
@click.option("--hero", metavar="NAME", help="Who makes the check. The default is the first hero.")
@click.option("--json", "as_json", is_flag=True, help="Print exact fractions, as JSON.")
def command(
    what: tuple[str, ...],
    adventure: str | None,
    system: str | None,
    hero: str | None,
    as_json: bool,
) -> None:
    """Show the exact odds of dice or a check. WHAT is like 4d6kh3, or like "stealth 15"."""
    text = " ".join(map(str.strip, what))
    if hero and not (adventure or system):
        raise click.UsageError("--hero goes with --in ADVENTURE, or with --rules.")
    try:
        if adventure or system:
            _check(text, adventure, system, hero, as_json)
        else:
            _dice(text, as_json)
    except Refusal as refusal:
        may_be_a_check = " " in text and not (adventure or system)
        hint = " For a check, add --in ADVENTURE or --rules." if may_be_a_check else ""
        raise click.UsageError(printable(f"{refusal}{hint}")) from None


def _dice(text: str, as_json: bool) -> None:
    ways, throws = odds.of_formula(parse_formula(text))
    if as_json:
        click.echo(json.dumps({total: str(Fraction(n, throws)) for total, n in ways.items()}))
        return
    rows, at_least = [], throws
    for total, count in ways.items():
        figures = f"{_share(count, throws)} {_share(at_least, throws)}"
        rows.append((str(total), count / throws, figures))
        at_least -= count
    mean = sum(total * count for total, count in ways.items()) / throws
    _chart(f"{text}, mean {mean:.2f}: the chance of each total, and of at least that", rows)


def _check(
    text: str, name: str | None, system: str | None, hero: str | None, as_json: bool
) -> None:
    """With no adventure, the check is for one of the system's stock heroes."""
    from solo import opening
    from solo.script import files, loader, stock
    from solo.systems import SYSTEMS

    scripts = files.read_scripts(files.locate(name)) if name else stock.BLANK
    if name and not system:
        allowed = opening.candidate(name).systems_for(hero)
        if len(allowed) > 1:
            raise click.UsageError("This adventure is for any rules. Say which, with --rules.")
        system = allowed[0]
    (adventure,) = loader.under_each(scripts, SYSTEMS, system)
    who = adventure.hero_called(hero or next(iter(adventure.cover.heroes), ""))
    found = odds.of_check(adventure, who, text)
    if as_json:
        click.echo(json.dumps({grade: str(chance) for grade, chance in found.grades.items()}))
        return
    names = adventure.rules.grade_names
    rows = [
        (names.get(grade, str(grade)), float(chance), _share(*chance.as_integer_ratio()))
        for grade, chance in found.grades.items()
    ]
    _chart(f"{adventure.cast[who].name}, {text}: {found} to succeed", rows)


def _share(count: int, out_of: int) -> str:
    """A percentage to two places, with halves rounded up."""
    hundredths = (count * 20_000 + out_of) // (2 * out_of)
    return f"{hundredths // 100:>3}.{hundredths % 100:02}%"


def _chart(title: str, rows: list[tuple[str, float, str]]) -> None:
    label_width = max(len(label) for label, _, _ in rows)
    columns = min(shutil.get_terminal_size().columns, 80)
    room = max(columns - label_width - len(rows[0][2]) - 4, 1)
    most = max(chance for _, chance, _ in rows)
    mark = "█" if sys.stdout.isatty() and sys.stdout.encoding.startswith("utf") else "#"
    lines = textwrap.wrap(printable(title), columns)
    for label, chance, figures in rows:
        bar = mark * round(room * chance / most)
        lines.append(f"{label:>{label_width}} {figures}  {bar}".rstrip())
    click.echo("\n".join(lines))
