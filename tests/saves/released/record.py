"""Records the games of a save format, by playing them with the build that writes that format.

    python -m tests.saves.released.record FOLDER SOLO

Do this once, when a format is released. The games of a released format are never recorded again.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random

from tests.saves.released import stored

BOOKS = Path(__file__).with_name("books")
BUNDLED = {"sure": "sunday", "3d6": "fleet", "2d10": "mooncalf", "d20": "shortly"}
BUNDLED["d100"] = "kindness"
PROMPT = re.compile(r"(?:^|\n)(([0-9]*)d([0-9]+)\w*)?> $")
CHOICE = re.compile(r"^ +([0-9]+)  (\S.*?)(?:  .*)?$", re.MULTILINE)

OPENING = ["search", "note The nets smell of tar.", "ferryman", "Wren", "pay"]
PLACES = {
    "menu": [],
    "question": ["ferryman"],
    "call": ["ferryman", "Wren again"],
    "challenge": ["haul", "heave"],
    "item": ["use flask"],
    "ending": ["cross"],
}
"""What is typed after the opening to come to each kind of place. Dice are thrown as they come."""


class Game:
    """The program, played through pipes."""

    def __init__(self, solo, folder, *arguments):
        self._process = subprocess.Popen(
            [solo, "play", "--plain", *map(str, arguments)],
            env={**os.environ, "SOLO_HOME": str(folder / "home"), "COLUMNS": "200"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.choices = []
        self._read()

    def say(self, line):
        self._process.stdin.write(f"{line}\n".encode())
        return self._read()

    def throw(self, random):
        dice, sides = int(self.prompt[2] or 1), int(self.prompt[3])
        self.say(" ".join(str(random.randint(1, sides)) for _ in range(dice)))

    def wander(self, random):
        if self.prompt[1]:
            self.throw(random)
        elif self.choices:
            self.say(random.randint(1, len(self.choices)))
        elif "Type an answer" in self.say(""):
            self.say(f"Wren {random.choice('ABCDEFGH')}")

    def leave(self):
        self._process.communicate()

    def _read(self):
        data = b""
        while not PROMPT.search(data.decode(errors="replace")):
            chunk = os.read(self._process.stdout.fileno(), 65536)
            assert chunk, data.decode()
            data += chunk
        self.page = data.decode()
        self.prompt = PROMPT.search(self.page)
        last_paragraph = self.page.rstrip("> \n").rpartition("\n\n")[2]
        self.choices = [label for _, label in CHOICE.findall(last_paragraph)]
        return self.page


def play_to(place, game, random):
    for line in [*OPENING, *PLACES.get(place, ["wager"])]:
        while game.prompt[1]:
            game.throw(random)
        game.say(line)
    if place == "half-typed":
        game.say("5")
        return
    while game.prompt[1] or "karma" in game.page.rpartition("\n\n")[2]:
        game.wander(random)


def inside(kind):
    return lambda world, game: world and kind in [frame["kind"] for frame in world["frames"]]


STOPS = {
    "menu": lambda world, game: world and len(world["done"]) > 1 and not world["frames"],
    "call": inside("call"),
    "challenge": inside("challenge"),
    "fight": lambda world, game: world and world["fight"] and world["fight"]["round"] > 1,
    "ending": lambda world, game: "The end" in game.page,
}
"""When a wander through a bundled adventure has come to each kind of place."""


def wander_to(stop, solo, save, adventure, opening, seeds):
    """Try one seed after another, until a game comes to the stop before it ends."""
    for seed in seeds:
        save.unlink(missing_ok=True)
        random, dice = Random(seed), ("typed", "software")[seed % 2]
        game = Game(solo, save.parent, adventure, "--dice", dice, "--seed", seed, "--save", save)
        for line in opening:
            game.say(line)
        while not (there := stop(stored.last_world(save), game)) and "The end" not in game.page:
            game.wander(random)
        game.say("note Written at the last prompt.")
        game.leave()
        if there:
            return


def record(solo, folder):
    """Yield each game's file, and the options that it is played with."""
    for system, adventure in BUNDLED.items():
        book = shutil.copy(BOOKS / f"ferry-{system}.md", folder)
        for place in (*PLACES, "half-typed"):
            save = folder / f"ferry-{system}-{place}.solo"
            options = ["--dice", "typed", *(["--bag", "d6"] if place == "half-typed" else [])]
            game = Game(solo, folder, book, "--hero", "Ada", "--seed", 1, "--save", save, *options)
            play_to(place, game, Random(place))
            game.leave()
            yield save, options
        for number, (place, stop) in enumerate(STOPS.items()):
            save = folder / f"{adventure}-{place}.solo"
            wander_to(stop, solo, save, adventure, [1 + number % 3], range(number, number + 30))
            if stop(stored.last_world(save), game) or place == "ending":
                yield save, ["--dice", "typed"]
        save = folder / f"{adventure}-built.solo"
        wander_to(lambda world, _: world, solo, save, adventure, [4, 4], count(4))
        yield save, ["--dice", "typed"]
        save, answers = folder / f"{adventure}-half-built.solo", count()
        wander_to(lambda *_, n=answers: next(n) == 3, solo, save, adventure, [4, 4], count())
        yield save, ["--dice", "typed"]
    save = folder / "tarry-call.solo"
    wander_to(STOPS["call"], solo, save, "tarry", [4, 1, 1, "tie on", 1], range(5))
    yield save, ["--dice", "typed"]
    for name, lines in KARMA.items():
        save = folder / f"ferry-3d6-{name}.solo"
        options = ["--hero", "Ada", "--dice", "typed", "--save", save]
        game = Game(solo, folder, folder / "ferry-3d6.md", *options)
        for line in lines:
            game.say(line)
        game.leave()
        yield save, ["--dice", "typed"]


