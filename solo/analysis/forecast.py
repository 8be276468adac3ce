"""Estimates how a fight will end, by playing the rest of it many times."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice

from solo.analysis.autoplay import autoplay
from solo.analysis.players import CarefulPlayer
from solo.core.errors import ScriptError
from solo.core.events import Concluded, Ending
from solo.engine import game
from solo.saves.fitting import world_from
from solo.saves.records import State
from solo.script.adventure import Adventure
from solo.sources.software import SoftwareDice

_MOST_FIGHTS = 400
_BUDGET = 30_000
"""Requests and events in all, so that a huge fight is played fewer times and not for longer."""


def chance_of_winning(adventure: Adventure, state: State) -> tuple[Fraction, int]:
    """A careful player's share of wins from a checkpoint in a fight, and out of how many."""
    dice = SoftwareDice(0)
    budget, wins, fights = _BUDGET, 0, 0
    while budget > 0 and fights < _MOST_FIGHTS:
        won, spent = _fight_on(adventure, state, CarefulPlayer(adventure, dice))
        budget, wins, fights = budget - spent, wins + won, fights + 1
    return Fraction(wins, fights), fights


def _fight_on(adventure: Adventure, state: State, player: CarefulPlayer) -> tuple[bool, int]:
    world = world_from(state, adventure)
    place = next((frame.place for frame in world.frames if frame.kind == "fight"), None)
    steps = autoplay(game.resume(adventure, world), player, world)
    spent = 0
    with suppress(ScriptError):
        for spent, (item, _) in enumerate(islice(steps, _BUDGET), 1):
            if isinstance(item, Concluded) and item.place == place:
                return item.result == "win", spent
            if isinstance(item, Ending):
                return item.kind == "win", spent
    return False, spent
