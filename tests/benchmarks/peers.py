"""Whole commands, against inkjs and icepool."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.benchmarks import stories
from tests.benchmarks.timing import SOLO, ms, side_by_side


def _ink(folder):
    if not (folder / "ink.js").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "inkjs"], check=True)
        shutil.copy(Path(__file__).with_name("ink.js"), folder)
    return "node", folder / "ink.js"


def playtest(folder):
    for scenes in (400, 10_000):
        adventure, ink = stories.written(folder, scenes)
        options = "--jobs", 1, "--player", "random", "--runs", 20_000, "--seed", 1, "--json"
        command = SOLO, "playtest", adventure, *options
        run, peer_run = side_by_side(command, (*_ink(folder), ink, 2000), repeat=3)
        peer = json.loads(peer_run.output)
        ours, theirs = (
            json.loads(run.output)["choices"] / run.cpu,
            peer["choices"] / peer["seconds"],
        )
        yield (
            f"{scenes:,} scenes, choices a CPU second",
            f"{ours:,.0f}; inkjs {theirs:,.0f}; {ours / theirs:.1f} times as many",
        )


def check(folder):
    for scenes in (400, 10_000):
        adventure, ink = stories.written(folder, scenes)
        ours, theirs = side_by_side((SOLO, "check", adventure), (*_ink(folder), ink), repeat=5)
        yield (
            f"{scenes:,} scenes",
            f"{ms(ours.seconds)}, {ours.megabytes:.0f} MB; "
            f"inkjs {ms(theirs.seconds)}, {theirs.megabytes:.0f} MB; "
            f"{theirs.seconds / ours.seconds:.1f} times as fast",
        )


def odds(_folder):
    for dice, pool in {
        "3d6": "3 @ d6",
        "20d6kh10": "d6.highest(20, 10)",
        "100d6": "100 @ d6",
    }.items():
        icepool = sys.executable, "-c", f"from icepool import d6; print({pool})"
        ours, theirs = side_by_side((SOLO, "odds", dice), icepool, repeat=31)
        yield dice, f"{ms(ours.seconds)}; icepool {ms(theirs.seconds)}"
