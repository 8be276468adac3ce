"""The hero's healing spells outside a fight, where they are used as an item is.

A system offers only those that cost something limited, or no wound would outlast the next menu.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from solo.model.options import Option
from solo.model.play import Play
from solo.rulebook.health import Mortal
from solo.rulebook.menus import as_target, decide
from solo.text.names import key

M = TypeVar("M", bound=Mortal)


def remedy(spell: str, cast: Callable[[], Play[object]]) -> Option:
    return Option(f"cast {key(spell)}", f"Use {spell}", cast)


def patient(hero: M, hurt: Sequence[M]) -> Play[M]:
    """Whichever of the hurt the player picks."""
    options = [
        Option(who.id, as_target(who), who, f"{who.hp}/{who.max_hp}", worth=-who.hp) for who in hurt
    ]
    chosen: M = (yield from decide(hero, "Heal whom?", options)).value
    return chosen
