"""Putting options to the player: asking only when there is a choice, and keeping menus short."""

from collections.abc import Iterable, Sequence

from solo.model.options import Option, best, best_first
from solo.model.play import Play
from solo.model.requests import Choose
from solo.model.world import Character

MORE = "more"
"""The key of a fight's action that leads to all the rest. Its line follows the script's choices."""

_BACK = Option("back", "Back", worth=-1)


def shortened(options: Sequence[Option], kept: Iterable[Option], lines: int) -> list[Option]:
    """Those to be kept, then those worth most while there is room, in the order that they came."""
    keys = {option.key for option in kept}
    for option in best_first(options):
        if len(keys) < lines:
            keys.add(option.key)
    return list({option.key: option for option in options if option.key in keys}.values())


def as_target(who: Character) -> str:
    return "Yourself" if who.is_hero else who.name


def decide(who: Character, question: str, options: Sequence[Option]) -> Play[Option]:
    """Let the player choose for the hero. Anyone else, or a lone option, needs no prompt."""
    if who.is_hero and len(options) > 1:
        chosen: Option = yield Choose(question, options)
        return chosen
    return best(options)


def submenu(question: str, actions: Sequence[Option]) -> Play[None]:
    """Play the action that the player chooses. They may go back instead, which spends nothing."""
    chosen = yield Choose(question, [*actions, _BACK])
    if chosen.value:
        yield from chosen.value()
