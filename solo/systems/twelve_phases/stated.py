"""The values that a block may state outright, in place of those that the rules work out."""

from typing import Literal

from msgspec import Struct

from solo import limits
from solo.rulebook.definitions import Block
from solo.systems.twelve_phases.skills import SaveName

Statistic = Literal[
    "speed",
    "initiative",
    "ac",
    "attack",
    "base attack",
    "threat",
    "legs",
    "damage reduction",
    SaveName,
]

HIGHEST_LEVEL = 40
"""The highest level that a block may state, which is past what `@level` reaches."""
_HIGHEST_SPEED = 60

OPEN_TO_HEROES: tuple[Statistic, ...] = ("speed", "initiative")


class _Key(Struct, frozen=True):
    name: Statistic
    other_spellings: tuple[str, ...] = ()
    low: int = -limits.NUMBER
    high: int = limits.NUMBER


_KEYS = (
    _Key("speed", low=0, high=_HIGHEST_SPEED),
    _Key("initiative"),
    _Key("ac", ("armour class", "armor class")),
    _Key("attack", ("attack bonus",)),
    _Key("base attack", ("bab",), low=0, high=HIGHEST_LEVEL),
    _Key("threat", low=2, high=20),
    _Key("legs", low=0),
    _Key("damage reduction", low=0),
    _Key("fortitude", ("fort",)),
    _Key("reflex", ("ref",)),
    _Key("will"),
)


def read_stated(block: Block) -> dict[str, int]:
    stated: dict[str, int] = {}
    for key in _KEYS:
        spelling = block.spelling(key.name, *key.other_spellings)
        if spelling in block:
            stated[key.name] = block.number(spelling, key.low, low=key.low, high=key.high)
    block.doubt_feet("speed", stated.get("speed", 0), "the actions in a round")
    return stated
