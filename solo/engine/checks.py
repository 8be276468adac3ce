"""The nodes that hand over to the rule system: checks, and commands such as `@hurt`."""

from solo.engine import challenge
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.model.events import upshot
from solo.model.play import Play
from solo.model.rolls import Better, followed_by
from solo.model.world import Character
from solo.rulebook import conditions, remedies
from solo.rulebook.system import Arguments
from solo.script import foresight, nodes
from solo.script.compile import rolls
from solo.script.nodes import Node
from solo.script.operators import number

_PURPOSES = {"harms": "roll for harm", "heals": "roll for healing"}
_TO_NO_EFFECT = {"harms": "No harm is done.", "heals": "Nothing is healed."}


@runs(nodes.Check)
def check(stage: Stage, node: nodes.Check) -> Play[Node]:
    world = stage.world
    attempt = node.check(world).attempt(world)
    if frame := world.challenge:
        attempt = followed_by(attempt, challenge.sequel(stage, frame))
    outcome = yield from attempt
    world.margin = outcome.margin
    if world.hero.situation.conditions and not world.fight:
        conditions.pass_a_round(world.hero)
    if frame and not stage.rules.is_out(world.hero):
        yield from challenge.score(stage, frame, outcome.grade)
    return (yield from stage.unless_out(node.branches[outcome.grade]))


@runs(nodes.SystemCommand)
def command(stage: Stage, node: nodes.SystemCommand) -> Play[Node]:
    named = yield from _subjects(stage, node)
    if not named:
        return node.next
    amount = yield from _amount(stage, node, named)
    if amount <= 0 and node.amount.dice and node.command.effect in _TO_NO_EFFECT:
        yield upshot(_TO_NO_EFFECT[node.command.effect])
        return node.next
    for who in named:
        yield from node.command.run(stage.world, Arguments(who, node.word, max(0, amount)))
    return (yield from stage.unless_out(node.next))


def _subjects(stage: Stage, node: nodes.SystemCommand) -> Play[list[Character]]:
    """Those whom a command is for. In a fight, an item's healing can go to an ally."""
    world = stage.world
    heals_by_item = node.name == "heal" and world.fight and world.frames[-1].kind == "use"
    if heals_by_item and node.who is None and (hurt := foresight.patients(stage.adventure, world)):
        return [(yield from remedies.patient(world.hero, hurt, stage.rules.health))]
    return stage.named(node.who)


def _amount(stage: Stage, node: nodes.SystemCommand, named: list[Character]) -> Play[int]:
    effect, enough = node.command.effect, node.command.enough
    totals = rolls.totals(node.amount) if node.amount.dice else None
    if enough and totals and totals[0] >= max(map(enough, named)):
        return totals[0]
    helps = (effect == "heals") == (named[0].side == "party")
    subject, why = (f"@{effect}", _PURPOSES[effect]) if effect in _PURPOSES else (node.name, "")
    better: Better = "high" if helps else "low"
    return number((yield from stage.roll(node.amount, subject, better, why=why)))
