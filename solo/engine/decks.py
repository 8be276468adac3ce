"""Drawing a card."""

from solo.dice.notation import Dice
from solo.engine.runners import runs
from solo.engine.stage import Stage
from solo.model.events import Drew
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import Character, World
from solo.script import nodes
from solo.script.expression import holds
from solo.script.nodes import Node
from solo.text.english import listed


@runs(nodes.Draw)
def draw(stage: Stage, node: nodes.Draw) -> Play[Node]:
    world = stage.world
    equals = _next_up(node, world)
    if not equals:
        yield Drew(node.place, None)
        return node.otherwise
    face = 1
    if len(equals) > 1:
        why = f"draw from {listed(node.decks)}"
        roll = Roll(Dice(1, len(equals)), why, who="the world", better="unknown", key="@draw")
        face = yield from roll.throw()
    card = equals[face - 1]
    yield Drew(node.place, card)
    stage.push("call", node.place)
    if world.scene == card:
        # The same card twice running shows its heading twice.
        world.scene = ""
    return stage.adventure.scenes[card]


def _next_up(node: nodes.Draw, world: World[Character]) -> list[str]:
    """The scenes that have an equal claim to be drawn."""
    seen = world.visits
    cards = [card for card in node.cards if not (card.once and card.scene in seen)]
    cards = [card for card in cards if holds(card.condition, world)]
    cards = [card for card in cards if card.first] or cards
    least = min([seen.get(card.scene, 0) for card in cards], default=0)
    return list(dict.fromkeys([card.scene for card in cards if seen.get(card.scene, 0) == least]))
