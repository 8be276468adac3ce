"""What a player waits for: the first prompt, and a device's roll."""

import os
import pty
import statistics
import time
import tty
from pathlib import Path

from tests.benchmarks.timing import SOLO, Prompted, launch_beside_minimal, ms
from tests.support.cast import HERO
from tests.support.table import script

LAUNCHES = (
    "sunday --hero Len",
    "fleet --hero Tib",
    "tarry",
    "tarry --rules d20 --hero Hedda",
    "tarry --hero Hedda",
)


def launch(_folder):
    for options in LAUNCHES:
        yield options, launch_beside_minimal("play", *options.split())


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
