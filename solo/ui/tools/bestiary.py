"""The screen of `solo bestiary`."""

from collections.abc import Sequence
from itertools import groupby

from solo.analysis.bestiary import StockFoe
from solo.systems import SYSTEMS
from solo.ui.screen import Screen, wants_plain, words


def show(entries: Sequence[StockFoe], *, in_full: bool) -> None:
    screen = Screen(wants_plain())
    if in_full:
        _one(screen, entries[0])
        return
    for rank, foes in groupby(entries, key=lambda entry: entry.rank):
        screen.title(f"Rank {rank}")
        screen.facts((foe.name, foe.description) for foe in foes)
    screen.gap()
    screen.say("For what one does, and its numbers: solo bestiary NAME", "dim")


def _one(screen: Screen, foe: StockFoe) -> None:
    screen.title(f"{foe.name}, rank {foe.rank}")
    screen.say(foe.description)
    if foe.immune:
        screen.say(f"It cannot be: {foe.immune}.")
    screen.gap()
    for line in foe.habits:
        indent = " " * (len(line) - len(line.lstrip()))
        screen.put(words(line.strip()), f"  {indent}", f"      {indent}")
    for system, keys in foe.rules.items():
        screen.title(f"{SYSTEMS[system].title} ({system})")
        screen.facts(keys.items())
