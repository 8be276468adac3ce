"""Lists and menus in the folder of a player who has played a great deal, against an empty one."""

import os
import shutil
import statistics
import time

from msgspec.structs import replace

from solo import catalogue, folders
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


def _list():
    return cost(SOLO, "list", repeat=1).seconds


def _first_list():
    """The first list of a player who has only ever played games and added adventures."""
    shutil.rmtree(folders.home() / "cache", ignore_errors=True)
    cost(SOLO, "add", files.locate("sunday"), "--name", "latest", repeat=1)
    cost(SOLO, "play", "sunday", "--hero", "Len", "--dice", "software", repeat=1)
    return _list()


def lists(folder):
    empty, full = folder / "empty", folder / "full"
    os.environ["SOLO_HOME"] = str(full)
    _fill()
    yield "list, just after the files are copied in", ms(_list())
    yield f"finding {VETERANS} veterans in old games", ms(cost(SOLO, "heroes", repeat=1).seconds)
    assert len(store.Store().veterans()) == VETERANS
    measures = {
        "list": (_list, 7),
        "list --json": (lambda: cost(SOLO, "list", "--json", repeat=1).seconds, 7),
        "heroes": (lambda: cost(SOLO, "heroes", repeat=1).seconds, 7),
        "play, to the menu of adventures": (_to_a_prompt, 7),
        "play sunday, to the menu of heroes": (lambda: _to_a_prompt("sunday"), 7),
        "the first list after adding and playing": (_first_list, 3),
    }
    for label, (measure, repeat) in measures.items():
        times = {empty: [], full: []}
        for _ in range(repeat):
            for home, taken in times.items():
                os.environ["SOLO_HOME"] = str(home)
                taken.append(measure())
        small, large = map(statistics.median, times.values())
        yield label, f"{ms(small)} and {ms(large)}; {large / small:.2f} times"
