"""Shares a playtest's runs among processes, in such a way that their number changes nothing."""

import signal
from collections.abc import Callable, Generator, Mapping
from contextlib import closing

from solo.analysis import runs
from solo.analysis.runs import Plan, Tally
from solo.script import loader
from solo.script.adventure import Adventure
from solo.systems import SYSTEMS

ENDLESS = ("stall", "endless-loop")
_MOST_ENDLESS = 50
"""Runs that never end are slow to prove, so a playtest stops once it has had this many."""
_BATCH = 50

_work: tuple[Adventure, Plan]
"""In a worker process, what it plays."""


def playtest(
    adventure: Adventure,
    scripts: Mapping[str, str],
    plan: Plan,
    count: int,
    jobs: int,
    advance: Callable[[int], None] = lambda _: None,
) -> Tally:
    """Play `count` runs, telling `advance` how many more are done."""
    batches = [range(at, min(at + _BATCH, count + 1)) for at in range(1, count + 1, _BATCH)]
    if (jobs := min(jobs, len(batches))) > 1:
        tallies = _in_parallel(scripts, plan, batches, jobs)
    else:
        tallies = (runs.play(adventure, plan, batch) for batch in batches)
    total, endless = Tally(), 0
    with closing(tallies):
        for tally in tallies:
            total.add(tally)
            advance(tally.runs.total())
            endless += sum(problem.code in ENDLESS for _, problem in tally.problems)
            if endless >= _MOST_ENDLESS:
                break
    return total


def _in_parallel(
    scripts: Mapping[str, str], plan: Plan, batches: list[range], jobs: int
) -> Generator[Tally, None, None]:
    # Spawned, since a fork is not safe beside the progress bar's thread. Leaving the pool ends
    # its workers at once, which an executor would not do.
    from multiprocessing import get_context

    with get_context("spawn").Pool(jobs, _prepare, (scripts, plan)) as pool:
        yield from pool.imap(_play, batches)


def _prepare(scripts: Mapping[str, str], plan: Plan) -> None:
    """An adventure holds closures, so each worker compiles its own."""
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work = loader.playable(scripts, SYSTEMS), plan


def _play(batch: range) -> Tally:
    return runs.play(*_work, batch)
