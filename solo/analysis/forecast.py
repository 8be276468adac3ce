"""Estimates how a fight will end, by playing the rest of it many times."""

from fractions import Fraction
from typing import Any

from solo.analysis.players import CarefulPlayer
from solo.core.errors import ScriptError
from solo.core.events import Concluded
from solo.core.requests import Ask, Choose, Roll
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
    player = CarefulPlayer(adventure, SoftwareDice(0))
    budget, wins, fights = _BUDGET, 0, 0
    while budget > 0 and fights < _MOST_FIGHTS:
        won, spent = _fight_on(adventure, state, player)
        budget, wins, fights = budget - spent, wins + won, fights + 1
    return Fraction(wins, fights), fights


def _fight_on(adventure: Adventure, state: State, player: CarefulPlayer) -> tuple[bool, int]:
    world = world_from(state, adventure)
    place = next((frame.place for frame in world.frames if frame.kind == "fight"), None)
    play = game.resume(adventure, world)
    answer: Any = None
    spent = 0
    try:
        while spent < _BUDGET:
            spent += 1
            item, answer = play.send(answer), None
            if isinstance(item, Roll):
                answer = player.roll(item)
            elif isinstance(item, Choose):
                answer = player.choose(item, world)
            elif isinstance(item, Ask):
                answer = ""
            elif isinstance(item, Concluded) and item.place == place:
                return item.result == "win", spent
    except (StopIteration, ScriptError):
        pass
    return False, spent
