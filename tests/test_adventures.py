"""The bundled adventures are long enough, sound, wholly reachable, and fair to each hero."""

import json
from collections import Counter
from math import sqrt
from statistics import mean

import pytest

from solo import library
from solo.analysis import playtest, runs
from solo.analysis.findings import findings
from solo.script import files, loader
from solo.script.nodes import Say
from solo.systems import SYSTEMS
from tests.support.terminal import solo

CAMPAIGN = "tarry"
NAMES = [name for name in files.bundled_adventures() if name != CAMPAIGN]
CLEARLY = 1.5
"""In standard errors, how far inside its bounds a rate must be to need no more runs."""


def test_there_is_one_for_each_system_and_a_campaign_for_any():
    systems = [listed.cover.system for listed in library.contents().adventures]
    assert sorted(systems) == sorted([*SYSTEMS, "any"])


@pytest.mark.parametrize("name", NAMES)
def test_size(name):
    adventure = loader.load(files.locate(name), SYSTEMS)
    cover = adventure.cover
    scenes, words, endings = (150, 15_000, 5) if cover.system == "3d6" else (50, 5_000, 3)
    prose = [
        node for scene in adventure.scenes.values() for node in scene.nodes if type(node) is Say
    ]
    assert len(adventure.scenes) >= scenes
    assert sum(len(node.words.text.split()) for node in prose) >= words
    assert len(cover.endings) >= endings
    assert len(cover.heroes) == 3


@pytest.mark.parametrize("name", [*NAMES, CAMPAIGN])
def test_check_finds_nothing(name):
    assert json.loads(solo("check", name, "--json").stdout) == []


@pytest.mark.parametrize("name", NAMES)
def test_all_is_reached_and_care_is_rewarded(name):
    book = loader.load(files.locate(name), SYSTEMS)
    for random in reports(book, "random", range(300, 1501, 60)):
        if not (random.unreached or random.unreached_endings):
            break
    assert (random.unreached, random.unreached_endings) == ([], [])

    careful = []
    for rash in random.heroes:
        least = max(0.5, rash.wins / rash.runs + 0.1)
        of_the_hero = reports(book, "careful", (50, 100, 150), rash.name)
        careful.append(held_between(least, 0.85, games_won, of_the_hero))
    with_care = mean(won / fought for won, fought in map(fights_won, careful))
    held_between(0.3, with_care - 0.2, fights_won, reports(book, "blunt", (75, 150, 300)))
    kinds = sum((Counter(fight.actions) for one in careful for fight in fights(one)), Counter())
    assert max(kinds.values()) <= 0.7 * kinds.total()


def reports(book, player, sizes, hero=None):
    """What one playtest has found by each of these numbers of runs."""
    (part,) = playtest.planned([book], 1, player, hero)
    tally = runs.Tally()
    for size in sizes:
        tally.add(runs.play(*part, range(tally.runs.total() + 1, size + 1)))
        report = findings([part], tally, lambda run: f"run {run}")
        assert report.problems == []
        yield report


def held_between(least, most, count, reports):
    """The first report whose rate is clearly within the bounds, or the last if it is within them.

    `count` gives a report's successes and tries.
    """
    assert least <= most, "a player who takes less care leaves no room to do better"
    for report in reports:
        successes, tries = count(report)
        rate = successes / tries
        if least + leeway(least, tries) <= rate <= most - leeway(most, tries):
            break
    assert least <= rate <= most, f"{report.player}: {[hero.name for hero in report.heroes]}"
    return report


def leeway(rate, tries):
    return CLEARLY * sqrt(rate * (1 - rate) / tries)


def games_won(report):
    return report.wins, report.runs


def fights(report):
    return [contest for contest in report.contests if contest.kind == "fight"]


def fights_won(report):
    wins = sum(fight.results.get("win", 0) for fight in fights(report))
    return wins, sum(fight.times for fight in fights(report))
