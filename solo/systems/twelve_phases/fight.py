"""The order of a fight: rounds of twelve phases, and how each action begins."""

from collections.abc import Sequence

from solo.model.events import Lesson, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import Fight, Turn, World
from solo.rulebook.combat import Actor, Combat
from solo.systems.twelve_phases import features, harm, menu, phases
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet

_LESSON = Lesson(
    "A round is twelve phases. Your speed says in how many you act, and initiative makes them "
    "earlier."
)


class TwelvePhasesCombat(Combat[Sheet]):
    def __init__(self, content: Content) -> None:
        self._content = content

    def begin(self, world: World[Sheet], fight: Fight, arrivals: Sequence[Sheet]) -> Play[None]:
        if fight.round == 0:
            yield _LESSON
            return
        # Latecomers act in what is left of the round.
        present_phase = fight.turn.phase if fight.turn else 0
        arriving = {who.id for who in arrivals}
        turns = [turn for turn in fight.queue if turn.who not in arriving]
        for who in arrivals:
            turns += [turn for turn in phases.turns_of(who) if turn.phase > present_phase]
        fight.queue = phases.in_order(world, turns)

    def schedule(self, world: World[Sheet], fight: Fight) -> list[Turn]:
        turns = [turn for who in world.present for turn in phases.turns_of(who)]
        return phases.in_order(world, turns)

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        who, turn = actor.who, actor.turn
        state = who.in_fight
        yield from features.end_rage_if_due(actor)
        if who.hp == 0:
            return
        if not harm.is_recovering(actor):
            state.recovering_until = 0
        state.moved = state.off_balance
        state.off_balance = False
        if state.dazed:
            state.dazed = False
            turn.actions = 0
            yield note("{0} {0:reel/reels}, and {0:lose/loses} the action.", who)
            return
        state.acted = True
        if state.prone:
            # Getting up is a move, which is all that one who is off balance or recovering has.
            if state.moved or state.recovering_until:
                turn.actions = 0
            state.prone = False
            state.moved = True
            yield note("{0} {0:get/gets} up.", who)

    def can_only_move(self, actor: Actor[Sheet]) -> bool:
        return harm.is_recovering(actor)

    def actions(self, actor: Actor[Sheet]) -> list[Action]:
        return menu.actions(self._content, actor)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.leave_fight()
