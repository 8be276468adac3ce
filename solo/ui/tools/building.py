"""`solo heroes new`: a system's builder, outside any adventure.

It is a game like any other, in a scratch save, so that real dice and `undo` work as they always do.
"""

import sys
import tempfile
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from solo import settings
from solo.errors import Refusal
from solo.model.requests import Choose
from solo.saves.file import SaveFile
from solo.saves.records import Header, SaveError
from solo.saves.veteran import Veteran
from solo.script import loader, stock
from solo.session import Session
from solo.sources.choice import WORDS
from solo.sources.in_use import DiceInUse
from solo.sources.software import fresh_seed
from solo.sources.source import SourceError
from solo.systems import SYSTEMS
from solo.text.english import listed
from solo.ui.play import answering, commands, dice_setup, lobby
from solo.ui.play.digest import digest
from solo.ui.play.prompt import Prompt
from solo.ui.terminal import Leave, Terminal
from solo.ui.tools import heroes
from solo.veterans import packing, store

_COMMANDS = ("undo", "fix", "rules", "dice", "quit")
_HELP = f"While you build a hero, you can also type {listed(_COMMANDS, 'or')}."


def build(system: str | None, dice_given: Mapping[str, Any], seed: int | None, plain: bool) -> None:
    terminal = Terminal(plain)
    dice = DiceInUse(fresh_seed() if seed is None else seed)
    with (
        closing(dice),
        suppress(Leave, KeyboardInterrupt),
        tempfile.TemporaryDirectory() as scratch,
    ):
        system = system or lobby.choose_system(terminal, list(SYSTEMS))
        last = settings.load().dice
        # Most builders roll nothing, so it is not worth asking which dice to use.
        if "dice" in dice_given or (seed is None and last and last.dice in WORDS):
            dice_setup.set_up(terminal, dice, dice_given, software=False)
        adventure = loader.playable(stock.BLANK, SYSTEMS, system)
        header = Header("", "", system, dice.software.seed, game=fresh_seed())
        with closing(SaveFile.create(Path(scratch, "hero"), header)) as save:
            session = Session(adventure, save, dice)
            _ask_until_built(terminal, session)
            assert session.world
            veteran = packing.veteran_of(adventure, session.world, save.fingerprint(), None, None)
        _keep(terminal, veteran)
        return
    terminal.screen.say("No hero is kept.")


def _ask_until_built(terminal: Terminal, session: Session) -> None:
    screen, prompt = terminal.screen, Prompt(terminal, session, with_odds=False)
    screen.title(f"A new hero ({SYSTEMS[session.adventure.system].title} rules)")
    screen.say(_HELP, "dim")
    session.roll_on()
    options = session.request.options if isinstance(session.request, Choose) else ()
    if own := next((option for option in options if option.key == "build"), None):
        session.choose(own)
    while True:
        session.roll_on()
        if lines := [line for line in session.unseen_lines() if line.kind != "ending"]:
            screen.show(digest(lines, session))
            prompt.forget()
        if session.world:
            return
        try:
            if (text := prompt.read(wait_for_device=True)) is not None:
                _act(terminal, session, prompt, text)
        except (Refusal, SourceError) as error:
            screen.say(str(error))


def _act(terminal: Terminal, session: Session, prompt: Prompt, text: str) -> None:
    found = commands.recognise(session, text, answering.labels(session))
    if found is None:
        answering.answer(session, text)
        return
    command, argument = found
    if all(commands.table(session)[name] is not command for name in _COMMANDS):
        raise Refusal(_HELP)
    command.run(terminal, session, argument)
    prompt.forget()


def _keep(terminal: Terminal, veteran: Veteran) -> None:
    while True:
        try:
            kept = store.Store()
            kept.put(store.file_for(veteran.id), veteran)
            break
        except SaveError as error:
            if not (sys.stdin.isatty() and terminal.agrees(f"{error} Try again?")):
                raise
    named = next(one for one in kept.veterans() if one.veteran.id == veteran.id)
    terminal.screen.say(f"{named.name} is kept.", "good")
    heroes.say_how_to_play(terminal.screen, named)
