"""Races, which differ only in Size, and what Size does to the stats."""

from solo.rulebook.definitions import Block
from solo.systems.mana_and_size.skills import Stat

RACES = {"human": 0, "pixie": -2, "giant": 2}
"""The Size of each."""

_SIZE_SIGNS = {Stat.STRENGTH: 1, Stat.AGILITY: -1}


def size_modifier(size: int, stat: Stat) -> int:
    """Size is added to Strength and subtracted from Agility."""
    return size * _SIZE_SIGNS.get(stat, 0)


def race_of(size: int) -> str | None:
    return next((race for race, usual in RACES.items() if usual == size), None)


def read_size(block: Block) -> int:
    race = block.word("race", RACES, "human")
    return block.number("size", RACES[race])
