"""The one fight loop. It knows rounds, turns and who is out, and nothing of hit points."""

from solo.engine import foes, turns
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.errors import Refusal
from solo.model.events import NewRound, happening
from solo.model.play import Play
from solo.model.world import Fight, FightResult
from solo.rulebook import conditions
from solo.script import nodes
from solo.script.nodes import Node
from solo.text.english import listed

_RESULTS = {
    "win": happening("The fight is won.", style="good"),
    "lose": happening("The fight is lost.", style="bad"),
    "flee": happening("You get away."),
}


@runs(nodes.Fight)
def begin(stage: Stage, node: nodes.Fight) -> Play[Node]:
    world = stage.world
    if world.fight:
        raise Refusal("A fight cannot start inside another. Use @enter to bring more foes.")
    counts = yield from foes.counted(stage, node.foes)
    if not counts:
        return node.branches["win"]
    stage.push("fight", node.place)
    # The last fight's foes were kept until now so that `hp()` could still read them.
    world.others = {id: who for id, who in world.others.items() if who.is_companion}
    fight = world.fight = Fight({name: text(world) for name, text in node.fields.items()})
    arrivals = foes.muster(stage, fight, counts)
    fight.modifiers = node.terms(world)
    yield happening("A fight with {}.", listed(foe.name for foe in arrivals), style="strong")
    standing = [who for who in world.present if not stage.rules.is_out(who)]
    yield from stage.rules.combat.begin(world, fight, standing)
    return nodes.Resume(node.where)


@runs(nodes.Enter)
def enter(stage: Stage, node: nodes.Enter) -> Play[Node]:
    fight = _current(stage, "@enter")
    arrivals = foes.muster(stage, fight, (yield from foes.counted(stage, node.foes)))
    if not arrivals:
        return node.next
    yield happening("Into the fight: {}.", listed(foe.name for foe in arrivals), style="strong")
    yield from stage.rules.combat.begin(stage.world, fight, arrivals)
    return node.next


@runs(nodes.Stop)
def stop(stage: Stage, node: nodes.Stop) -> Play[Node]:
    _current(stage, "@stop")
    yield from stage.unwind(lambda frame: frame.kind == "fight")
    return (yield from _finish(stage, stage.battle, node.result))


def step(stage: Stage, node: nodes.Fight) -> Play[Node]:
    """Do the one next thing in the fight, and return the node that follows it."""
    fight = _current(stage, "This")
    fight.acting = None
    stage.rules.combat.take_up(stage.world)
    yield stage.checkpoint(node.place)
    result = fight.result or _decided(stage)
    if not result and (on_hit := foes.after_a_hit(stage, fight)):
        return on_hit
    if (fight.acted or result) and (trigger := _due(stage, fight, node)):
        fight.fired.append(trigger.key)
        return trigger.body
    if result:
        return (yield from _finish(stage, node, result))
    fight.modifiers = node.terms(stage.world) if node.modifiers else ()
    script = None
    if fight.each_round:
        script = _each_round(stage, fight, node)
    elif fight.turn:
        actor = turns.actor_of(stage, fight, fight.turn)
        if actor and actor.turn.actions > 0:
            fight.acted = True
            script = yield from turns.act(stage, node, actor)
        else:
            yield from turns.close_turn(stage, fight, fight.turn)
    elif fight.queue:
        yield from turns.open_turn(stage, fight, fight.queue.pop(0))
    else:
        yield from _begin_round(stage, fight, node)
        script = node.opening_of(stage.world, fight.round)
    return script or nodes.Resume(node.where)


def _begin_round(stage: Stage, fight: Fight, node: nodes.Fight) -> Play[None]:
    world = stage.world
    conditions.reach(world, fight.round)
    fight.round += 1
    fight.queue = stage.rules.combat.schedule(world, fight)
    stage.rules.combat.open_round(world)
    fight.each_round = [""] if node.each_round else []
    for foe, habits in foes.with_habits(stage):
        if habits.each_round:
            fight.each_round.append(foe.id)
    yield NewRound(fight.round)


def _each_round(stage: Stage, fight: Fight, node: nodes.Fight) -> Node | None:
    """The next `@each round` to run: the fight's own, and then each foe's."""
    if not (id := fight.each_round.pop(0)):
        return node.each_round
    foe = stage.world.by_id(id)
    habit = foes.habits_of(stage, foe).each_round
    return foes.run_habit(fight, foe, habit) if foe and habit else None


def _due(stage: Stage, fight: Fight, node: nodes.Fight) -> nodes.Trigger | None:
    for trigger in node.triggers:
        if trigger.key not in fight.fired and trigger.condition.evaluate(stage.world, ()):
            return trigger
    return None


def _current(stage: Stage, command: str) -> Fight:
    if stage.world.fight is None:
        raise Refusal(f"{command} works only inside a fight.", "misplaced-branch")
    return stage.world.fight


def _decided(stage: Stage) -> FightResult | None:
    world, is_out = stage.world, stage.rules.is_out
    if is_out(world.hero):
        return "lose"
    for who in world.others.values():
        if who.side == "foes" and not is_out(who):
            return None
    return "win"


def _finish(stage: Stage, node: nodes.Fight, result: FightResult) -> Play[Node]:
    yield _RESULTS[result]
    yield from stage.pop(result)
    if result == "lose" and "lose" not in node.branches:
        return (yield from stage.defeat())
    stage.stand_up()
    return node.branches.get(result, node.next)
