"""What a script's choice or an item would do, read from its lines without running them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from solo.errors import Refusal
from solo.model.odds import Grade
from solo.model.options import Option
from solo.model.world import World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.expressions import Expression
from solo.script.nodes import Node
from solo.script.operators import number


class Prospect(Struct):
    """What comes of an option if its check, where it has one, succeeds."""

    chance: float
    heals: bool = False
    progress: bool = False
    harm: int = 0
    """How much health the foes can expect to lose. A fight won outright counts all of it."""


def prospect(adventure: Adventure, option: Option, world: World[Any]) -> Prospect:
    found = Prospect(option.trial.odds().chance if option.trial else 1, progress=bool(option.trial))
    rules = adventure.rules
    foes = [foe for foe in world.foes_of(world.hero) if not rules.is_out(foe)]
    # A line that fails is reported by the engine, if the option is taken.
    with suppress(Refusal):
        for step in _hoped_for(adventure, option, world):
            match step:
                case nodes.Set(name="progress"):
                    found.progress = True
                case nodes.Stop(result="win"):
                    found.harm = sum(rules.gauge(foe).now for foe in foes)
                case nodes.SystemCommand() if step.command.effect == "heals":
                    found.heals |= step.who in (None, world.hero.kind)
                case nodes.SystemCommand() if step.command.effect == "harms":
                    health = next((rules.gauge(foe).now for foe in foes if foe.kind == step.who), 0)
                    found.harm += min(health, _middling(step.amount, world))
    return found


def _hoped_for(adventure: Adventure, option: Option, world: World[Any]) -> Iterator[Node]:
    """The nodes that an option runs, as far as they can be foreseen."""
    choice = adventure.choices.get(option.value) if isinstance(option.value, str) else None
    node = choice.body if choice else getattr(option.value, "use", None)
    while node is not None:
        yield node
        match node:
            case nodes.If():
                open_arms = (body for condition, body in node.arms if condition.evaluate(world, ()))
                node = next(open_arms, node.otherwise)
            case nodes.Once() if node.place not in world.done:
                node = node.body
            case nodes.Check() if choice and node is choice.check:
                node = node.branches[Grade.SUCCESS]
            case nodes.Step() if not isinstance(node, nodes.Menu | nodes.Fight):
                node = node.next
            case _:
                node = None


def _middling(amount: Expression, world: World[Any]) -> int:
    totals = [dice.totals[len(dice.totals) // 2] for dice in amount.dice]
    return number(amount.evaluate(world, totals))
