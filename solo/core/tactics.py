"""Picking targets, for the systems whose fighters have hit points."""

from collections.abc import Iterable
from typing import TypeVar

from solo.core.health import Mortal
from solo.core.world import World

M = TypeVar("M", bound=Mortal)


def standing_foes(world: World[M], who: M) -> list[M]:
    return [foe for foe in world.foes_of(who) if foe.hp > 0]


def distinct(targets: Iterable[M]) -> list[M]:
    """The weakest of each kind, weakest first: those worth a line of their own in a short menu."""
    found: dict[str, M] = {}
    for target in sorted(targets, key=lambda one: one.hp):
        found.setdefault(target.kind, target)
    return list(found.values())
