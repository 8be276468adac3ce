"""The order of a fight: rounds of twelve phases, and how each action begins."""

from collections.abc import Sequence

from solo.model.events import Lesson, note
from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import Fight, Turn, World
from solo.rulebook import conditions, health
from solo.rulebook.combat import Actor, Combat
from solo.systems.twelve_phases import features, harm, lines, menu, more, phases, rolls, tactics
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet

_AILING_HARM = 2
_LESSON = Lesson("A round is twelve phases, and the quick act in more of them.")


class TwelvePhasesCombat(Combat[Sheet]):
    step = rolls.STEP
    two_steps = 0.4
    ailing_harm = _AILING_HARM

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
        return phases.schedule(world)

    def open_round(self, world: World[Sheet]) -> None:
        for who in world.present:
            phases.settle_lateness(who)

    def open_turn(self, actor: Actor[Sheet]) -> Play[None]:
        who, turn = actor.who, actor.turn
        state = who.in_fight
        state.defensive, state.expertise, state.feinted = False, 0, ""
        yield from features.end_rage_if_due(actor)
        # One who is stunned stays as they are, on the floor if need be.
        if who.hp == 0 or who.situation.has("stunned"):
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

    def all_actions(self, actor: Actor[Sheet]) -> list[Action]:
        return more.all_actions(self._content, actor)

    def guard(self, actor: Actor[Sheet]) -> Action:
        return lines.guard(actor, worth=0)

    def harm_a_round(self, world: World[Sheet], attacker: Sheet, target: Sheet) -> float:
        return tactics.harm_a_round(self._content, world, attacker, target)

    def share_of_round(self, actor: Actor[Sheet], cost: int) -> float:
        return cost / tactics.actions_a_round(actor.who)

    def ail(self, world: World[Sheet], who: Sheet) -> Play[None]:
        ailing = who.situation.lasting("ailing")
        if ailing and features.shrugs_off(who, ailing.label):
            return conditions.cure(who, "ailing")
        return health.wound(who, _AILING_HARM)

    def end(self, world: World[Sheet]) -> None:
        for who in world.everyone:
            who.leave_fight()
