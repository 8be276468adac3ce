"""Runs the benchmarks: `python -m tests.benchmarks [NAME...]`. See docs/performance.md."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

import solo
from tests.benchmarks import adventures, crowded, free, growth, latency, peers, tables

BENCHMARKS = {
    "adventures": adventures.playtests,
    "playtest": peers.playtest,
    "check": peers.check,
    "odds": peers.odds,
    "launch": latency.launch,
    "answer": latency.answer,
    "device": latency.device,
    "saves": growth.saves,
    "commands": growth.commands,
    "fights": growth.fights,
    "free": free.free,
    "lists": crowded.lists,
    "tables": tables.tables,
}

# An installed program has its bytecode, which a checkout may lack.
compileall.compile_dir(Path(solo.__file__).parent, quiet=1)

with tempfile.TemporaryDirectory() as scratch:
    os.environ["SOLO_HOME"] = scratch
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n{name}")
        for label, figure in BENCHMARKS[name](Path(scratch)):
            print(f"  {label:<46} {figure}", flush=True)
