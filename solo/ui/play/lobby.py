"""The menus of adventures and of saved games."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from solo import catalogue, settings
from solo.saves.file import SaveFile
from solo.saves.records import SaveError
from solo.script import loader
from solo.script.adventure import Cover
from solo.systems import SYSTEMS
from solo.ui.screen import Screen, wants_plain
from solo.ui.terminal import Terminal


def choose_game(terminal: Terminal, *, with_saves: bool) -> str | SaveFile:
    """The name of a bundled adventure to start, or a saved game to go on with."""
    covers = loader.bundled_covers(SYSTEMS)
    found = settings.load().endings
    rows = [(c.title, _about(c, found)) for c in covers.values()]
    while True:
        games = catalogue.saved_games() if with_saves else []
        more = [("Open a saved game", ""), ("Delete a saved game", "")] if games else []
        index = terminal.pick("Which adventure?", rows + more)
        if index < len(rows):
            return list(covers)[index]
        listing = [(game.name, game.summary) for game in games]
        chosen = terminal.pick(f"{more[index - len(rows)][0]}: which?", [*listing, ("Go back", "")])
        if chosen == len(games):
            continue
        game = games[chosen]
        if index == len(rows):
            return SaveFile(Path(game.path))
        if terminal.agrees(f"Delete {game.name} for good?"):
            try:
                catalogue.delete(game)
            except SaveError as error:
                terminal.screen.say(str(error), "bad")


def choose_system(terminal: Terminal, systems: Sequence[str]) -> str:
    if len(systems) == 1:
        return systems[0]
    rows = [(f"{SYSTEMS[name].title} ({name})", SYSTEMS[name].dice) for name in systems]
    return systems[terminal.pick("Under which rules?", rows)]


def show_lists(covers: Mapping[str, Cover], games: Sequence[catalogue.Saved]) -> None:
    screen, found = Screen(wants_plain()), settings.load().endings
    screen.title("Adventures: solo play NAME")
    screen.facts((name, f"{c.title}. {_about(c, found)}") for name, c in covers.items())
    if games:
        screen.title("Saved games: solo play --save NAME")
        screen.facts((game.name, game.summary) for game in games)


def _about(cover: Cover, found: Mapping[str, list[str]]) -> str:
    system = SYSTEMS.get(cover.system)
    endings_found = cover.endings.intersection(found.get(cover.title, ()))
    facts = []
    if cover.author:
        facts.append(f"by {cover.author}")
    if cover.minutes:
        facts.append(f"{cover.minutes} minutes")
    facts.append(f"{system.title} rules, {system.dice}" if system else "any rules")
    if endings_found:
        facts.append(f"{len(endings_found)} of {len(cover.endings)} endings found")
    return f"{cover.summary}\n{'; '.join(facts)}"
