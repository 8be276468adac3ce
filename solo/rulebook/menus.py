"""Putting options to the player, who is asked only when there is a choice."""

from collections.abc import Sequence

from solo.model.options import AnyOption, best
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.world import Character


def as_target(who: Character) -> str:
    return "Yourself" if who.is_hero else who.name


def decide(who: Character, question: str, options: Sequence[AnyOption]) -> Play[AnyOption]:
    """Let the player choose for the hero. Anyone else, or a lone option, needs no prompt."""
    if who.is_hero and len(options) > 1:
        return (yield from choose(question, options))
    return best(options)
