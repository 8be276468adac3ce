"""The bundled adventures are long enough, sound, wholly reachable, and fair to each hero."""

import json
from collections import Counter

import pytest

from solo import library
from solo.script import files, loader
from solo.script.nodes import Say
from solo.systems import SYSTEMS
from tests.support.terminal import solo

CAMPAIGN = "tarry"
NAMES = [name for name in files.bundled_adventures() if name != CAMPAIGN]


def playtest(name, player, runs):
    result = solo("playtest", name, "--player", player, "--runs", runs, "--seed", 1, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["problems"]) == (0, [])
    return report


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
    random, careful = playtest(name, "random", 1500), playtest(name, "careful", 450)
    assert (random["unreached"], random["unreached_endings"]) == ([], [])
    for rash, wary in zip(random["heroes"], careful["heroes"], strict=True):
        rate = wary["wins"] / wary["runs"]
        assert 0.5 <= rate <= 0.85, wary["name"]
        assert rash["wins"] / rash["runs"] <= rate - 0.1, wary["name"]
    blunt = playtest(name, "blunt", 300)
    assert fights_won(blunt) >= 0.3
    assert fights_won(careful) - fights_won(blunt) >= 0.2
    kinds = sum((Counter(fight["actions"]) for fight in fights(careful)), Counter())
    assert max(kinds.values()) <= 0.7 * kinds.total()


def fights(report):
    return [contest for contest in report["contests"] if contest["kind"] == "fight"]


def fights_won(report):
    wins = sum(fight["results"].get("win", 0) for fight in fights(report))
    return wins / sum(fight["times"] for fight in fights(report))
