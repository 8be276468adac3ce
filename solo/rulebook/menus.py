"""Putting options to the player: asking only when there is a choice, and keeping menus short."""

from collections.abc import Iterable, Sequence

from solo.model.options import AnyOption, Option, best, best_first
from solo.model.play import Play
from solo.model.requests import choose
from solo.model.world import Character


def shortened(options: Sequence[AnyOption], kept: Iterable[Option], lines: int) -> list[AnyOption]:
    """Those to be kept, then those worth most while there is room, in the order that they came."""
    keys = {option.key for option in kept}
    for option in best_first(options):
        if len(keys) < lines:
            keys.add(option.key)
    by_key = {option.key: option for option in options if option.key in keys}
    return list(by_key.values())


def as_target(who: Character) -> str:
    return "Yourself" if who.is_hero else who.name


def decide(who: Character, question: str, options: Sequence[AnyOption]) -> Play[AnyOption]:
    """Let the player choose for the hero. Anyone else, or a lone option, needs no prompt."""
    if who.is_hero and len(options) > 1:
        return (yield from choose(question, options))
    return best(options)
