"""`solo devices`: listing, emulating and testing dice devices."""

import shutil
import signal
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

import click

from solo import folders
from solo.cli.device_test import command as test
from solo.cli.dice_options import profile_option, seed_option, sides_option
from solo.sources.software import fresh_seed
from solo.sources.source import SourceError
from solo.text.english import counted
from solo.text.printing import printable
from solo.text.shell import command_line
from solo.ui.tools.throwing import plain_talk, say


@click.group("devices", invoke_without_command=True)
@click.option("--udev", is_flag=True, help="Print the udev rules for Linux instead.")
@click.pass_context
def command(context: click.Context, udev: bool) -> None:
    """List serial ports, their profiles, and Pixels dice. None is opened."""
    if context.invoked_subcommand:
        return
    if udev:
        click.echo((folders.bundled("devices") / "70-solo-dice.rules").read_text(), nl=False)
    else:
        for line in chain(_listing(), _pixels_listing()):
            click.echo(printable(_wrapped(line)))


def _wrapped(line: str) -> str:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    return textwrap.fill(
        line, columns, subsequent_indent="    ", break_long_words=False, replace_whitespace=False
    )


def _listing() -> Iterator[str]:
    from solo.sources.serial.discovery import ports, profile_for
    from solo.sources.serial.profile import all_profiles, own_folder

    profiles, errors = all_profiles()
    for error in errors:
        say(str(error))
    present = ports()
    yield "Serial ports:" if present else "No serial ports found."
    for at in present:
        match = profile_for(at, profiles)
        about = [at.port, at.usb, at.description, f"profile {match.name}" if match else "no match"]
        yield "  " + "  ".join(filter(None, about))
    yield "\nProfiles:"
    width = max(len(profile.name) for profile in profiles)
    for profile in profiles:
        yield f"  {profile.name:{width}}  {profile.title}  {', '.join(profile.usb)}".rstrip()
    yield "\nUse a device with --dice PORT, or a matched one with --dice device."
    yield "With no hardware, try 'solo devices emulate'."
    yield f"Your own profiles go in {own_folder()}"
    yield f"Firmware to build a device is in {folders.bundled('devices') / 'firmware'}"


def _pixels_listing() -> Iterator[str]:
    from solo import settings
    from solo.ui.pixels import NONE_FOUND, described, new_radio

    yield "\nPixels dice:"
    try:
        with closing(new_radio()) as radio:
            found = radio.look()
    except SourceError as error:
        yield from (f"  {line}" for line in str(error).splitlines())
        return
    own = settings.load().pixels
    for die in found:
        yield f"  {'Yours: ' if die.id in own else ''}{described(die)}"
    if found:
        yield "Use them with --dice pixels. 'solo devices choose' asks which are yours."
    else:
        yield f"  {NONE_FOUND}"


@command.command()
def choose() -> None:
    """Say which Pixels dice are yours."""
    from solo.ui import pixels

    with closing(pixels.new_radio()) as radio:
        own, _ = pixels.choose(radio, plain_talk(even_piped=True))
    say(f"--dice pixels will use {counted(len(own), 'die', 'dice')}.")


@command.command()
@profile_option
@sides_option
@seed_option
@click.option("--button", is_flag=True, help="Roll only when Enter is pressed here.")
@click.option(
    "--link",
    type=click.Path(path_type=Path),
    help="Link this path to the port, so that its name is the same every time.",
)
def emulate(
    profile: str | None, sides: int | None, seed: int | None, button: bool, link: Path | None
) -> None:
    """Serve a pretend device, and print its port."""
    from solo.sources.serial.emulator import Emulator, pretend
    from solo.sources.serial.profile import load_profile

    kind = load_profile(profile or "solo")
    if button and kind.read == "bytes":
        raise click.UsageError("A byte generator has no button.")
    kind = kind.with_sides(sides or kind.sides or 6)
    emulator = Emulator(pretend(kind, fresh_seed() if seed is None else seed, button))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as held:
        port = held.enter_context(_linked(link, emulator.port)) if link else emulator.port
        click.echo(port)
        options = ["--dice", str(port)]
        if profile:
            options += ["--profile", profile]
        if kind.sides:
            options += ["--sides", str(kind.sides)]
        say(f"In another terminal, try: {command_line('solo', 'roll', '3d6', *options)}")
        say(f"{'Enter presses the button. ' if button else ''}Ctrl-C unplugs it.")
        emulator.serve(sys.stdin.fileno() if button else None)


@contextmanager
def _linked(link: Path, port: str) -> Iterator[Path]:
    from solo.sources.serial.discovery import is_somebodys_terminal

    try:
        # A killed emulator's link points to nothing, or to whatever has been given its port since.
        if link.is_symlink() and (
            not link.exists() or link.samefile(port) or is_somebodys_terminal(str(link))
        ):
            link.unlink()
        link.symlink_to(port)
    except OSError as error:
        raise SourceError(f"Cannot make the link {link}: {error.strerror}.") from None
    try:
        yield link.absolute()
    finally:
        link.unlink(missing_ok=True)


command.add_command(test)
