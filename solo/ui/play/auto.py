"""The `auto` command: fighting on by the system's tactics, until the player is wanted."""

from solo.analysis import fighting
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.options import Option, best
from solo.model.requests import Choose
from solo.session import Session

_MOST_ROUNDS = 20


class _Tactics:
    """They take the turn in hand whatever the danger, since the player has seen it."""

    def __init__(self, session: Session) -> None:
        world = session.world
        if world is None or world.fight is None:
            raise Refusal("auto fights for you, and this is not a fight.")
        self._stage = Stage(session.adventure, world)
        self._fight = world.fight
        self._first_round = world.fight.round
        self._first_turn = world.fight.turn
        self._reason = "There is a choice that only you can make."

    @property
    def stopped_for(self) -> str | None:
        """Why the player is wanted, unless the fighting is over."""
        fight = self._stage.world.fight
        if fight is None:
            return None
        return self._reason if fight is self._fight else "Another fight has begun."

    def choose(self, request: Choose) -> Option | None:
        if request.kind != "fight":
            is_weighed = any(option.worth is not None for option in request.options)
            return best(request.options) if is_weighed else None
        if self._fight.turn is not self._first_turn and (reason := self._reason_to_stop()):
            self._reason = reason
            return None
        return fighting.by_tactics(self._stage, request)

    def _reason_to_stop(self) -> str | None:
        world = self._stage.world
        health = self._stage.rules.gauge(world.hero)
        standing = [foe for foe in world.foes_of(world.hero) if not self._stage.rules.is_out(foe)]
        if any(foe.situation.warned for foe in standing):
            return "A foe is about to make a move."
        if health.now * 2 <= health.most:
            return "You are at half health or less."
        if self._fight.round >= self._first_round + _MOST_ROUNDS:
            return f"{_MOST_ROUNDS} rounds have settled nothing."
        return None


def fight_on(session: Session) -> str | None:
    """Fight on, and say why that stopped if the fighting is not over."""
    tactics = _Tactics(session)
    session.play_by(tactics.choose)
    return tactics.stopped_for
