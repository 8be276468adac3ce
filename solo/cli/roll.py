"""`solo roll`: dice from any source, with the sum done."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial

import click

from solo.cli.dice_options import dice_options
from solo.cli.signed import SignedCommand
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


@click.command("roll", cls=SignedCommand)
@click.argument("words", metavar="DICE", nargs=-1, required=True)
@click.option("--times", metavar="N", type=click.IntRange(1), default=1, help="Roll N times.")
@click.option("--json", "as_json", is_flag=True, help="Print only a list of the totals.")
@dice_options
def command(
    words: tuple[str, ...],
    times: int,
    as_json: bool,
    dice: str | None,
    profile: str | None,
    sides: int | None,
    bag: tuple[int, ...] | None,
    seed: int | None,
) -> None:
    """Roll some dice, such as d20, 2d6+3 or 4d6kh3."""
    try:
        formula = parse_formula(" ".join(map(str.strip, words)))
    except Refusal as refusal:
        raise click.UsageError(printable(str(refusal))) from None
    # A bag or a profile says which dice are meant.
    source = dice or ("device" if profile else "typed" if bag else "software")
    choice = DiceChoice(source, profile, sides, bag or DEFAULT_BAG)
    totals: list[int] = []
    with ExitStack() as held:
        computer = SoftwareDice(fresh_seed() if seed is None else seed)
        throw = _thrower(choice, formula, computer, held)
        try:
            while len(totals) < times:
                throws = [throw(group) for _, group in formula.dice]
                totals.append(formula.total(throws))
                if not as_json:
                    click.echo(_result(formula, throws))
        except EOFError:
            say(f"Stopped after {counted(len(totals), 'roll')} of {times:,}.")
    if as_json:
        click.echo(json.dumps(totals))


def _thrower(
    choice: DiceChoice, formula: Formula, computer: SoftwareDice, held: ExitStack
) -> Callable[[Dice], Throw]:
    if choice.dice == "software":
        return computer.throw
    if choice.dice == "typed":
        return partial(typed_throw, TypedDice(choice.bag), computer=computer)
    if choice.dice == "pixels":
        from solo.ui.pixels import open_pixels

        pixels = held.enter_context(closing(open_pixels(plain_talk(), in_a_row=True)))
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
