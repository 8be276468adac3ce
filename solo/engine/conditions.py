"""The nodes that lay and end conditions."""

from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.model.play import Play
from solo.model.situation import Lasting
from solo.rulebook import conditions
from solo.rulebook.combat import Actor
from solo.script import nodes
from solo.script.nodes import Node
from solo.script.operators import number


@runs(nodes.Make)
def make(stage: Stage, node: nodes.Make) -> Play[Node]:
    world, fight, combat = stage.world, stage.world.fight, stage.rules.combat
    named = [who for who in stage.named(node.who) if not stage.rules.is_out(who)]
    rounds = 1
    if any(node.condition not in who.immune for who in named):
        why = f"roll for rounds {node.label}"
        rounds = number((yield from stage.roll(node.rounds, "@make", "unknown", why=why)))
    if rounds < 1:
        return node.next
    for who in named:
        until = combat.until(world, who, node.condition, rounds)
        yield from conditions.make(who, Lasting(node.condition, node.label, until), rounds)
        if fight and fight.turn and fight.turn.who == who.id and who.situation.has("stunned"):
            combat.lose_turn(Actor(world, fight, fight.turn, who))
    return node.next


@runs(nodes.Cure)
def cure(stage: Stage, node: nodes.Cure) -> Play[Node]:
    for who in stage.named(node.who):
        yield from conditions.cure(who, node.condition)
    return node.next
