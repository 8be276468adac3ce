"""The nodes that hand over to the rule system: checks, and commands such as `@hurt`."""

from solo.engine import challenge
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.model.play import Play
from solo.rulebook.system import Order
from solo.script import nodes
from solo.script.nodes import Node
from solo.script.operators import number

_PURPOSES = {"harms": "roll for harm", "heals": "roll for healing"}


@runs(nodes.Check)
def check(stage: Stage, node: nodes.Check) -> Play[Node]:
    world = stage.world
    outcome = yield from node.check(world).attempt(world)
    world.margin = outcome.margin
    if (frame := world.challenge) and not stage.rules.is_out(world.hero):
        yield from challenge.score(stage, frame, outcome.grade)
    return (yield from stage.unless_out(node.branches[outcome.grade]))


@runs(nodes.SystemCommand)
def command(stage: Stage, node: nodes.SystemCommand) -> Play[Node]:
    world, effect = stage.world, node.command.effect
    who = stage.adventure.vocabulary.named(world, node.who) if node.who else world.hero
    if who is None:
        return node.next
    helps = (effect == "heals") == (who.side == "party")
    subject, why = (f"@{effect}", _PURPOSES[effect]) if effect in _PURPOSES else (node.name, "")
    amount = number(
        (yield from stage.roll(node.amount, subject, "high" if helps else "low", why=why))
    )
    yield from node.command.run(world, Order(who, node.word, max(0, amount)))
    return (yield from stage.unless_out(node.next))
