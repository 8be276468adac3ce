"""Estimates how a fight will end, by playing the rest of it many times."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from solo.analysis.autoplay import autoplay
from solo.analysis.players import CarefulPlayer
from solo.engine.run import Run
from solo.errors import ScriptError
from solo.model.events import Concluded, Ending
from solo.script.adventure import Adventure
from solo.sources.software import SoftwareDice

_MOST_FIGHTS = 400
_BUDGET = 30_000
"""Requests and events in all, so that a huge fight is played fewer times and not for longer."""
_COST_OF_A_COPY = 20


def outcomes(adventure: Adventure, copy_of_game: Callable[[], Run]) -> Counter[str]:
    """How often a careful player would win the fight in hand, lose it, or see it left by a jump."""
    dice, budget = SoftwareDice(0), _BUDGET
    results: Counter[str] = Counter()
    while budget > 0 and results.total() < _MOST_FIGHTS:
        result, spent = _fight_on(copy_of_game(), CarefulPlayer(adventure, dice))
        results[result] += 1
        budget -= spent + _COST_OF_A_COPY
    return results


def _fight_on(run: Run, player: CarefulPlayer) -> tuple[str, int]:
    assert run.world
    place = next(frame.place for frame in run.world.frames if frame.kind == "fight")
    steps = autoplay(run.remainder(), player, run.world)
    spent = 0
    with suppress(ScriptError):
        for spent, (item, _) in enumerate(islice(steps, _BUDGET), 1):
            if isinstance(item, Concluded) and item.place == place:
                return item.result, spent
            if isinstance(item, Ending):
                return item.kind, spent
    return "unfinished", spent
