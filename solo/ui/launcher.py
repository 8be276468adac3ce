"""From the command line to a game in progress: which save, which dice, which adventure."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from solo.core.errors import Refusal, SoloError
from solo.core.text import did_you_mean, key
from solo.saves import settings, shelf
from solo.saves.file import SaveFile
from solo.saves.records import Header, SaveError
from solo.script import files, loader
from solo.script.adventure import Adventure
from solo.session import Session
from solo.sources.choice import WORDS, DiceChoice
from solo.sources.cup import Cup
from solo.sources.software import fresh_seed
from solo.sources.source import SourceError
from solo.systems import SYSTEMS
from solo.ui import commands, dice_setup, lobby
from solo.ui.loop import Loop
from solo.ui.terminal import Leave, Terminal


class Wishes(Struct, kw_only=True):
    """What the command line asked for. None is whatever it left open."""

    adventure: str | None = None
    save: str | None = None
    hero: str | None = None
    start: str | None = None
    seed: int | None = None
    dice: dict[str, Any] = {}
    """The fields of a `DiceChoice` that were given."""
    with_odds: bool = True
    plain: bool = False
    carry_on: bool = False
    """Whether to go on with the last game, if it is unfinished."""


def launch(wishes: Wishes) -> None:
    # Whatever the command line got wrong is reported before the player is asked anything.
    path = shelf.find(wishes.save) if wishes.save else None
    save = SaveFile(path) if path and path.exists() else None
    game = _game(wishes, save) if save or wishes.adventure else None
    terminal = Terminal(wishes.plain)
    if wishes.carry_on:
        save, game = _last_game(terminal, wishes)
    cup = Cup(0)
    with closing(cup), suppress(Leave, KeyboardInterrupt):
        _set_up_dice(terminal, cup, wishes)
        if game is None:
            chosen = lobby.choose_game(terminal, with_saves=path is None)
            if isinstance(chosen, SaveFile):
                save = chosen
            else:
                wishes.adventure = chosen
            game = _game(wishes, save)
        adventure, header = game
        save = save or SaveFile.create(path or shelf.new_path(header.title), header)
        cup.software.seed = save.header.seed
        with closing(save):
            _play(terminal, Session(adventure, save, cup), header, wishes.with_odds)


def _play(terminal: Terminal, session: Session, header: Header, with_odds: bool) -> None:
    screen, save, cover = terminal.screen, session.save, session.adventure.cover
    screen.title(f"{cover.title} ({SYSTEMS[cover.system].title} rules)")
    screen.rule()
    if save.last:
        screen.say("Where you left off. For another game, quit and run: solo play", "dim")
        commands.recap(screen, session, 1)
    else:
        screen.say("Type help at any prompt. Every answer is saved at once.", "dim")
    if session.set_back and not terminal.agrees(
        "The adventure has changed, and your place in it is gone. "
        "Go on from the last place that still fits, shown above?"
    ):
        screen.say("The saved game is as it was.")
        return
    if header != save.header:
        save.move_adventure(header.adventure, header.title)
    with settings.changing() as remembered:
        remembered.last_game = str(save.path.resolve())
    Loop(terminal, session, with_odds).run()


def _last_game(
    terminal: Terminal, wishes: Wishes
) -> tuple[SaveFile, tuple[Adventure, Header]] | tuple[None, None]:
    """The game last played, if it is unfinished and can go on."""
    last = settings.load().last_game
    try:
        if last and Path(last).exists() and not (save := SaveFile(Path(last))).status.ending:
            return save, _game(wishes, save)
    except SoloError as error:
        terminal.screen.say(f"Your last game cannot go on for now.\n{error}", "bad")
    return None, None


def _game(wishes: Wishes, save: SaveFile | None) -> tuple[Adventure, Header]:
    """The adventure to play, and the header that its save should have."""
    path = files.locate(wishes.adventure) if wishes.adventure else _home_of(save)
    adventure = loader.load(path, SYSTEMS)
    title, system = adventure.cover.title, adventure.cover.system
    name = next((name for name, found in files.bundled_adventures().items() if found == path), None)
    name = name or str(path.resolve())
    if save is None:
        seed = fresh_seed() if wishes.seed is None else wishes.seed
        hero = adventure.hero_called(wishes.hero) if wishes.hero else None
        return adventure, Header(name, title, system, seed, hero, _scene(adventure, wishes.start))
    old = save.header
    if old.system != system or (key(old.title) != key(title) and old.adventure != name):
        raise SaveError(f'{save.path} is a game of "{old.title}", not of "{title}".')
    save.check_writable()
    return adventure, structs.replace(old, adventure=name, title=title)


def _home_of(save: SaveFile | None) -> Path:
    """A save's adventure: bundled, where it was, or beside a save that has been copied."""
    assert save
    name = save.header.adventure
    beside = save.path.parent / name.replace("\\", "/").rpartition("/")[2]
    for path in (files.bundled_adventures().get(name), Path(name), beside):
        if path and path.exists():
            return path
    raise SoloError(
        f'{save.path} is a game of "{save.header.title}", which is no longer at {name}. '
        f"Say where it is: solo play ADVENTURE --save {save.path}"
    )


def _scene(adventure: Adventure, name: str | None) -> str | None:
    if name and key(name) not in adventure.scenes:
        hint = did_you_mean(name, [scene.name for scene in adventure.scenes.values()])
        raise Refusal(f'{adventure.cover.title} has no scene called "{name}".{hint}')
    return key(name) if name else None


def _set_up_dice(terminal: Terminal, cup: Cup, wishes: Wishes) -> None:
    given = wishes.dice
    if "dice" in given or wishes.seed is not None:
        dice_setup.take_up(terminal, cup, DiceChoice(**given))
        return
    last = settings.load().dice
    # A port's name may belong to something else by now, so it is opened only if chosen again.
    choice = last if last and last.dice in WORDS else dice_setup.ask(terminal, last)
    while True:
        try:
            dice_setup.take_up(terminal, cup, structs.replace(choice, **given))
            return
        except SourceError as error:
            terminal.screen.say(str(error), "bad")
            choice = dice_setup.ask(terminal, last)
