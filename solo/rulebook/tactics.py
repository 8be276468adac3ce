"""Picking targets and taking turns, for the systems whose fighters have hit points."""

from collections.abc import Callable, Iterable

from solo.model.world import World
from solo.rulebook.health import M


def standing_foes(world: World[M], who: M) -> list[M]:
    return [foe for foe in world.foes_of(who) if foe.hp > 0]


def wounded_friends(world: World[M], who: M) -> list[M]:
    """Those on a character's side who are hurt but not out, that character included."""
    return [friend for friend in world.friends_of(who) if 0 < friend.hp < friend.max_hp]


def by_initiative(world: World[M], initiative: Callable[[M], int]) -> list[M]:
    """The highest first. Ties go to the hero, and then to allies."""
    return sorted(world.present, key=lambda who: (-initiative(who), who.side == "foes"))


def distinct(targets: Iterable[M]) -> list[M]:
    """The weakest of each kind, weakest first: those worth a line of their own in a short menu."""
    found: dict[str, M] = {}
    for target in sorted(targets, key=lambda one: one.hp):
        found.setdefault(target.kind, target)
    return list(found.values())
