"""Whatever befalls a character, their remembered numbers are those that their sheet now gives."""

from itertools import islice
from random import Random

import pytest

from solo.analysis.autoplay import autoplay
from solo.analysis.players import RandomPlayer
from solo.engine import game, heroes
from solo.model.requests import Choose
from solo.model.world import stow
from solo.sources.software import SoftwareDice
from solo.systems.twelve_phases.numbers import Numbers, numbers_of
from tests.support.table import adventure
from tests.systems.twelve_phases.arena import arena
from tests.systems.twelve_phases.party import FIGHTER, play

_NAMES = [name for name, value in vars(Numbers).items() if not (name[0] == "_" or callable(value))]
_SUBJECTS = ("str", "dex", "fortitude", "reflex", "will", "bluff", "climb")


def _arena_game(seed):
    book = adventure(arena(Random(seed)))
    world = heroes.new_world(book, heroes.ready_made(book, book.hero_called("Hero")))
    player = RandomPlayer(book, SoftwareDice(seed))
    exchanges = autoplay(game.resume(book, world, blind=True), player, world)
    return book.rules.content, world, (item for item, _ in islice(exchanges, 600))


def _all_of(numbers):
    return [getattr(numbers, name) for name in _NAMES], list(map(numbers.check_terms, _SUBJECTS))


@pytest.mark.parametrize("seed", range(30))
def test_no_number_depends_on_what_is_left_out_of_its_key(seed):
    content, world, items = _arena_game(seed)
    for item in items:
        if isinstance(item, Choose):
            for who in world.present:
                assert _all_of(numbers_of(content, who)) == _all_of(Numbers(content, who))


def test_numbers_follow_a_change_and_earlier_ones_stay_as_they_were():
    table = play(FIGHTER | {"dex": 10, "gear": "longsword"})
    content, hero = table.adventure.rules.content, table.hero
    before = numbers_of(content, hero)
    stow(hero.pack, "chainmail")
    assert (before.armour_class, numbers_of(content, hero).armour_class) == (10, 15)
