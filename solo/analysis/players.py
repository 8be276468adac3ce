"""Players that need no person: one who chooses at random, and one who minds the odds."""

from collections.abc import Iterator, Sequence
from typing import Any

from solo.core.requests import Choose, Offer, Option, Roll, best
from solo.core.world import World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.nodes import Node
from solo.sources.software import SoftwareDice

_HURT = 0.5
"""The share of its health at which a careful player heals."""


class RandomPlayer:
    def __init__(self, adventure: Adventure, dice: SoftwareDice) -> None:
        self.adventure = adventure
        self.dice = dice

    def roll(self, request: Roll) -> int | Offer:
        return self.dice.total(request.dice)

    def choose(self, request: Choose, world: World[Any]) -> Option:
        return self._any_of(request.options)

    def _any_of(self, options: Sequence[Option]) -> Option:
        return options[self.dice.face(len(options)) - 1]


class CarefulPlayer(RandomPlayer):
    """Takes the best odds in checks, challenges and fights, and heals when hurt."""

    def roll(self, request: Roll) -> int | Offer:
        return next((offer for offer in request.offers if offer.worthwhile), super().roll(request))

    def choose(self, request: Choose, world: World[Any]) -> Option:
        options = request.options
        health = self.adventure.rules.gauge(world.hero)
        if health.now <= health.most * _HURT and health.now < health.most:
            cures = [option for option in (*request.items, *options) if self._heals(option)]
            if cures:
                return cures[0]
        if any(option.worth is not None for option in options):
            return best(options)
        if request.kind == "challenge":
            return max(options, key=self._chance_of_progress)
        chosen = self._any_of(options)
        if chosen.trial is None:
            return chosen
        return max(options, key=lambda option: option.trial.odds().chance if option.trial else -1)

    def _chance_of_progress(self, option: Option) -> float:
        if option.trial:
            return option.trial.odds().chance
        steps = self._certain_steps(option)
        return any(isinstance(step, nodes.Set) and step.name == "progress" for step in steps)

    def _heals(self, option: Option) -> bool:
        steps = self._certain_steps(option)
        return any(
            isinstance(step, nodes.Do) and step.command.effect == "heals" and step.who is None
            for step in steps
        )

    def _certain_steps(self, option: Option) -> Iterator[Node]:
        """What a script's choice or an item does before anything can branch."""
        choice = self.adventure.choices.get(option.value) if isinstance(option.value, str) else None
        node = choice.body if choice else getattr(option.value, "use", None)
        while isinstance(node, nodes.Step) and not isinstance(node, nodes.Menu | nodes.Battle):
            yield node
            node = node.next
