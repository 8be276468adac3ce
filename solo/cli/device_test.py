"""`solo devices test`: many throws of one die, and what they suggest about it."""

import sys
from collections.abc import Generator
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from solo.analysis import fairness
from solo.cli.dice_options import profile_option, seed_option, source_option
from solo.sources.choice import DiceChoice, open_device
from solo.sources.software import SoftwareDice, fresh_seed
from solo.sources.source import SourceError
from solo.text.english import listed
from solo.ui.tools.throwing import pick_device, plain_talk, say

if TYPE_CHECKING:
    from solo.sources.serial.device import Device

Faces = Generator[int, None, None]

_BATCH = 100
_RESEED = "It repeats the same rolls after every restart. Seed its generator from noise."


@click.command("test")
@source_option
@profile_option
@click.option(
    "--sides",
    metavar="N",
    type=click.IntRange(2, 1000),
    help="The die to test. The default is a d6, or the bytes of a byte generator.",
)
@click.option("--times", metavar="N", type=click.IntRange(1), help="How many throws to take.")
@click.option("--plain", is_flag=True, help="Draw no bars.")
@seed_option
def command(
    dice: str | None,
    profile: str | None,
    sides: int | None,
    times: int | None,
    plain: bool,
    seed: int | None,
) -> None:
    """Roll a device or your own die many times, and look for bias.

    Ctrl-C stops early, with a report on the throws so far. The exit status is 1 if the die fails.
    """
    from solo.ui.tools.die_test import thrown_faces, typed_faces

    if dice == "typed":
        sides = sides or 6
        passed = _report(*_gather(typed_faces(sides, times or _by_hand(sides))), sides, plain)
    elif dice == "software":
        sides = sides or 6
        computer = SoftwareDice(fresh_seed() if seed is None else seed)
        faces = thrown_faces(computer, sides, times or _by_machine(sides), _BATCH, plain)
        passed = _report(*_gather(faces), sides, plain)
    elif dice == "pixels":
        passed = _test_pixels(sides, times, plain)
    else:
        choice = DiceChoice(dice or "device", profile, sides)
        passed = _test_device(open_device(choice, pick_device, in_a_row=True), sides, times, plain)
    sys.exit(0 if passed else 1)


def _by_hand(sides: int) -> int:
    return max(60, 10 * sides)


def _by_machine(sides: int) -> int:
    return max(6000, 100 * sides)


def _test_pixels(sides: int | None, times: int | None, plain: bool) -> bool:
    from solo.sources.pixels.handful import serving
    from solo.ui.pixels import open_pixels
    from solo.ui.tools.die_test import thrown_faces

    with closing(open_pixels(plain_talk(), in_a_row=True)) as pixels:
        sizes = sorted({die.kind.sides for die in pixels.at_hand})
        sides = sides or (sizes[0] if len(sizes) == 1 else 6)
        # Its own faces are what is tested: a conversion would spread one's bias over several.
        if sides not in sizes:
            raise SourceError(
                f"None of your Pixels dice is a d{sides}. Use --sides {listed(sizes, 'or')}."
            )
        times = times or _by_hand(sides)
        tested = serving(sides, pixels.at_hand)
        say(f"Taking {times:,} throws of {listed(tested)}.")
        pixels.use_only(tested)
        faces, failure = _gather(thrown_faces(pixels, sides, times, 1, plain))
    return _report(faces, failure, sides, plain)


def _test_device(device: "Device", sides: int | None, times: int | None, plain: bool) -> bool:
    from solo.sources.serial.device import Device
    from solo.ui.tools.die_test import thrown_faces

    read = device.profile.read
    # Its own die is what is tested: a conversion would spread one face's bias over several.
    sides = device.profile.sides or sides or (256 if read == "bytes" else 6)
    times = times or (_by_hand(sides) if read == "lines" else _by_machine(sides))
    throw = partial(thrown_faces, sides=sides, batch=1 if read == "lines" else _BATCH, plain=plain)
    say(f"Taking {times:,} throws of a d{sides} from {device.address.port}.")
    with closing(device):
        faces, failure = _gather(throw(device, times=times))
    passed = _report(faces, failure, sides, plain)
    if read == "bytes":
        if len(faces) == times:
            click.echo("Health tests: passed (no stuck byte, no dominant byte, no text).")
        return passed
    if fairness.is_unseeded_arduino(faces, sides):
        click.echo(f"These are the rolls of an Arduino that never calls randomSeed. {_RESEED}")
        return False
    needed = fairness.throws_to_compare(sides)
    if len(faces) < max(times, needed):
        return passed
    say(f"Opening the port again, which restarts most boards, for {needed} more throws.")
    with closing(Device(device.address, device.profile, in_a_row=True)) as restarted:
        again, failure = _gather(throw(restarted, times=needed))
    if failure:
        raise failure
    if fairness.repeats(faces, again, sides):
        click.echo(_RESEED)
        return False
    if len(again) == needed:
        click.echo("It did not repeat its rolls when the port was opened again.")
    return passed


def _gather(thrown: Faces) -> tuple[list[int], SourceError | None]:
    """The faces that came before the end, an interruption or a failure; and the failure."""
    faces: list[int] = []
    try:
        with suppress(KeyboardInterrupt, EOFError), closing(thrown):
            faces.extend(thrown)
    except SourceError as failure:
        return faces, failure
    return faces, None


def _report(faces: list[int], failure: SourceError | None, sides: int, plain: bool) -> bool:
    """Print the findings, and raise the failure if there was one. True if the die has passed."""
    from solo.ui.tools.die_test import histogram

    found = fairness.judge(faces, sides)
    if faces:
        click.echo("\n".join(histogram(found.counts, plain)))
    if failure:
        raise failure
    if found.verdict != "too few":
        test = found.faces
        click.echo(
            f"Chi-square {test.statistic:,.1f} with {test.freedom} degrees of freedom, "
            f"p = {test.p:.2g}."
        )
    click.echo(found.in_words())
    return found.verdict not in ("biased", "patterned")
