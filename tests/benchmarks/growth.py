"""How the cost grows with ten times the steps, scenes, foes or dice."""

import random
import re
import statistics
import time

from solo.analysis.players import RandomPlayer
from solo.model.events import Ending
from solo.rulebook.common import ANY
from solo.script import files, loader
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from tests.benchmarks import stories
from tests.benchmarks.timing import SOLO, Prompted, cost, ms
from tests.support.sitting import sit_down


def _long_game(folder, steps):
    """A save with this many choices made, in a book of 100 scenes with a check in each."""
    text = stories.adventure(100).replace("@end win: Through", "-> s0_0")
    book, path = folder / "round.md", folder / f"{steps}.solo"
    book.write_text(re.sub(r"- Go left (-> \w+)", r"- Go left\n  @check brains 7\n  \1", text))
    if not path.exists():
        session, chance = sit_down(path, book.read_text()), random.Random(0)
        # Only building the game goes without syncing. What is timed is the real program.
        session.save._database._disk.execute("PRAGMA synchronous = OFF")
        for _ in range(steps):
            session.choose(chance.choice(session.request.options))
            session.unseen_lines()
        session.save.close()
    return book, path


def saves(folder):
    for steps in (100, 100_000):
        book, path = _long_game(folder, steps)
        resumes, undos = [], []
        for _ in range(11):
            with Prompted(SOLO, "play", book, "--dice", "software", "--save", path) as game:
                resumes.append(game.launch)
                undos += [game.answer("undo") for _ in range(3)]
        journal = cost(SOLO, "journal", path, repeat=1)
        yield (
            f"{steps:,} choices",
            f"resume {ms(statistics.median(resumes))}, undo {ms(statistics.median(undos))}, "
            f"journal {ms(journal.seconds)}, file {path.stat().st_size / 1e6:.2f} MB",
        )


def commands(folder):
    small, large = (stories.written(folder, scenes)[0] for scenes in (1000, 10_000))
    play = "--hero", "Ada", "--dice", "software"
    pairs = {
        "check, 1,000 and 10,000 scenes": [("check", small), ("check", large)],
        "map, 1,000 and 10,000 scenes": [("map", small), ("map", large)],
        "play, 1,000 and 10,000 scenes": [("play", small, *play), ("play", large, *play)],
        "playtest sunday, 500 and 5,000 runs": [
            ("playtest", "sunday", "--json", "--runs", runs) for runs in (500, 5000)
        ],
        "roll 3d6, 10,000 and 100,000 times": [
            ("roll", "3d6", "--json", "--times", times) for times in (10_000, 100_000)
        ],
        "odds, 100d6 and 1000d6": [("odds", "100d6"), ("odds", "1000d6")],
        "list": [("list",)],
    }
    for label, calls in pairs.items():
        yield label, ", ".join(ms(cost(SOLO, *call, repeat=3).seconds) for call in calls)


def fights(folder):
    """Each system's first bundled hero against a crowd of its first foe, through a session."""
    for name, path in files.bundled_adventures().items():
        scripts = files.read_scripts(path)
        adventure = loader.playable(scripts, SYSTEMS)
        if adventure.cover.system == ANY:
            continue
        foe = next(d.block.name for d in adventure.characters.values() if d.block.kind == "foe")
        figures = []
        for count in (1, 9, 90):
            first, *rest = scripts.values()
            arena = f"## Pit\n- Begin\n@fight {foe} x{count}\n@lose\n  @rest\n-> Pit"
            text = re.sub(r"^start:.*\n", "", first, flags=re.M).replace(
                "---", "---\nstart: Pit", 1
            )
            session = sit_down(folder / f"{name}{count}", "\n".join([text, *rest, arena]))
            player, times = RandomPlayer(session.adventure, SoftwareDice(0)), []
            while len(times) < 50 and not isinstance(session.request, Ending):
                start = time.perf_counter()
                if session.offering:
                    session.take(None)
                else:
                    session.choose(player.choose(session.request, session.world))
                times.append(time.perf_counter() - start)
            figures.append(ms(statistics.mean(times)))
        yield f"{adventure.cover.system}, an answer with 1, 9 and 90 foes", ", ".join(figures)
