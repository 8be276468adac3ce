"""The common words, growth and the bestiary, under all five systems."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from statistics import mean

import pytest

from solo.analysis import odds, runs
from solo.analysis.autoplay import autoplay
from solo.analysis.players import CarefulPlayer, RandomPlayer
from solo.engine import game, heroes
from solo.model.events import Concluded
from solo.model.world import World
from solo.script import files, loader, stock
from solo.sources.software import SoftwareDice
from solo.systems import SYSTEMS
from solo.text.names import key
from tests.support.careers import TRAVELLERS
from tests.support.table import script

APPROACHES = [
    "force",
    "leap",
    "sneak",
    "notice",
    "know",
    "tinker",
    "persuade",
    "deceive",
    "endure",
    "brave",
]
FIGURES = {"easy": 85, "moderate": 65, "hard": 45, "daunting": 25}
STAGES = {1: 0, 2: 2, 3: 5, 4: 7, 5: 10}
"""Those of the hero whom each rank of foe matches."""
ROOT = Path(__file__).parents[2]
FOES = {
    name: int(rank)
    for name, rank in re.findall(r"## Foe: (.*)\nrank: (.)", (ROOT / "stock/foes.md").read_text())
}

every_system = pytest.mark.parametrize("system", SYSTEMS)


@cache
def arena(system):
    """A scene for growing, and one for each foe."""
    fights = [
        f"## {name} fight\n@rest\n@heal 999\n@fight {name}\n@lose\n  Down.\n@end draw: Over"
        for name in FOES
    ]
    text = script("## Grow\n@advance\n@end draw: Over", *fights, rules="any")
    return loader.playable({"arena.md": text}, SYSTEMS, system)


def ready_made(system):
    name, _ = TRAVELLERS[system]
    books = arena(system), loader.load(files.locate(name), SYSTEMS)
    return [(book, key(hero)) for book in books for hero in book.cover.heroes]


def chance(book, hero, check):
    return float(odds.of_check(book, hero, check).passing)


@every_system
def test_the_four_difficulties(system):
    people = ready_made(system)
    assert len(people) == 6
    for difficulty, figure in FIGURES.items():
        checks = [f"{approach} {difficulty}" for approach in APPROACHES]
        rate = mean(chance(*hero, check) for hero in people for check in checks)
        assert abs(100 * rate - figure) <= 12, difficulty


@every_system
def test_each_hero_is_clearly_better_at_something(system):
    for hero in ready_made(system):
        chances = [chance(*hero, f"{approach} hard") for approach in APPROACHES]
        assert max(chances) - mean(chances) >= 0.1, hero[1]


@every_system
def test_light_and_heavy_are_about_a_sixth_and_a_third_of_a_new_hero(system):
    for size, share in (("light", Fraction(1, 6)), ("heavy", Fraction(1, 3))):
        text = script(f"## A\n@hurt {size}\n@end draw: Over", rules="any")
        book = loader.playable({"a.md": text}, SYSTEMS, system)
        lost = []
        for seed in range(150):
            hero = heroes.ready_made(book, key(book.cover.heroes[seed % 3]))
            play(book, hero, "a", RandomPlayer(book, SoftwareDice(seed)))
            health = book.rules.gauge(hero)
            lost.append(1 - health.now / health.most)
        assert share * 0.6 <= mean(lost) <= share * 1.5, size


def play(book, hero, scene, player):
    """Play from a scene to the end, and give the results of the contests."""
    world = World(hero, key(scene))
    steps = autoplay(game.resume(book, world), player, world)
    results = []
    for count, (item, _) in enumerate(steps):
        assert count < 50_000, f"{scene} never ends"
        if isinstance(item, Concluded):
            results.append(item.result)
    return results


@every_system
@pytest.mark.parametrize("seed", range(3))
def test_a_random_hero_grows_through_ten_stages_and_fights_every_foe(system, seed):
    book = arena(system)
    player = RandomPlayer(book, SoftwareDice(seed))
    built = autoplay(heroes.build(book, None), player, None, ())
    with pytest.raises(StopIteration) as done:
        next(built)
    hero = done.value.value
    assert list(book.rules.broken_rules(hero)) == []
    for stage in range(11):
        assert hero.rank == stage
        for name in list(FOES)[(stage + seed) % 11 :: 11]:
            fighter = hero.copy()
            assert play(book, fighter, f"{name} fight", player)[0] in ("win", "lose")
            health = book.rules.gauge(fighter)
            assert 0 < health.now <= health.most
        play(book, hero, "grow", player)
        # All that growth has changed is on the sheet, and survives a save.
        assert book.rules.sheet(hero.copy()) == book.rules.sheet(hero)


@cache
def grown(system, stages):
    book = arena(system)
    people = [heroes.ready_made(book, key(name)) for name in book.cover.heroes]
    for seed, hero in enumerate(people):
        for _ in range(stages):
            play(book, hero, "grow", CarefulPlayer(book, SoftwareDice(seed * 100 + hero.rank)))
    return people


def win_rate(system, rank, stages):
    book, wins = arena(system), []
    for number, name in enumerate(name for name in FOES if FOES[name] == rank):
        for seed, hero in enumerate(grown(system, stages) * 4):
            player = CarefulPlayer(book, SoftwareDice(number * 100 + seed))
            wins.append(play(book, hero.copy(), f"{name} fight", player) == ["win"])
    return mean(wins)


@every_system
@pytest.mark.parametrize("rank", STAGES)
def test_each_rank_is_a_fair_fight_for_its_match(system, rank):
    assert 0.5 <= win_rate(system, rank, STAGES[rank]) <= 0.95


@every_system
def test_the_last_rank_is_too_much_for_a_new_hero(system):
    assert win_rate(system, 5, 0) < 0.25


@every_system
def test_the_stock_files_are_whole_and_clean(system):
    book, found = loader.examine(stock.BLANK, SYSTEMS, system, every_foe=True)
    assert found == []
    assert (len(book.cover.heroes), len(FOES)) == (3, 32)
    assert all(key(name) in book.habits for name in FOES)
    for hero in book.cover.heroes:
        assert list(book.rules.broken_rules(book.cast[key(hero)])) == []


@every_system
def test_the_manuals_example_plays(system):
    page = (ROOT / "docs/writing/any-rules.md").read_text("utf-8")
    text = re.search(r"```markdown\n(.*?)```", page, re.DOTALL)[1]
    book, found = loader.examine({"ford.md": text}, SYSTEMS, system, thorough=True)
    assert found == []
    plan = runs.Plan(1, "random", tuple(map(key, book.cover.heroes)))
    tally = runs.play(book, plan, range(1, 61))
    assert tally.problems == []
    assert {ending.title for _, ending in tally.endings} == {"Eaten", "Wet to the knees"}
