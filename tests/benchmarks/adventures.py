"""Playtests of the bundled adventures, against those of the first release."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import SOLO, best_side_by_side

RELEASE = "59d918f"
NAMES = "sunday", "shortly", "kindness", "mooncalf", "fleet"
RUNS = 1000
"""As many as `solo playtest` plays unless it is told otherwise."""


def _release(folder):
    """Its `solo`: the one that SOLO_RELEASE names, or else one installed from the repository."""
    if named := os.environ.get("SOLO_RELEASE"):
        return named
    source, venv = folder / "release", folder / "release-venv"
    for command in (
        ["git", "clone", "--quiet", "--no-checkout", Path(__file__).parents[2], source],
        ["git", "-C", source, "checkout", "--quiet", RELEASE],
        [sys.executable, "-m", "venv", venv],
        [venv / "bin" / "pip", "install", "--quiet", source],
    ):
        subprocess.run(command, check=True)
    return venv / "bin" / "solo"


def _rate(run):
    return json.loads(run.output)["choices"] / run.cpu


def playtests(folder):
    """Each version plays its own edition of the adventure."""
    # With this tree on its path, the release's command would run today's code.
    release = "env", "-u", "PYTHONPATH", _release(folder)
    for player in ("random", "careful"):
        for name in NAMES:
            options = "--player", player, "--runs", RUNS, "--seed", 1, "--jobs", 1, "--json"
            commands = [(*solo, "playtest", name, *options) for solo in ([SOLO], release)]
            ours, theirs = map(_rate, best_side_by_side(*commands, repeat=2))
            yield (
                f"{name}, {player}, choices a CPU second",
                f"{ours:,.0f}; {RELEASE} {theirs:,.0f}; {ours / theirs:.2f} times as many",
            )
