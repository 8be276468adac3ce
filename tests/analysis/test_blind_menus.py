"""A player who looks at no odds is spared them, and must still meet the same game."""

import pytest

from solo.analysis.autoplay import autoplay
from solo.analysis.players import RandomPlayer
from solo.engine import game, heroes
from solo.model.events import Event
from solo.model.requests import Choose
from solo.script import files, loader
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS


def _played(adventure, hero, seed, *, blind):
    """Each menu's lines, and everything that is said."""
    world = heroes.new_world(adventure, heroes.ready_made(adventure, adventure.hero_called(hero)))
    player = RandomPlayer(adventure, SoftwareDice(seed))
    seen = []
    for item, _ in autoplay(game.resume(adventure, world, blind=blind), player, world):
        if isinstance(item, Choose):
            seen.append([(one.key, one.label) for one in (*item.lines, *item.items)])
        elif isinstance(item, Event):
            seen.append(item.line())
    return seen


@pytest.mark.parametrize("name", ["sunday", "shortly", "kindness", "mooncalf", "fleet"])
def test_a_blind_player_has_the_same_options_and_the_same_game(name):
    adventure = loader.load(files.locate(name), SYSTEMS)
    for seed, hero in enumerate(adventure.cover.heroes * 2):
        seeing = _played(adventure, hero, seed, blind=False)
        assert _played(adventure, hero, seed, blind=True) == seeing
