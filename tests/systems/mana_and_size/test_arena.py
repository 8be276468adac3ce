import random

import pytest

from solo.analysis.players import CarefulPlayer, RandomPlayer
from solo.engine import game
from solo.engine.run import Run
from solo.model.events import Ending
from solo.model.rolls import Roll
from solo.sources.software import SoftwareDice
from tests.support.table import adventure
from tests.systems.mana_and_size.arena import arena, in_range


@pytest.mark.parametrize("kind", [RandomPlayer, CarefulPlayer])
def test_random_legal_heroes_finish_random_fights(kind):
    endings = set()
    for seed in range(60):
        book = adventure(arena(random.Random(seed)))
        assert not list(book.rules.broken_rules(book.cast["one"]))
        player, run = kind(book, SoftwareDice(seed)), Run(game.begin(book, "one"), None)
        run.send(None)
        while not isinstance(request := run.request, Ending):
            if isinstance(request, Roll):
                run.send(player.roll(request))
            else:
                assert len({option.key for option in request.options}) == len(request.options)
                run.send(player.choose(request, run.world))
            for who in run.world.present:
                in_range(who)
            assert not run.world.fight or run.world.fight.round < 300, seed
        endings.add(request.kind)
    assert endings == {"win", "lose"}
