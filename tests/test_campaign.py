"""The campaign is large, sound under every system, and not the same twice."""

from collections import Counter
from functools import cache
from itertools import pairwise
from statistics import mean

import pytest

from solo.analysis import runs
from solo.script import files, loader
from solo.script.nodes import Say
from solo.systems import SYSTEMS
from solo.text.names import key


@cache
def tarry(system):
    return loader.load(files.locate("tarry"), SYSTEMS, system)


def careful(system):
    return runs.Plan(1, "careful", tuple(map(key, tarry(system).cover.heroes)))


def test_size():
    book = tarry("sure")
    prose = [node for scene in book.scenes.values() for node in scene.nodes if type(node) is Say]
    assert sum(len(node.words.text.split()) for node in prose) >= 40_000
    assert len({card.scene for deck in book.decks.values() for card in deck}) >= 160
    assert len(book.cover.endings) >= 5


@pytest.mark.parametrize("system", SYSTEMS)
def test_whole_games_end_with_no_problem_and_no_dry_deck(system):
    tally = runs.play(tarry(system), careful(system), range(1, 13))
    assert (tally.problems, tally.endings.total()) == ([], 12)
    assert [draw for draw in tally.draws if draw.card is None] == []
    assert "win" in {ending.kind for _, ending in tally.endings}


def repeated_share(earlier, later):
    """Of a game's story, by words, how much is in paragraphs that an earlier game had."""
    seen = set(earlier)
    words = Counter()
    for paragraph in later:
        words[paragraph in seen] += len(paragraph.split())
    return words[True] / words.total()


def test_most_of_a_game_was_not_in_the_one_before():
    games = []
    for run in range(1, 13):
        lines = runs.transcript(tarry("d100"), careful("d100"), run)
        games.append([line.text for line in lines if line.kind in ("prose", "quote", "verbatim")])
    assert mean(repeated_share(*pair) for pair in pairwise(games)) <= 0.45
