"""Random legal heroes of every system, through random fights."""

import importlib
from random import Random

import pytest

from solo.analysis.players import CarefulPlayer, RandomPlayer
from solo.model.events import Ending
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from tests.support.table import Table, adventure

MOST_ANSWERS = 5_000
MOST_ROUNDS = 300


@pytest.mark.parametrize("player_type", [RandomPlayer, CarefulPlayer])
@pytest.mark.parametrize("system", SYSTEMS)
def test_fights_end_with_every_value_in_range_and_the_same_through_a_save(system, player_type):
    arenas = importlib.import_module(f"tests.systems.{SYSTEMS[system].package}.arena")
    endings = set()
    for seed in range(60):
        book = adventure(arenas.arena(Random(seed)))
        straight, reloaded = (
            played(Table(book, reloading=reloading), player_type, seed, arenas.in_range)
            for reloading in (False, True)
        )
        assert straight.text == reloaded.text, f"seed {seed}"
        endings.add(straight.request.kind)
    assert endings == {"win", "lose"}


def played(table, player_type, seed, in_range):
    book = table.adventure
    assert not list(book.rules.broken_rules(book.cast[table.hero.kind]))
    player = player_type(book, SoftwareDice(seed))
    for _ in range(MOST_ANSWERS):
        for who in (table.hero, *table.world.others.values()):
            in_range(who)
        assert not table.world.fight or table.world.fight.round < MOST_ROUNDS, f"seed {seed}"
        if isinstance(request := table.request, Ending):
            return table
        if isinstance(request, Roll):
            table.send(player.roll(request))
        else:
            assert len({option.key for option in request.options}) == len(request.options)
            table.send(player.choose(request, table.world))
    raise AssertionError(f"seed {seed} stalls:\n{table.text[-2000:]}")
