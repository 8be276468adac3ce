"""Takes heroes through whole adventures, in the player's own folder and with no terminal."""

import json

from solo import catalogue, opening
from solo.analysis.players import CarefulPlayer
from solo.model.events import Ending
from solo.model.requests import Ask
from solo.saves.file import SaveFile
from solo.session import Session
from solo.sources.in_use import DiceInUse
from solo.sources.software import SoftwareDice
from solo.veterans import keeping
from tests.support.terminal import solo

TRAVELLERS = {
    "sure": ("sunday", 0),
    "3d6": ("fleet", 1),
    "2d10": ("mooncalf", 0),
    "d20": ("shortly", 2),
    "d100": ("kindness", 0),
}
"""For each system, a bundled adventure and the index of a hero: a caster, where there is one."""


def begin(name, hero=None, seed=1, **options):
    game = opening.new_game(str(name), hero, None, seed, **options)
    save = SaveFile.create(catalogue.new_path(game.header.title), game.header)
    # Only the test's own setting up goes without syncing.
    save._database._disk.execute("PRAGMA synchronous = OFF")
    session = Session(game.adventure, save, DiceInUse(seed))
    session.roll_on()
    return session


def play_out(session):
    player = CarefulPlayer(session.adventure, SoftwareDice(session.save.header.seed))
    while not isinstance(session.request, Ending):
        if session.offering:
            session.take(None)
        elif isinstance(session.request, Ask):
            session.reply(player.reply(session.request))
        else:
            session.choose(player.choose(session.request, session.world))
    return session


def come_through(system):
    """A game of the system's bundled adventure that has come to a win or a draw."""
    name, index = TRAVELLERS[system]
    hero = opening.new_game(name, None, None, 0).adventure.cover.heroes[index]
    for seed in range(1, 20):
        session = play_out(begin(name, hero, seed))
        if session.request.kind != "lose":
            return session
        session.save.close()
        session.save.path.unlink()
    raise AssertionError(f"{hero} never comes through {name}")


def kept(session):
    return keeping.keep(session.adventure, session.world, session.save, session.request).veteran


def heroes():
    """What `solo heroes` lists: the endings in each chronicle, by name."""
    listed = json.loads(solo("heroes", "--json").stdout)
    return {one["name"]: [line["ending"] for line in one["chronicle"]] for one in listed}


def said(*arguments, **options):
    """What a command prints, however it is wrapped."""
    result = solo(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return " ".join(result.stdout.split())
