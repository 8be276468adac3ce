"""Shares a playtest's runs among processes, in such a way that their number changes nothing."""

import signal
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from typing import TypeAlias

from solo.analysis import runs
from solo.analysis.runs import Plan, Tally
from solo.errors import Refusal
from solo.script import loader
from solo.script.adventure import Adventure
from solo.systems import SYSTEMS

ENDLESS = ("stall", "endless-loop")
_MOST_ENDLESS = 50
"""Runs that never end are slow to prove, so a playtest stops once it has had this many."""
_BATCH = 50

Part: TypeAlias = tuple[Adventure, Plan]
"""An adventure under one system, and how that is to be played."""

_parts: list[Part]
"""In a worker process, what it plays."""


def planned(
    adventures: Sequence[Adventure], seed: int, player: str, hero: str | None
) -> list[Part]:
    """A part for each system, or for each that has the named hero."""
    if hero:
        having = [one for one in adventures if _has_hero(one, hero)]
        adventures = having or adventures
    parts = []
    for adventure in adventures:
        heroes = tuple(map(adventure.hero_called, [hero] if hero else adventure.cover.heroes))
        plan = Plan(seed, player, heroes or (None,), adventure.system, len(adventures))
        parts.append((adventure, plan))
    return parts


def _has_hero(adventure: Adventure, name: str) -> bool:
    try:
        adventure.hero_called(name)
    except Refusal:
        return False
    return True


def part_of(parts: Sequence[Part], run: int) -> Part:
    return parts[(run - 1) % len(parts)]


def playtest(
    parts: Sequence[Part],
    scripts: Mapping[str, str],
    count: int,
    jobs: int,
    advance: Callable[[int], None] = lambda _: None,
) -> Tally:
    """Play `count` runs, telling `advance` how many more are done."""
    batches = list(_batches(count, len(parts)))
    if (jobs := min(jobs, len(batches))) > 1:
        tallies = _in_parallel(scripts, [plan for _, plan in parts], batches, jobs)
    else:
        tallies = (runs.play(*part_of(parts, batch[0]), batch) for batch in batches)
    total, endless = Tally(), 0
    with closing(tallies):
        for tally in tallies:
            total.add(tally)
            advance(tally.runs.total())
            endless += sum(problem.code in ENDLESS for _, problem in tally.problems)
            if endless >= _MOST_ENDLESS:
                break
    return total


def _batches(count: int, systems: int) -> Iterator[range]:
    """Each is of one system's runs."""
    span = _BATCH * systems
    for start in range(1, count + 1, span):
        end = min(start + span, count + 1)
        for first in range(start, min(start + systems, end)):
            yield range(first, end, systems)


def _in_parallel(
    scripts: Mapping[str, str], plans: list[Plan], batches: list[range], jobs: int
) -> Generator[Tally, None, None]:
    # Spawned, since a fork is not safe beside the progress bar's thread. Leaving the pool ends
    # its workers at once, which an executor would not do.
    from multiprocessing import get_context

    with get_context("spawn").Pool(jobs, _prepare, (scripts, plans)) as pool:
        yield from pool.imap(_play, batches)


def _prepare(scripts: Mapping[str, str], plans: list[Plan]) -> None:
    """An adventure holds closures, so each worker compiles its own."""
    global _parts
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _parts = [(loader.playable(scripts, SYSTEMS, plan.system), plan) for plan in plans]


def _play(batch: range) -> Tally:
    return runs.play(*part_of(_parts, batch[0]), batch)
