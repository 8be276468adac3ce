"""One fighter's turn: how it opens, the action that is taken, and how it closes."""

from functools import partial

from msgspec.structs import replace

from solo.engine import foes, orders
from solo.engine.stage import Stage
from solo.model.events import headline, note
from solo.model.options import Action, More, Option
from solo.model.play import Play
from solo.model.requests import Choose
from solo.model.world import Character, Fight, Turn
from solo.rulebook import conditions, sides
from solo.rulebook.checks import Check
from solo.rulebook.combat import Actor
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.nodes import Node
from solo.script.options import ItemUse, ScriptChoice


class Flee(Option, frozen=True):
    """The way out of a fight that has a `@flee` branch."""


def actor_of(stage: Stage, fight: Fight, turn: Turn) -> Actor[Character] | None:
    """The fighter whose turn it is, unless they have left or are out."""
    who = stage.world.by_id(turn.who)
    if who is None or who.side == "away" or stage.rules.is_out(who):
        return None
    return Actor(stage.world, fight, turn, who)


def open_turn(stage: Stage, fight: Fight, turn: Turn) -> Play[None]:
    world, rules = stage.world, stage.rules
    conditions.reach(world, fight.round, turn)
    fight.turn = turn
    if (actor := actor_of(stage, fight, turn)) is None:
        return
    who, state = actor.who, actor.who.situation
    is_first_of_round = state.last_round != fight.round
    state.last_round, state.guarding = fight.round, False
    sides.settle_opponent(world, who, rules.is_out)
    yield from rules.combat.open_turn(actor)
    if is_first_of_round and (ailing := state.lasting("ailing")) and not rules.is_out(who):
        yield headline("{0} {0:are/is} still {1}.", who, ailing.label)
        yield from rules.combat.ail(world, who)
    if rules.is_out(who):
        return
    if stunned := state.lasting("stunned"):
        rules.combat.lose_turn(actor)
        if is_first_of_round:
            yield note("{0} {0:are/is} {1}, and {0:lose/loses} the turn.", who, stunned.label)
    elif not turn.actions:
        yield from conditions.lose_move(who)
    elif who.is_hero and not rules.combat.can_only_move(actor):
        yield from foes.warn(stage, fight)


def close_turn(stage: Stage, fight: Fight, turn: Turn) -> Play[None]:
    if actor := actor_of(stage, fight, turn):
        yield from stage.rules.combat.close_turn(actor)
    conditions.reach(stage.world, fight.round, turn, through=True)
    fight.turn = None


def act(stage: Stage, node: nodes.Fight, actor: Actor[Character]) -> Play[Node | None]:
    """Take one action, and give the lines of script that it leads to, if any."""
    who, combat = actor.who, stage.rules.combat
    if who.situation.warned and (move := (yield from foes.make_move(stage, actor))):
        return move
    may_flee = who.is_hero and node.allows_flight(stage.world, actor.fight.round)
    is_asked = who.is_hero and (may_flee or not combat.can_only_move(actor))
    if not is_asked or who.situation.has("stunned"):
        yield from actor.take(orders.obeying(stage, actor))
        return None
    if stage.blind:
        actor = replace(actor, blind=True)
    menu = _menu(stage, node, actor, may_flee=may_flee)
    option: object
    if stage.adventure.is_free:
        from solo.engine.free.prompt import choose_in_a_fight

        option = yield from choose_in_a_fight(stage, menu)
    else:
        option = yield menu
    stage.unprompted = 0
    if isinstance(option, Action):
        yield from actor.take(option)
        return None
    if isinstance(option, Flee):
        return nodes.Stop(node.where, "flee")
    if isinstance(option, Node):
        return option
    assert isinstance(option, (ScriptChoice, ItemUse))
    if is_free(stage.adventure, option):
        combat.take_free(actor)
    else:
        combat.spend(actor, opening_check(stage, option))
    return stage.follow(option)


def _menu(stage: Stage, node: nodes.Fight, actor: Actor[Character], *, may_flee: bool) -> Choose:
    options: list[Option] = []
    ways_to_more = []
    for action in stage.rules.combat.actions(actor):
        if type(action) is More:
            ways_to_more.append(action)
        else:
            options.append(action)
    items = []
    if not stage.rules.combat.can_only_move(actor):
        items = stage.usable()
        options += [*stage.offered(node.choices), *items]
    options += [*orders.menu_line(stage, actor), *ways_to_more]
    if may_flee:
        options.append(Flee("flee", "Flee"))
    return Choose("", options, "fight", items, partial(_unlisted, stage, actor)).closing()


def _unlisted(stage: Stage, actor: Actor[Character]) -> list[Action]:
    return [*stage.rules.combat.all_actions(actor), *orders.all_orders(stage)]


def is_free(adventure: Adventure, option: ScriptChoice | ItemUse) -> bool:
    return isinstance(option, ScriptChoice) and adventure.choices[option.place].free


def opening_check(stage: Stage, option: ScriptChoice | ItemUse) -> Check[Character] | None:
    if isinstance(option, ScriptChoice) and (node := stage.adventure.choices[option.place].check):
        return node.check(stage.world)
    return None


def cost_of(stage: Stage, actor: Actor[Character], option: Option) -> int:
    """What a line of the hero's menu takes of their turn."""
    if isinstance(option, Action):
        return option.cost
    if not isinstance(option, (ScriptChoice, ItemUse)) or is_free(stage.adventure, option):
        return 0
    return stage.rules.combat.cost_of(actor, opening_check(stage, option))
