"""What a script's choice or an item is worth to a careful player."""

from contextlib import suppress

from msgspec import Struct

from solo.errors import Refusal
from solo.model.options import Option
from solo.model.world import Character, World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.expression import Expression
from solo.script.foresight import course
from solo.script.operators import number
from solo.script.options import ItemUse, ScriptChoice


class Prospect(Struct):
    """What comes of an option if its check, where it has one, succeeds."""

    chance: float
    heals: bool = False
    progress: bool = False
    harm: int = 0
    """How much health the foes can expect to lose. A fight won outright counts all of it."""


def prospect(adventure: Adventure, option: Option, world: World[Character]) -> Prospect:
    found = Prospect(option.trial.odds().chance if option.trial else 1, progress=bool(option.trial))
    if not isinstance(option, ScriptChoice | ItemUse):
        return found
    rules = adventure.rules
    foes = [foe for foe in world.foes_of(world.hero) if not rules.is_out(foe)]
    # A line that fails is reported by the engine, if the option is taken.
    with suppress(Refusal):
        for step in course(adventure.body_of(option), world):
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


def _middling(amount: Expression, world: World[Character]) -> int:
    totals = [dice.totals[len(dice.totals) // 2] for dice in amount.dice]
    return number(amount.evaluate(world, totals))
