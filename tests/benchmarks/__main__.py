"""Runs the benchmarks: `python -m tests.benchmarks [NAME...]`. See docs/performance.md."""

import compileall
import os
import sys
import tempfile
import time
from pathlib import Path

import solo
from tests.benchmarks import adventures, answers, crowded, free, growth, latency, peers, tables

BENCHMARKS = {
    "adventures": adventures.playtests,
    "playtest": peers.playtest,
    "check": peers.check,
    "odds": peers.odds,
    "launch": latency.launch,
    "answer": answers.answer,
    "device": latency.device,
    "saves": growth.saves,
    "commands": growth.commands,
    "fights": growth.fights,
    "free": free.free,
    "lists": crowded.lists,
    "tables": tables.tables,
}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := [name for name in names if name not in BENCHMARKS]:
    sys.exit(f"There is no benchmark called {unknown[0]}. They are: {', '.join(BENCHMARKS)}.")

# An installed program has its bytecode, which a checkout may lack.
compileall.compile_dir(Path(solo.__file__).parent, quiet=1)

with tempfile.TemporaryDirectory() as scratch:
    for name in names:
        # The games that one leaves must not weigh on the next.
        os.environ["SOLO_HOME"] = str(Path(scratch, f"home-{name}"))
        print(f"\n{name}", flush=True)
        start = time.perf_counter()
        for label, figure in BENCHMARKS[name](Path(scratch)):
            print(f"  {label:<46} {figure}", flush=True)
        print(f"  (that took {time.perf_counter() - start:.0f} s)")
