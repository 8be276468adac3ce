"""What a player who needs no person does with a turn of a fight."""

from collections.abc import Sequence

from solo.analysis.judge import Judge
from solo.engine import orders
from solo.engine.stage import Stage
from solo.model.options import Action, More, Option, best
from solo.model.requests import Choose
from solo.model.situation import Order
from solo.model.world import Character
from solo.script.options import ItemUse, ScriptChoice

_CLEAR_GAIN = 1.25
"""How much more urgent another foe must be before the hero turns on it."""
_IN_DANGER = 1 / 3
_SOUND = 1 / 2
"""Shares of health: one who is in danger is covered by one who is sound."""


def plain_attack(request: Choose) -> Option:
    """The best action that does nothing but harm. Without one, whatever the system thinks best."""
    actions = _actions(request)
    return best([action for action in actions if action.plain] or actions or request.options)


def by_tactics(stage: Stage, request: Choose) -> Option:
    """The best of the system's own actions. It spends no item, and none of the script's choices."""
    return careful_action(Judge(stage), request, ())


def careful_action(
    judge: Judge, request: Choose, tricks: Sequence[ScriptChoice | ItemUse]
) -> Option:
    """The system's best action, unless a ploy or one of these promises more."""
    actions = _actions(request)
    usual = best(actions or request.options)
    free = [trick for trick in tricks if not judge.cost_of(trick)]
    for trick in free:
        if judge.worth(trick) >= 0:
            return trick
    others: list[Option] = [action for action in actions if action.ploy and action is not usual]
    if isinstance(usual, Action) and usual.ploy and not usual.plain:
        others.append(plain_attack(request))
    others += [trick for trick in tricks if trick not in free]
    chosen = max([usual, *others], key=judge.worth) if others else usual
    if isinstance(chosen, Action) and chosen.plain and len(judge.foes) > 1:
        return _at_the_right_foe(judge, request, chosen)
    return chosen


def _actions(request: Choose) -> list[Action]:
    return [one for one in request.options if isinstance(one, Action) and type(one) is not More]


def _at_the_right_foe(judge: Judge, request: Choose, attack: Action) -> Action:
    target = next((foe for foe in judge.foes if foe.id == attack.target), None)
    urgent = max(judge.foes, key=judge.urgency)
    if target is None or judge.urgency(urgent) <= _CLEAR_GAIN * judge.urgency(target):
        return attack

    def like_it(options: Sequence[Option]) -> list[Action]:
        actions = [one for one in options if isinstance(one, Action) and one.plain]
        return [one for one in actions if (one.name, one.target) == (attack.name, urgent.id)]

    return best(like_it(request.options) or like_it(request.unlisted()) or [attack])


def next_order(judge: Judge) -> Action | None:
    """An order that an ally should be given, and has not been."""
    for ally in judge.allies:
        order, target = _wanted_of(judge, ally)
        if (order, target) != (ally.situation.order, ally.situation.opponent):
            for given in orders.all_orders(judge.stage):
                if (given.ally, given.order, given.target) == (ally.id, order, target):
                    return given
    return None


def _wanted_of(judge: Judge, ally: Character) -> tuple[Order, str]:
    ours, theirs = judge.health(judge.hero), judge.health(ally)
    if ours <= _IN_DANGER and theirs > _SOUND:
        return "cover", ""
    if theirs <= _IN_DANGER and ours > _SOUND:
        return "covered", ""
    state = ally.situation
    if len(judge.foes) == 1:
        return ("attack", state.opponent) if state.order == "attack" else ("free", "")
    # The foe that it is on keeps its place, so that an order never undoes the one before.
    urgent = max(
        judge.foes,
        key=lambda foe: judge.urgency(foe) * (_CLEAR_GAIN if foe.id == state.opponent else 1),
    )
    return "attack", urgent.id
