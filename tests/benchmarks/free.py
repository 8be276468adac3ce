"""Free play: its launch, with and without many tables, and a long story."""

import statistics
from contextlib import closing

from solo import opening
from solo.saves.file import SaveFile
from solo.script.files import FREE_PLAY
from solo.session import Session
from solo.sources.choice import DiceChoice
from solo.sources.in_use import DiceInUse
from solo.systems import SYSTEMS
from tests.benchmarks.timing import SOLO, Prompted, cost, launch_beside_minimal, ms

_TABLES = 500
_COMMANDS = ("Is it so?", "roll 2d6", "scene Further on", "idea")


def free(folder):
    tables = folder / "many-tables"
    tables.mkdir()
    rows = "".join(f"| {face} | result {face} |\n" for face in range(1, 101))
    for number in range(_TABLES):
        (tables / f"t{number}.md").write_text(f"## Omen {number}\n\n| d100 | Omen |\n|-|-|\n{rows}")
    for system in SYSTEMS:
        yield f"to the first prompt, {system}", _launch(system)
    yield f"the same, d100, with {_TABLES} tables", _launch("d100", "--tables", tables)
    with _begin("--rules", "sure", "--tables", tables) as game:
        game.answer("1")
        for line in ("idea", "roll omen 250", "roll omen 251"):
            yield f"{line}, with those tables", ms(game.answer(line))
    for lines in (100, 10_000):
        yield from _long_story(folder / f"story-{lines}.solo", lines)


def _begin(*options):
    return Prompted(SOLO, "free", "--dice", "software", *options)


def _launch(system, *options):
    hero = opening.candidate(FREE_PLAY).draft.cover_under(system).heroes[0]
    return launch_beside_minimal("free", "--rules", system, "--hero", hero, *options)


def _long_story(path, lines):
    """Three lines in four are story."""
    game = opening.new_game(FREE_PLAY, None, None, 1, system="sure")
    with closing(SaveFile.create(path, game.header)) as save:
        dice = DiceInUse(1)
        dice.use(DiceChoice("software"))
        session = Session(game.adventure, save, dice)
        session.choose(session.request.options[0])
        for number in range(lines):
            if number % 4:
                session.write(f"This is line {number} of a long story, and it goes on a little.")
            else:
                session.improvise(_COMMANDS[number // 4 % len(_COMMANDS)])
    with _begin("--save", path) as playing:
        yield f"resuming {lines:,} lines", ms(playing.launch)
        for line in ("I walk on.", "Is it so?", "undo"):
            yield f"  {line}", ms(statistics.median(playing.answer(line) for _ in range(11)))
    yield "  solo journal", ms(cost(SOLO, "journal", path, repeat=3).seconds)
