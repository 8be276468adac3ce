"""`solo heroes`."""

from typing import TYPE_CHECKING, Any

import click
from msgspec import json

from solo.cli.dice_options import dice_options
from solo.cli.rules_option import rules_option
from solo.text.printing import printable

if TYPE_CHECKING:
    from solo.veterans.store import Named


@click.command("heroes")
@click.argument("words", metavar="[NAME | new]", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the veterans as JSON.")
@rules_option
@dice_options
@click.option("--plain", is_flag=True, help="Only append lines: for screen readers and scripts.")
def command(
    words: tuple[str, ...],
    as_json: bool,
    system: str | None,
    seed: int | None,
    plain: bool,
    **dice: Any,
) -> None:
    """List your veterans, show one, or build a new one.

    The options for dice are for building.
    """
    if words == ("new",):
        from solo.ui.tools import building

        if as_json:
            raise click.UsageError("--json is for listing heroes, and not for building one.")
        given = {name: value for name, value in dice.items() if value is not None}
        building.build(system, given, seed, plain)
    else:
        _show(" ".join(words), system, as_json=as_json, plain=plain)


def _show(name: str, system: str | None, *, as_json: bool, plain: bool) -> None:
    from solo.roster import roster

    found = roster()
    veterans = [found.called(name, system)] if name else found.of(system)
    for problem in found.problems:
        click.echo(printable(problem), err=True)
    if as_json:
        click.echo(json.format(json.encode([_record(one) for one in veterans])))
        return
    from solo.ui.screen import Screen, wants_plain
    from solo.ui.tools import heroes

    screen = Screen(plain or wants_plain())
    if name:
        heroes.show_one(screen, veterans[0])
    else:
        heroes.show_all(screen, veterans)


def _record(one: "Named") -> dict[str, object]:
    veteran = one.veteran
    return {
        "name": one.name,
        "rules": veteran.system,
        "chronicle": veteran.chronicle,
        "variables": veteran.variables,
        "left_behind": veteran.left_behind,
        "sheet": veteran.sheet,
    }
