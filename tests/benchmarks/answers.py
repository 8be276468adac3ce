"""From Enter to the next prompt, in the hardest parts of games that are played for the purpose.

The careful player plays with no terminal, and its answers are noted. The real program then resumes
a copy of the save from part of the way through, and is typed the same answers.
"""

import shutil
import statistics
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from solo import library, opening
from solo.analysis.players import CarefulPlayer
from solo.model.events import Ending
from solo.model.requests import Ask
from solo.rulebook.common import ANY
from solo.saves.file import SaveFile
from solo.script import places
from solo.sources.software import SoftwareDice
from tests.benchmarks.timing import MINIMAL, SOLO, Prompted, ms
from tests.support.careers import begin

_SAMPLES = 60
_GAMES = 3
"""How many are searched for the heaviest fight."""


class Answer(NamedTuple):
    typed: str
    fight: str
    """The place of the fight that it was given in, if any."""
    fighters: int
    entries: int
    """How many the save had afterwards."""


class Game(NamedTuple):
    name: str
    system: str
    hero: str
    seed: int

    def played(self, most=None):
        """The session after so many answers, or at its end, and the answers."""
        session, answers = begin(self.name, self.hero, self.seed, system=self.system), []
        player = CarefulPlayer(session.adventure, SoftwareDice(self.seed))
        while len(answers) != most and not isinstance(session.request, Ending):
            world = session.world
            fight = next((frame.place for frame in world.frames if frame.kind == "fight"), "")
            fighters = len(world.present)
            answers.append(Answer(_answer(session, player), fight, fighters, session.save.last))
        session.save.close()
        return session, answers


def _answer(session, player):
    """Give the player's answer, and say how it would be typed."""
    request = session.request
    if session.offering:
        session.take(None)
        return "1"
    if isinstance(request, Ask):
        session.reply(words := player.reply(request))
        return words
    session.choose(option := player.choose(request, session.world))
    return str(request.lines.index(option) + 1) if option in request.lines else option.label


def _games(name, system):
    """A few whole games, each with its answers. The last has not been lost."""
    heroes = opening.candidate(name).draft.cover_under(system).heroes
    for seed in range(1, 50):
        game = Game(name, system, heroes[seed % len(heroes)], seed)
        session, answers = game.played()
        yield game, answers
        if seed >= _GAMES and session.request.kind != "lose":
            return
    raise AssertionError(f"nobody comes through {name} under {system}")


def _fights(games):
    """The weight of each fight, its game, and where its answers start and stop."""
    for game, answers in games:
        start = 0
        for place, run in groupby(answers, key=lambda answer: answer.fight):
            fighters = [answer.fighters for answer in run]
            if place:
                yield (max(fighters), len(fighters)), game, answers, start, start + len(fighters)
            start += len(fighters)


def _typed_again(folder, game, answers, start, stop):
    """The times of some answers, which are gone through until there are enough."""
    saved, copy, times = game.played(start)[0].save.path, folder / "answering.solo", []
    while len(times) < _SAMPLES:
        shutil.copy(saved, copy)
        with Prompted(SOLO, "play", "--save", copy, "--dice", "software") as program:
            times += [program.answer(answer.typed) for answer in answers[start:stop]]
        with closing(SaveFile(copy)) as save:
            assert save.last == answers[stop - 1].entries, "the program played another game"
    return times


def _slow(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def _minimal_answers():
    with Prompted(*MINIMAL) as minimal:
        return [minimal.answer("1") for _ in range(_SAMPLES)]


def answer(folder):
    def figures(*part):
        # The machine's speed drifts, so the minimal program is timed on both sides of each case.
        theirs = _minimal_answers()
        times = _typed_again(folder, *part)
        slow, least = _slow(times), _slow(theirs + _minimal_answers())
        ours = f"median {ms(statistics.median(times))}, 95% {ms(slow)}"
        return f"{ours}; minimal {ms(least)}; {slow / least:.1f} times"

    for listed in library.contents().adventures:
        for system in opening.candidate(listed.name).systems_for(None):
            label, games = f"{listed.name}, {system}", list(_games(listed.name, system))
            (fighters, _), game, answers, start, stop = max(_fights(games))
            scene = places.scene_of(answers[start].fight)
            yield f"{label}, {fighters} fighting in {scene}", figures(game, answers, start, stop)
            if listed.cover.system == ANY:
                game, answers = games[-1]
                count = len(answers)
                last = figures(game, answers, count - _SAMPLES, count)
                yield f"{label}, the last {_SAMPLES} of {count} answers", last
