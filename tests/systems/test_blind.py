"""A game that leaves out odds and worth, for a player who reads neither, is the same game."""

import importlib
from itertools import islice
from random import Random

import pytest

from solo.analysis.autoplay import autoplay
from solo.analysis.players import RandomPlayer
from solo.engine import game, heroes
from solo.model.events import Event
from solo.model.requests import Choose
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from tests.support.table import adventure


def seen(book, seed, *, blind):
    hero = book.hero_called(book.cover.heroes[0])
    world = heroes.new_world(book, heroes.ready_made(book, hero))
    player = RandomPlayer(book, SoftwareDice(seed))
    for item, _ in islice(autoplay(game.resume(book, world, blind=blind), player, world), 600):
        if isinstance(item, Choose):
            yield [(line.key, line.label) for line in item.lines]
        elif isinstance(item, Roll):
            yield item.dice, item.terms, item.against
        elif isinstance(item, Event):
            yield item.line()


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_hero_meets_the_same_fight_blind(system):
    arenas = importlib.import_module(f"tests.systems.{SYSTEMS[system].package}.arena")
    for seed in range(30):
        book = adventure(arenas.arena(Random(seed)))
        assert list(seen(book, seed, blind=True)) == list(seen(book, seed, blind=False)), seed
