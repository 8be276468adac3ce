"""Lists and menus in the folder of a player who has played a great deal, against an empty one."""

import os
import shutil
import statistics
import time

from msgspec.structs import replace

from solo import catalogue
from solo.saves.file import SaveFile
from solo.script import files
from solo.veterans import store
from tests.benchmarks.timing import SOLO, Prompted, cost, ms
from tests.support.careers import begin, come_through

SAVES, VETERANS, ADVENTURES = 1000, 200, 50


def _fill():
    """Each veteran is left for the first menu of heroes to find in a finished game."""
    finished, unfinished = come_through("sure").save, begin("sunday", "Len").save
    for number in range(SAVES - 2):
        model = finished if number < VETERANS - 1 else unfinished
        path = catalogue.folder() / f"game-{number}.solo"
        shutil.copy(model.path, path)
        copy = SaveFile(path)
        copy._database._disk.execute("PRAGMA synchronous = OFF")
        copy.replace_header(replace(copy.header, game=number + 1))
        copy.close()
    files.added_folder().mkdir()
    for number in range(ADVENTURES):
        shutil.copy(files.locate("sunday"), files.added_folder() / f"added-{number}.md")
    # Nothing is remembered of a file until it is two seconds old.
    time.sleep(2)


def _to_a_prompt(*arguments):
    with Prompted(SOLO, "play", *arguments, "--dice", "software") as game:
        seconds = game.launch
        game.child.send("quit\r")
        game.child.read()
    return seconds


def lists(folder):
    usual, empty, full = os.environ["SOLO_HOME"], folder / "empty", folder / "full"
    os.environ["SOLO_HOME"] = str(full)
    _fill()
    yield "list, the first time", ms(cost(SOLO, "list", repeat=1).seconds)
    yield f"finding {VETERANS} veterans in old games", ms(cost(SOLO, "heroes", repeat=1).seconds)
    assert len(store.Store().veterans()) == VETERANS
    measures = {
        "list": lambda: cost(SOLO, "list", repeat=1).seconds,
        "list --json": lambda: cost(SOLO, "list", "--json", repeat=1).seconds,
        "heroes": lambda: cost(SOLO, "heroes", repeat=1).seconds,
        "play, to the menu of adventures": _to_a_prompt,
        "play sunday, to the menu of heroes": lambda: _to_a_prompt("sunday"),
    }
    for label, measure in measures.items():
        times = {empty: [], full: []}
        for _ in range(11):
            for home, taken in times.items():
                os.environ["SOLO_HOME"] = str(home)
                taken.append(measure())
        small, large = map(statistics.median, times.values())
        yield label, f"{ms(small)} and {ms(large)}; {large / small:.2f} times"
    os.environ["SOLO_HOME"] = usual
