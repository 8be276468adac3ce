"""The menus of adventures and of saved games."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from solo import catalogue, library, roster, settings
from solo.errors import SoloError
from solo.library import Listed
from solo.saves.file import SaveFile
from solo.saves.records import SaveError
from solo.script.files import FREE_PLAY
from solo.systems import SYSTEMS
from solo.text.english import counted
from solo.ui import blurbs
from solo.ui.terminal import Terminal

_FREE = ("Free play", "No script: write your own story, with an oracle, checks and fights.")
_OPEN = ("Open a saved game", "")
_DELETE = ("Delete a saved game", "")


def choose_game(terminal: Terminal, system: str | None, *, with_saves: bool) -> str | SaveFile:
    """What finds an adventure to start, or a saved game to go on with.

    With a system, only the adventures that its heroes can play are offered.
    """
    contents, found = library.contents(), settings.load().endings
    adventures = contents.open_to(system)
    rows = [menu_row(listed, found) for listed in adventures]
    for problem in contents.problems:
        terminal.screen.say(problem, "bad")
    while True:
        has_played = catalogue.has_games()
        more = [_OPEN, _DELETE] if has_played and with_saves else []
        advice = "" if has_played or found or system else blurbs.advice(adventures[0], "1")
        index = terminal.pick("Which adventure?", [*rows, *more, _FREE], advice)
        if index == len(rows) + len(more):
            return FREE_PLAY
        if index < len(rows):
            return adventures[index].address
        action = more[index - len(rows)]
        games = catalogue.saved_games(lambda problem: terminal.screen.say(problem, "bad"))
        listing = [(game.name, game.summary) for game in games]
        chosen = terminal.pick(f"{action[0]}: which?", [*listing, ("Go back", "")])
        if chosen == len(games):
            continue
        if action is _OPEN:
            return SaveFile(Path(games[chosen].path))
        _delete(terminal, games[chosen])


def _delete(terminal: Terminal, game: catalogue.Saved) -> None:
    if not terminal.agrees(f"Delete {game.name} for good?"):
        return
    try:
        roster.keep_hero_of(game.path)
    except SoloError as error:
        if not terminal.agrees(f"Its hero cannot be kept. {error} Delete it all the same?"):
            return
    try:
        catalogue.delete(game)
    except SaveError as error:
        terminal.screen.say(str(error), "bad")


def menu_row(listed: Listed, found: Mapping[str, list[str]]) -> tuple[str, str]:
    return listed.cover.title, blurbs.about(listed.cover, found)


def choose_system(terminal: Terminal, systems: Sequence[str]) -> str:
    if len(systems) == 1:
        return systems[0]
    kept, rows = roster.roster(), []
    for name in systems:
        veterans = len(kept.of(name))
        detail = f"; you have {counted(veterans, 'veteran')}" if veterans else ""
        rows.append((f"{SYSTEMS[name].title} ({name})", f"{SYSTEMS[name].dice}{detail}"))
    return systems[terminal.pick("Under which rules?", rows)]
