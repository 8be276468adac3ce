"""What the hero tells allies to do, at no cost, and how they obey."""

from functools import partial

from solo.engine.stage import Stage
from solo.model.events import note
from solo.model.options import Action, More, Pick, best
from solo.model.play import Play
from solo.model.situation import Order
from solo.model.world import Character
from solo.rulebook.combat import Actor
from solo.rulebook.menus import decide

_WORDS: dict[Order, tuple[str, str, str]] = {
    "attack": ("{ally}: attack {foe}", "", "{0} goes for {1}."),
    "cover": (
        "{ally}: cover me",
        "guards, and takes the blows meant for you, though not a foe's moves",
        "{0} covers you.",
    ),
    "back": ("{ally}: stay back", "neither strikes nor is struck", "{0} stays back."),
    "covered": ("Cover {ally}", "fights on, and you take the blows", "You cover {0}."),
    "free": ("{ally}: fight as you like", "", "{0} fights freely."),
}
"""Each order's label, its effect, and what is said once it is given."""


class GivenOrder(Action, frozen=True, kw_only=True):
    """One order to one ally."""

    ally: str
    order: Order


def _allies(stage: Stage) -> list[Character]:
    return [who for who in stage.world.party[1:] if not stage.rules.is_out(who)]


def menu_line(stage: Stage, actor: Actor[Character]) -> list[Action]:
    """The way to the orders, if there is anybody to give them to."""
    allies = _allies(stage)
    if not allies:
        return []
    label = f"Tell {allies[0].name}..." if len(allies) == 1 else "Tell an ally..."
    ask = partial(_ask, stage, actor)
    return [More("orders", label, ask, detail="attack a foe, cover, or stay back", worth=-1)]


def all_orders(stage: Stage) -> list[GivenOrder]:
    return [order for ally in _allies(stage) for order in _orders_for(stage, ally)]


def _orders_for(stage: Stage, ally: Character) -> list[GivenOrder]:
    """Those that would change what an ally is doing."""
    world, state = stage.world, ally.situation
    foes = [foe for foe in world.foes_of(ally) if not stage.rules.is_out(foe)]
    found = [_order(ally, "attack", foe) for foe in foes if foe.id != state.opponent]
    others: list[Order] = ["cover", "back", "covered", "free"]
    return found + [_order(ally, order) for order in others if order != state.order]


def _order(ally: Character, order: Order, foe: Character | None = None) -> GivenOrder:
    label, effect, _ = _WORDS[order]
    target = foe.id if foe else ""
    return GivenOrder(
        f"order {ally.id}: {order} {target}".rstrip(),
        label.format(ally=ally.name, foe=foe.name if foe else ""),
        partial(_give, ally, order, foe),
        cost=0,
        detail=effect,
        target=target,
        ally=ally.id,
        order=order,
    )


def _give(ally: Character, order: Order, foe: Character | None) -> Play[None]:
    ally.situation.order = order
    ally.situation.opponent = foe.id if foe else ""
    yield note(_WORDS[order][2], ally, foe)


def _ask(stage: Stage, actor: Actor[Character]) -> Play[None]:
    allies = [Pick(ally.id, ally.name, ally) for ally in _allies(stage)]
    chosen = yield from decide(actor.who, "Tell whom?", allies)
    yield from actor.submenu(f"What is {chosen.label} to do?", _orders_for(stage, chosen.value))


def obeying(stage: Stage, actor: Actor[Character]) -> Action:
    """What anyone but the hero does with a turn. Whom they attack is settled in `sides.py`."""
    combat, order = stage.rules.combat, actor.who.situation.order
    if order == "cover":
        return combat.guard(actor)
    chosen = best(combat.actions(actor))
    if order == "back":
        target = stage.world.by_id(chosen.target)
        helps_a_friend = target is not None and target.side == "party"
        return chosen if helps_a_friend else combat.guard(actor)
    return chosen
