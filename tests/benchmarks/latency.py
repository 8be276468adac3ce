"""What a player waits for, against the least that prompt_toolkit and rich can do."""

import os
import pty
import statistics
import sys
import time
import tty
from pathlib import Path

from solo.rulebook.common import ANY
from solo.script import files, loader
from solo.script.nodes import Fight
from solo.systems import SYSTEMS
from tests.benchmarks.timing import SOLO, Prompted, ms
from tests.support.cast import HERO
from tests.support.table import script

MINIMAL = """
from prompt_toolkit import PromptSession
from rich.console import Console
console, session = Console(), PromptSession()
while True:
    console.print("You are in a room.", style="bold")
    session.prompt("> ")
"""
LAUNCHES = "fleet --hero Tib", "tarry --rules d20 --hero Hedda", "tarry --hero Hedda"


def _adventures():
    return {name: loader.load(path, SYSTEMS) for name, path in files.bundled_adventures().items()}


def _play(name, adventure, *options):
    hero = adventure.cover.heroes[0]
    return Prompted(SOLO, "play", name, "--hero", hero, "--dice", "software", *options)


def _percentile(times, share):
    return sorted(times)[int(len(times) * share)]


def launch(_folder):
    for options in LAUNCHES:
        command = SOLO, "play", *options.split(), "--dice", "software"
        ours, theirs = [], []
        for _ in range(11):
            with Prompted(*command) as game:
                ours.append(game.launch)
            with Prompted(sys.executable, "-c", MINIMAL) as minimal:
                theirs.append(minimal.launch)
        ours, theirs = statistics.median(ours), statistics.median(theirs)
        yield options, f"{ms(ours)}; minimal {ms(theirs)}; {ours / theirs:.2f} times"


def answer(_folder):
    with Prompted(sys.executable, "-c", MINIMAL) as minimal:
        least = _percentile([minimal.answer("1") for _ in range(100)], 0.95)
    yield "the minimal program, 95%", ms(least)
    for name, adventure in _adventures().items():
        if adventure.cover.system == ANY:
            # The campaign's fights are in cards, which cannot be played apart from their deck.
            continue
        fights = [node for node in adventure.places.values() if isinstance(node, Fight)]
        heaviest = max(fights, key=lambda fight: sum(count for _, count in fight.foes))
        scene = heaviest.place.partition("\n")[0]
        times = []
        for seed in range(20):
            with _play(name, adventure, "--start", scene, "--seed", seed) as game:
                for _ in range(15):
                    times.append(game.answer("1"))
                    if "The fight is" in game.shown or "The end" in game.shown:
                        break
        slow = _percentile(times, 0.95)
        yield (
            f"{name}, {scene}",
            f"median {ms(statistics.median(times))}, 95% {ms(slow)}; {slow / least:.1f} times",
        )


def device(folder):
    """A device whose button the benchmark presses."""
    book = folder / "button.md"
    book.write_text(script(HERO, "## A\n- Roll\n  @set n = d6\n  Landed.\n-> A"))
    near, far = pty.openpty()
    tty.setraw(far)
    options = "--hero", "Ada", "--dice", os.ttyname(far)
    with (
        Prompted(SOLO, "play", book, *options) as game,
        os.fdopen(near, "r+b", buffering=0) as wire,
    ):
        times, idle = [], 0
        for turn in range(20):
            game.child.send("1\r")
            while not (line := wire.readline()).startswith(b"ROLL"):
                wire.write(b"SOLO 1 button\n" if line.startswith(b"HELLO") else b"")
            wire.write(b"WAIT %s\n" % line.split()[1])
            game.child.expect("d6>")
            time.sleep(0.1)
            if not turn:
                time.sleep(1)
                before = _cpu(game.child.pid)
                time.sleep(5)
                idle = _cpu(game.child.pid) - before
            start = time.perf_counter()
            wire.write(b"ROLLED %s 4\n" % line.split()[1])
            game.child.expect("Landed")
            times.append(time.perf_counter() - start)
            time.sleep(0.05)
    yield "reply to result, median", ms(statistics.median(times))
    yield "CPU used in 5 s of waiting", ms(idle)


def _cpu(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9
