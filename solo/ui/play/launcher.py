"""From the command line to a game in progress: which save, which dice, which adventure."""

from contextlib import closing, suppress
from pathlib import Path

from msgspec import structs

from solo import catalogue, folders, opening, settings
from solo.errors import SoloError
from solo.opening import Candidate, Game
from solo.saves.file import SaveFile
from solo.script.files import FREE_PLAY
from solo.session import Session
from solo.sources.in_use import DiceInUse
from solo.ui.play import dice_setup, lobby
from solo.ui.play.greeting import greet
from solo.ui.play.interludes import GoOn
from solo.ui.play.loop import Loop
from solo.ui.play.options import PlayOptions
from solo.ui.terminal import Leave, Terminal


def launch(options: PlayOptions) -> None:
    path = catalogue.find(options.save) if options.save else None
    # All that can be found wrong without the player's answers is reported before any question.
    game, named = _game_to_resume(options, path), None
    if game is None and options.adventure is not None:
        named = opening.candidate(options.adventure)
        game = options.settled_game(named)
    elif game is None:
        options.chosen_veteran()
    terminal, dice = Terminal(options.plain), DiceInUse(0)
    with closing(dice), suppress(Leave, KeyboardInterrupt):
        if game is None and path and not named:
            hint = catalogue.nearest(path)
            terminal.screen.say(f"There is no game in {path} yet, so this is a new one.{hint}")
        elif game is None and options.carry_on and not (named or options.veteran):
            game = _last_game(terminal)
        dice_setup.set_up(terminal, dice, options.dice, software=options.seed is not None)
        game = game or _chosen_game(terminal, options, named, with_saves=path is None)
        while game:
            game = _play(terminal, dice, game, path, options)
            path, options = None, PlayOptions(with_odds=options.with_odds)
        catalogue.catch_up()


def _play(
    terminal: Terminal, dice: DiceInUse, game: Game, path: Path | None, options: PlayOptions
) -> Game | None:
    """Play until the player leaves, and return the game that they go on to, if any."""
    if game.save and game.header.kept:
        terminal.screen.say(f"{game.save.path} stays as you kept it. You play on in a copy.")
        game = opening.playing_copy(game, game.save)
    if options.debug and game.save is None:
        game = structs.replace(game, header=structs.replace(game.header, debug=True))
    if options.tables:
        game = opening.with_tables(game, options.tables)
    save = game.save or SaveFile.create(path or catalogue.new_path(game.header.title), game.header)
    dice.software.seed = save.header.seed
    with closing(save):
        session = Session(game.adventure, save, dice)
        session.debugging |= options.debug
        if greet(terminal, session, options):
            if game.header != save.header:
                save.replace_header(game.header)
            try:
                Loop(terminal, session, game.source, options.with_odds).run()
            except GoOn as going:
                if isinstance(going.to, Game):
                    return going.to
                return Game(session.adventure, going.to.header, game.source, going.to)
        if not (game.save or path or session.begun):
            # The player only looked at the heroes.
            save.discard()
    return None


def _game_to_resume(options: PlayOptions, path: Path | None) -> Game | None:
    if path:
        try:
            folders.check_file_name(path)
        except OSError as error:
            raise SoloError(f"{path} cannot hold a game: {error.strerror}.") from error
        if path.exists():
            return _saved_game(SaveFile(path), options.adventure)
    elif options.adventure == FREE_PLAY and options.carry_on and not options.veteran:
        return _last_free_game()
    return None


def _saved_game(save: SaveFile, adventure: str | None = None) -> Game:
    """A game that cannot go on is closed, since Windows deletes no file that is open."""
    try:
        return opening.saved_game(save, adventure)
    except SoloError:
        save.close()
        raise


def _last_game(terminal: Terminal) -> Game | None:
    """The game last played, if it is unfinished and can go on."""
    last = settings.load().last_game
    try:
        if last and Path(last).exists():
            save = SaveFile(Path(last))
            if not save.status.ending:
                return _saved_game(save)
            save.close()
    except SoloError as error:
        terminal.screen.say(f"Your last game cannot go on for now.\n{error}", "bad")
    return None


def _last_free_game() -> Game | None:
    """The newest game with no script that is unfinished, and is no kept copy."""
    for found in catalogue.every_game():
        if not found.facts.ending:
            save = SaveFile(Path(found.path))
            if save.header.adventure == FREE_PLAY and not save.header.kept:
                return _saved_game(save)
            save.close()
    return None


def _chosen_game(
    terminal: Terminal, options: PlayOptions, chosen: Candidate | None, *, with_saves: bool
) -> Game:
    """Ask for whichever of the adventure and the rules is still open."""
    if veteran := options.chosen_veteran():
        options, with_saves = structs.replace(options, system=veteran.system), False
    if chosen is None:
        picked = lobby.choose_game(terminal, options.system, with_saves=with_saves)
        if isinstance(picked, SaveFile):
            return _saved_game(picked)
        chosen = opening.candidate(picked)
    return options.new_game(chosen, lobby.choose_system(terminal, options.systems_for(chosen)))
