"""Spells and powers that can be used only so many times between rests."""

from typing import TypeAlias

Spent: TypeAlias = dict[str, int]
"""How often each has been used since the last rest, by key."""


def left(spent: Spent, name: str, allowed: int) -> int:
    # An author may lower the allowance in the middle of somebody's game.
    return max(0, allowed - spent.get(name, 0))


def spend(spent: Spent, name: str) -> None:
    spent[name] = spent.get(name, 0) + 1
