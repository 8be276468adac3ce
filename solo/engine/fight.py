"""The one fight loop. It knows rounds, turns and who is out, and nothing of hit points."""

from collections.abc import Iterable
from typing import Any

from solo.engine.belongings import recruit
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import happening
from solo.model.options import Option, best
from solo.model.play import Play
from solo.model.requests import Choose
from solo.model.world import Fight, FightResult, Frame, Turn
from solo.rulebook.menus import MORE
from solo.script import nodes
from solo.script.compile.checks import holds
from solo.script.nodes import Node
from solo.text.english import listed

FLEE = Option("flee", "Flee")

_RESULTS = {
    "win": happening("The fight is won.", style="good"),
    "lose": happening("The fight is lost.", style="bad"),
    "flee": happening("You get away."),
}


def begin(stage: Stage, node: nodes.Fight) -> Play[Node]:
    world = stage.world
    if world.fight:
        raise Refusal("A fight cannot start inside another. Use @enter to bring more foes.")
    stage.push("fight", node.place)
    # The last fight's foes were kept until now so that `hp()` could still read them.
    world.others = {id: who for id, who in world.others.items() if id == who.kind}
    fight = world.fight = Fight(dict(node.terms))
    foes = _muster(stage, node.foes)
    _weigh_modifiers(stage, fight, node)
    yield happening("A fight with {}.", listed(foe.name for foe in foes), style="strong")
    standing = [who for who in world.present if not stage.rules.is_out(who)]
    yield from stage.rules.combat.begin(world, fight, standing)
    return nodes.Resume(node.where)


def enter(stage: Stage, node: nodes.Enter) -> Play[Node]:
    fight = _current(stage, "@enter")
    foes = _muster(stage, node.foes)
    yield happening("Into the fight: {}.", listed(foe.name for foe in foes), style="strong")
    yield from stage.rules.combat.begin(stage.world, fight, foes)
    return node.next


def stop(stage: Stage, node: nodes.Stop) -> Play[Node]:
    _current(stage, "@stop")
    yield from stage.unwind(lambda frame: frame.kind == "fight")
    battle = stage.inside(stage.world.frames[-1], nodes.Fight)
    return (yield from _finish(stage, battle, node.result))


def step(stage: Stage, _frame: Frame, node: nodes.Fight) -> Play[Node]:
    """Do the one next thing in the fight, and return the node that follows it."""
    world, combat, fight = stage.world, stage.rules.combat, _current(stage, "This")
    yield stage.checkpoint(node.place)
    result = fight.result or _decided(stage)
    for trigger in node.triggers if fight.acted or result else ():
        if trigger.key not in fight.fired and holds(trigger.condition, world):
            fight.fired.append(trigger.key)
            return trigger.body
    if result:
        return (yield from _finish(stage, node, result))
    _weigh_modifiers(stage, fight, node)
    if turn := fight.turn:
        if (who := _able(stage, turn)) and turn.actions > 0:
            fight.acted = True
            return (yield from _act(stage, node, turn, who))
        if who:
            yield from combat.close_turn(world, turn, who)
        fight.turn = None
    elif fight.queue:
        turn = fight.queue.pop(0)
        if who := _able(stage, turn):
            fight.turn = turn
            yield from combat.open_turn(world, turn, who)
    else:
        fight.round += 1
        fight.queue = combat.schedule(world, fight)
        if fight.round in node.rounds:
            return node.rounds[fight.round]
    return nodes.Resume(node.where)


def _act(stage: Stage, node: nodes.Fight, turn: Turn, who: Any) -> Play[Node]:
    world, combat = stage.world, stage.rules.combat
    actions = combat.actions(world, turn, who)
    if not who.is_hero:
        yield from best(actions).value()
        return nodes.Resume(node.where)
    options = [*actions, *stage.offered(node.choices), *(items := stage.usable())]
    options.sort(key=lambda option: option.key == MORE and callable(option.value))
    if node.flee_after is not None and _current(stage, "This").round > node.flee_after:
        options.append(FLEE)
    option = yield Choose("", options, "fight", items)
    stage.unprompted = 0
    if option is FLEE:
        return (yield from _finish(stage, node, "flee"))
    if callable(option.value):
        yield from option.value()
        return nodes.Resume(node.where)
    test = stage.adventure.choices[option.value].check if option.trial else None
    yield from combat.spend(world, turn, test.check(world) if test else None)
    return stage.follow(option)


def _current(stage: Stage, command: str) -> Fight:
    if stage.world.fight is None:
        raise Refusal(f"{command} works only inside a fight.", "misplaced-branch")
    return stage.world.fight


def _muster(stage: Stage, foes: Iterable[tuple[str, int]]) -> list[Any]:
    """Bring fresh foes into the world, numbering those who would share a name."""
    world, found = stage.world, []
    for kind, count in foes:
        before = sum(who.kind == kind and id != kind for id, who in world.others.items())
        for number in range(before + 1, before + count + 1):
            foe = recruit(stage, kind, f"{kind}, {number}")
            foe.side = "foes"
            if before or count > 1:
                foe.name = f"{foe.name} {number}"
            found.append(foe)
    return found


def _weigh_modifiers(stage: Stage, fight: Fight, node: nodes.Fight) -> None:
    fight.modifiers = tuple([term for term, when in node.modifiers if holds(when, stage.world)])


def _able(stage: Stage, turn: Turn) -> Any:
    """The fighter whose turn it is, unless they have left or are out."""
    who = stage.world.by_id(turn.who)
    return who if who and who.side != "away" and not stage.rules.is_out(who) else None


def _decided(stage: Stage) -> FightResult | None:
    world, is_out = stage.world, stage.rules.is_out
    if is_out(world.hero):
        return "lose"
    return (
        "win" if all(is_out(who) for who in world.others.values() if who.side == "foes") else None
    )


def _finish(stage: Stage, node: nodes.Fight, result: FightResult) -> Play[Node]:
    yield _RESULTS[result]
    yield from stage.pop(result)
    if result == "lose" and "lose" not in node.branches:
        return (yield from stage.defeat())
    stage.stand_up()
    return node.branches.get(result, node.next)
