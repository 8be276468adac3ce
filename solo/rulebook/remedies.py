"""The hero's healing spells outside a fight, where they are used as an item is.

A system offers only those that cost something limited, or no wound would outlast the next menu.
"""

from collections.abc import Callable, Sequence

from solo.model.options import Action, Pick
from solo.model.play import Play
from solo.rulebook.health import M
from solo.rulebook.menus import as_target, decide
from solo.text.names import key


def remedy(spell: str, cast: Callable[[], Play[object]]) -> Action:
    return Action(f"cast {key(spell)}", f"Use {spell}", cast)


def patient(hero: M, hurt: Sequence[M]) -> Play[M]:
    """Whichever of the hurt the player picks."""
    options = [
        Pick(who.id, as_target(who), who, detail=f"{who.hp}/{who.max_hp}", worth=-who.hp)
        for who in hurt
    ]
    chosen = yield from decide(hero, "Heal whom?", options)
    return chosen.value
