"""The hero's healing spells outside a fight, where they are used as an item is.

A system offers only those that cost something limited, or no wound would outlast the next menu.
"""

from collections.abc import Callable, Sequence

from solo.model.options import Action, Pick
from solo.model.play import Play
from solo.model.world import C
from solo.rulebook.display import Gauge
from solo.rulebook.menus import as_target, decide
from solo.text.names import key


def remedy(spell: str, cast: Callable[[], Play[object]]) -> Action:
    return Action(f"cast {key(spell)}", f"Use {spell}", cast)


def patient(healer: C, hurt: Sequence[C], gauge: Callable[[C], Gauge]) -> Play[C]:
    """Whichever of the hurt the healer picks. Tactics pick the one who is nearest to out."""
    options = []
    for who in hurt:
        health = gauge(who)
        # The fight is lost with the hero, and only set back with an ally.
        need = (1 - health.now / health.most) * (2 if who.is_hero else 1)
        detail = f"{health.now}/{health.most}"
        options.append(Pick(who.id, as_target(who), who, detail=detail, worth=need))
    chosen = yield from decide(healer, "On whom?", options)
    return chosen.value
