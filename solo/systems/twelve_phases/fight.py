"""Fights: rounds of twelve phases, and how each action begins."""

from collections.abc import Callable, Mapping, Sequence

from solo.model.events import Lesson, note
from solo.model.options import Option
from solo.model.play import Play
from solo.model.world import Fight, Turn, World
from solo.rulebook import rules
from solo.systems.twelve_phases import phases, powers
from solo.systems.twelve_phases.kit import Kit
from solo.systems.twelve_phases.moves import Moves
from solo.systems.twelve_phases.sheet import Bout, Sheet

_LESSON = Lesson(
    "A round is twelve phases. Your speed says in how many you act, and initiative makes them "
    "earlier."
)


class Combat:
    terms: Mapping[str, Callable[[str], object]] = {}
    spend = staticmethod(rules.one_action)
    close_turn = staticmethod(rules.nothing)

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        if not fight.round:
            yield _LESSON
            return
        # Latecomers act in what is left of the round.
        passed = fight.turn.phase if fight.turn else 0
        ids = {who.id for who in arrivals}
        turns = [turn for turn in fight.queue if turn.who not in ids]
        turns += [turn for who in arrivals for turn in phases.turns_of(who) if turn.phase > passed]
        fight.queue = phases.in_order(world, turns)

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        return phases.in_order(world, [t for who in world.present for t in phases.turns_of(who)])

    def open_turn(self, world: World[Sheet], turn: Turn, who: Sheet) -> Play[None]:
        assert world.fight
        bout = who.bout
        yield from powers.calm_when_due(world.fight, who)
        bout.moved, bout.off_balance = bout.off_balance, False
        if bout.dazed:
            bout.dazed, turn.actions = False, 0
            yield note("{0} {0:reel/reels}, and {0:lose/loses} the action.", who)
            return
        bout.acted = True
        if bout.prone:
            bout.prone, bout.moved = False, True
            yield note("{0} {0:get/gets} up.", who)
        if phases.now(world.fight) <= bout.recovering_until:
            turn.actions = 0
            if who.is_hero:
                yield note("You spend phase {} recovering.", turn.phase)
        else:
            bout.recovering_until = 0

    def actions(self, world: World[Sheet], turn: Turn, who: Sheet) -> list[Option]:
        return Moves(self._kit, world, turn, who).menu()

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.bout = Bout()
            who.settle_hp()