KARMA = {
    "rerolling": ["3 4", "haul", "heave", "1 1 2", "keep", "karma"],
    "rerolled": ["3 4", "wager", "7", "karma", "12", "keep the 12"],
}


STORY = [
    "The ferry has gone without me.",
    "thread Who untied it?",
    "who Mother Carrow",
    "clock tide 4",
    "tick tide",
    "Is there another boat?",
    "npc",
    "check sneak hard",
    "fight wolf",
]
"""A game with no script, which is left in its fight."""


def record_story(solo, kept):
    kept.mkdir()
    save = kept / "story.solo"
    with tempfile.TemporaryDirectory() as home:
        options = {"env": {**os.environ, "SOLO_HOME": home}, "capture_output": True, "check": True}
        start = [solo, "free", "--rules", "d100", "--hero", "Marit", "--seed", "1", "--save", save]
        subprocess.run(start, input="\n".join(STORY).encode(), **options)
        journal = subprocess.run([solo, "journal", save], **options)
    save.with_suffix(".journal").write_bytes(journal.stdout)


def what_it_shows(solo, save, options):
    copy = Path(shutil.copy(save, save.with_suffix(".copy")))
    game = Game(solo, save.parent, "--save", copy, *options)
    shown = {"options": options, "prompt": game.prompt[1] or "", "choices": game.choices}
    shown["so far"] = re.findall(r"^So far: ([0-9, ]+)\.", game.page, re.MULTILINE)
    shown["pack"] = re.findall(r"^  (\S.*?)(?:  |$)", game.say("pack"), re.MULTILINE)
    game.leave()
    return shown


def main(kept, solo):
    shown = {}
    with tempfile.TemporaryDirectory(prefix="games-") as scratch:
        for save, options in record(solo, Path(scratch)):
            shown[save.stem] = what_it_shows(solo, save, options)
            journal = subprocess.run([solo, "journal", save], capture_output=True, check=True)
            (kept / f"{save.stem}.journal").write_bytes(journal.stdout)
            shutil.copy(save, kept)
    (kept / "shown.json").write_text(json.dumps(shown, indent=1) + "\n")
    record_story(solo, kept / "free")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
