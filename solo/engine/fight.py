"""The one fight loop. It knows rounds, turns and who is out, and nothing of hit points."""

from collections.abc import Iterable

from solo.engine.belongings import recruit
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import happening
from solo.model.options import Action, More, Option, best
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.world import Character, Fight, FightResult, Turn
from solo.rulebook.checks import Check
from solo.rulebook.combat import Actor
from solo.script import nodes
from solo.script.expression import holds
from solo.script.nodes import Node
from solo.script.options import ItemUse, ScriptChoice
from solo.text.english import listed

_RESULTS = {
    "win": happening("The fight is won.", style="good"),
    "lose": happening("The fight is lost.", style="bad"),
    "flee": happening("You get away."),
}


class Flee(Option, frozen=True):
    """The way out of a fight that has a `@flee` branch."""


@runs(nodes.Fight)
def begin(stage: Stage, node: nodes.Fight) -> Play[Node]:
    world = stage.world
    if world.fight:
        raise Refusal("A fight cannot start inside another. Use @enter to bring more foes.")
    stage.push("fight", node.place)
    # The last fight's foes were kept until now so that `hp()` could still read them.
    world.others = {id: who for id, who in world.others.items() if who.is_companion}
    fight = world.fight = Fight(dict(node.fields))
    foes = _muster(stage, node.foes)
    _weigh_modifiers(stage, fight, node)
    yield happening("A fight with {}.", listed(foe.name for foe in foes), style="strong")
    standing = [who for who in world.present if not stage.rules.is_out(who)]
    yield from stage.rules.combat.begin(world, fight, standing)
    return nodes.Resume(node.where)


@runs(nodes.Enter)
def enter(stage: Stage, node: nodes.Enter) -> Play[Node]:
    fight = _current(stage, "@enter")
    foes = _muster(stage, node.foes)
    yield happening("Into the fight: {}.", listed(foe.name for foe in foes), style="strong")
    yield from stage.rules.combat.begin(stage.world, fight, foes)
    return node.next


@runs(nodes.Stop)
def stop(stage: Stage, node: nodes.Stop) -> Play[Node]:
    _current(stage, "@stop")
    yield from stage.unwind(lambda frame: frame.kind == "fight")
    battle = stage.inside(stage.world.frames[-1], nodes.Fight)
    return (yield from _finish(stage, battle, node.result))


def step(stage: Stage, node: nodes.Fight) -> Play[Node]:
    """Do the one next thing in the fight, and return the node that follows it."""
    fight = _current(stage, "This")
    stage.rules.combat.take_up(stage.world)
    yield stage.checkpoint(node.place)
    result = fight.result or _decided(stage)
    if (fight.acted or result) and (trigger := _due(stage, fight, node)):
        fight.fired.append(trigger.key)
        return trigger.body
    if result:
        return (yield from _finish(stage, node, result))
    _weigh_modifiers(stage, fight, node)
    combat = stage.rules.combat
    if fight.turn:
        actor = _actor(stage, fight, fight.turn)
        if actor and actor.turn.actions > 0:
            fight.acted = True
            return (yield from _act(stage, node, actor))
        if actor:
            yield from combat.close_turn(actor)
        fight.turn = None
    elif fight.queue:
        if actor := _actor(stage, fight, fight.queue.pop(0)):
            fight.turn = actor.turn
            yield from combat.open_turn(actor)
    else:
        fight.round += 1
        fight.queue = combat.schedule(stage.world, fight)
        if fight.round in node.rounds:
            return node.rounds[fight.round]
    return nodes.Resume(node.where)


def _due(stage: Stage, fight: Fight, node: nodes.Fight) -> nodes.Trigger | None:
    for trigger in node.triggers:
        if trigger.key not in fight.fired and holds(trigger.condition, stage.world):
            return trigger
    return None


def _act(stage: Stage, node: nodes.Fight, actor: Actor[Character]) -> Play[Node]:
    actions = stage.rules.combat.actions(actor)
    may_flee = node.flee_after is not None and actor.fight.round > node.flee_after
    only_moves = stage.rules.combat.can_only_move(actor)
    if not actor.who.is_hero or (only_moves and not may_flee):
        yield from actor.take(best(actions))
        return nodes.Resume(node.where)
    items = [] if only_moves else stage.usable()
    options: list[Action | ScriptChoice | ItemUse | Flee] = []
    options += [action for action in actions if not isinstance(action, More)]
    options += [] if only_moves else stage.offered(node.choices)
    options += items
    options += [action for action in actions if isinstance(action, More)]
    if may_flee:
        options.append(Flee("flee", "Flee"))
    option = yield from choose("", options, "fight", items)
    stage.unprompted = 0
    if isinstance(option, Flee):
        return (yield from _finish(stage, node, "flee"))
    if isinstance(option, Action):
        yield from actor.take(option)
        return nodes.Resume(node.where)
    stage.rules.combat.spend(actor, _opening_check(stage, option))
    return stage.follow(option)


def _opening_check(stage: Stage, option: ScriptChoice | ItemUse) -> Check[Character] | None:
    if isinstance(option, ScriptChoice) and (node := stage.adventure.choices[option.place].check):
        return node.check(stage.world)
    return None


def _current(stage: Stage, command: str) -> Fight:
    if stage.world.fight is None:
        raise Refusal(f"{command} works only inside a fight.", "misplaced-branch")
    return stage.world.fight


def _muster(stage: Stage, foes: Iterable[tuple[str, int]]) -> list[Character]:
    """Bring fresh foes into the world, numbering those who would share a name."""
    found = []
    for kind, count in foes:
        for _ in range(count):
            number = _unused_number(stage, kind)
            foe = recruit(stage, kind, f"{kind}, {number}")
            foe.side = "foes"
            if number > 1 or count > 1:
                foe.name = f"{foe.name} {number}"
            found.append(foe)
    return found


def _unused_number(stage: Stage, kind: str) -> int:
    """A foe who has joined the hero has given up a numbered id, but keeps the name."""
    others, name = stage.world.others, stage.adventure.cast[kind].name
    ally = others.get(kind)
    number = 1
    while f"{kind}, {number}" in others or (ally and ally.name == f"{name} {number}"):
        number += 1
    return number


def _weigh_modifiers(stage: Stage, fight: Fight, node: nodes.Fight) -> None:
    fight.modifiers = tuple([term for term, when in node.modifiers if holds(when, stage.world)])


def _actor(stage: Stage, fight: Fight, turn: Turn) -> Actor[Character] | None:
    """The fighter whose turn it is, unless they have left or are out."""
    who = stage.world.by_id(turn.who)
    if who is None or who.side == "away" or stage.rules.is_out(who):
        return None
    return Actor(stage.world, fight, turn, who)


def _decided(stage: Stage) -> FightResult | None:
    world, is_out = stage.world, stage.rules.is_out
    if is_out(world.hero):
        return "lose"
    if all(is_out(who) for who in world.others.values() if who.side == "foes"):
        return "win"
    return None


def _finish(stage: Stage, node: nodes.Fight, result: FightResult) -> Play[Node]:
    yield _RESULTS[result]
    yield from stage.pop(result)
    if result == "lose" and "lose" not in node.branches:
        return (yield from stage.defeat())
    stage.stand_up()
    return node.branches.get(result, node.next)
