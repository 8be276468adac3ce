"""`solo roll`: dice from any source, with the sum done or the table's row found."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from solo.cli.dice_options import dice_options
from solo.cli.signed import SignedCommand
from solo.cli.table_paths import tables_option
from solo.dice.formula import Formula, parse_formula
from solo.dice.notation import Dice, Throw
from solo.errors import Refusal
from solo.sources.choice import DiceChoice, open_device
from solo.sources.software import SoftwareDice, fresh_seed
from solo.sources.typed import DEFAULT_BAG, TypedDice
from solo.text.english import counted
from solo.text.printing import printable
from solo.ui.tools.throwing import Waiter, pick_device, plain_talk, say, typed_throw

_SILENCE = 8

_Thrower = Callable[[Dice, str], Throw]
"""Gets a throw of some dice, given what they are for."""
_Rolling = Callable[[_Thrower], tuple[int | str, str]]
"""Makes one roll, and gives its result and the line that shows it."""


@click.command("roll", cls=SignedCommand)
@click.argument("words", metavar="[DICE]", nargs=-1)
@click.option("--table", metavar="NAME", help="Roll on a table. `solo tables` lists them.")
@tables_option
@click.option("--times", metavar="N", type=click.IntRange(1), default=1, help="Roll N times.")
@click.option("--json", "as_json", is_flag=True, help="Print only a list of the results.")
@dice_options
def command(
    words: tuple[str, ...],
    table: str | None,
    tables: tuple[Path, ...],
    times: int,
    as_json: bool,
    dice: str | None,
    profile: str | None,
    sides: int | None,
    bag: tuple[int, ...] | None,
    seed: int | None,
) -> None:
    """Roll dice, such as d20, 2d6+3 or 4d6kh3, or roll on a table."""
    if bool(words) == (table is not None):
        raise click.UsageError("Give either some DICE, such as 2d6+3, or --table NAME.")
    if tables and table is None:
        raise click.UsageError("--tables says where to look. Name the table with --table NAME.")
    formula = _formula(words) if table is None else None
    roll = _of_dice(formula) if formula else _of_table(table or "", tables)
    # A bag or a profile says which dice are meant.
    source = dice or ("device" if profile else "typed" if bag else "software")
    choice = DiceChoice(source, profile, sides, bag or DEFAULT_BAG)
    results: list[int | str] = []
    with ExitStack() as held:
        throw = _thrower(
            choice, formula, SoftwareDice(fresh_seed() if seed is None else seed), held
        )
        try:
            while len(results) < times:
                result, shown = roll(throw)
                results.append(result)
                if not as_json:
                    click.echo(shown)
        except EOFError:
            say(f"Stopped after {counted(len(results), 'roll')} of {times:,}.")
    if as_json:
        click.echo(json.dumps(results))


def _formula(words: Sequence[str]) -> Formula:
    try:
        return parse_formula(" ".join(map(str.strip, words)))
    except Refusal as refusal:
        raise click.UsageError(printable(str(refusal))) from None


def _of_dice(formula: Formula) -> _Rolling:
    def roll(throw: _Thrower) -> tuple[int, str]:
        throws = [throw(group, "") for _, group in formula.dice]
        return formula.total(throws), _result(formula, throws)

    return roll


def _of_table(name: str, paths: Sequence[Path]) -> _Rolling:
    from solo.model.rolls import Roll
    from solo.tables.collection import Collection

    collection = Collection(paths)
    table = collection.find(name)
    for warning in collection.warnings(table):
        say(warning)

    def roll(throw: _Thrower) -> tuple[str, str]:
        play, total = collection.roll(table), None
        thrown, sources = [], []
        try:
            while True:
                request = play.send(total)
                assert isinstance(request, Roll)
                landed = throw(request.dice, request.why)
                total = landed.total
                thrown.append(f"{request.dice}: {total}")
                sources.append(landed.source)
        except StopIteration as stop:
            text: str = stop.value
        notes = "; ".join([", ".join(thrown), *dict.fromkeys(sources)])
        return text, printable(f"{text}  [{notes}]" if notes else text)

    return roll


def _thrower(
    choice: DiceChoice, formula: Formula | None, computer: SoftwareDice, held: ExitStack
) -> _Thrower:
    source = _source(choice, formula, computer, held)

    def throw(dice: Dice, why: str) -> Throw:
        if why and choice.dice != "software":
            say(f"Your {why}: {dice}.")
        return source(dice)

    return throw


def _source(
    choice: DiceChoice, formula: Formula | None, computer: SoftwareDice, held: ExitStack
) -> Callable[[Dice], Throw]:
    if choice.dice == "software":
        return computer.throw
    if choice.dice == "typed":
        return partial(typed_throw, TypedDice(choice.bag), computer=computer)
    if choice.dice == "pixels":
        from solo.ui.pixels import open_pixels

        pixels = held.enter_context(closing(open_pixels(plain_talk(), in_a_row=True)))
        if formula:
            pixels.invite([group for _, group in formula.dice])
        return Waiter(pixels).throw
    # A die that prints its rolls cannot say that it is waiting, so its silence may be a fault.
    device = open_device(choice, pick_device, in_a_row=True, patience=_SILENCE)
    return Waiter(held.enter_context(closing(device))).throw


def _result(formula: Formula, throws: Sequence[Throw]) -> str:
    working, total = formula.working(throws), str(formula.total(throws))
    notes = [*dict.fromkeys(throw.source for throw in throws)]
    notes += [throw.reading for throw in throws if throw.reading]
    answer = total if working == total else f"{working} = {total}"
    return printable(f"{answer}  [{'; '.join(notes)}]")
