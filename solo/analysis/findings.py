"""What a playtest found, worked out from its tally. As JSON, this is `solo playtest --json`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from math import sqrt
from typing import Literal, get_args

from msgspec import Struct

from solo.analysis.runs import Plan, Tally
from solo.errors import Diagnostic, Where
from solo.model.events import Concluded
from solo.model.options import ActionKind
from solo.model.world import Value
from solo.script import nodes, places
from solo.script.adventure import Adventure

_Z = 1.96
"""Standard deviations for 95% confidence."""


class Hero(Struct):
    name: str
    runs: int
    wins: int
    interval: tuple[float, float]
    endings: dict[str, int]


class Spot(Struct):
    """A line of the script."""

    file: str
    line: int
    scene: str
    text: str


class Contest(Spot):
    kind: Literal["fight", "challenge"]
    times: int
    results: dict[str, int]
    mean_length: float
    longest: int
    win_rates: dict[str, float]
    """By hero."""
    actions: dict[str, int]
    """How often the hero took each kind."""


class DryDraw(Spot):
    """A `@draw` that had no card to give."""

    times: int
    dry: int


class Extent(Struct):
    """The values that a variable was set to."""

    least: int | None
    most: int | None
    texts: list[str]


class Problem(Struct):
    file: str
    line: int
    code: str
    message: str
    runs: int
    command: str


class Findings(Struct):
    title: str
    seed: int
    player: str
    runs: int
    choices: int
    wins: int
    endings: dict[str, int]
    ending_kinds: dict[str, str]
    heroes: list[Hero]
    contests: list[Contest]
    variables: dict[str, Extent]
    scenes: int
    unreached: list[str]
    unreached_endings: list[str]
    untaken: list[Spot]
    """Choices that no run took, in the scenes that were reached. A shop's wares count too."""
    undrawn: list[str]
    """The names of the cards that no run drew."""
    dry_decks: list[DryDraw]
    problems: list[Problem]


def findings(
    parts: Sequence[tuple[Adventure, Plan]], tally: Tally, replay: Callable[[int], str]
) -> Findings:
    """`replay` gives the command that replays a run."""
    # Under every system an adventure has the same scenes and places.
    adventure, plan = parts[0]
    names = {
        one.entrant(hero): _name(book, one, hero) for book, one in parts for hero in one.heroes
    }
    heroes = [_hero(name, tally, hero) for hero, name in names.items() if tally.runs[hero]]
    endings = sum((Counter(hero.endings) for hero in heroes), Counter[str]())
    missed = {name: scene for name, scene in adventure.scenes.items() if name not in tally.scenes}
    return Findings(
        title=adventure.cover.title,
        seed=plan.seed,
        player=plan.player,
        runs=tally.runs.total(),
        choices=tally.choices,
        wins=sum(hero.wins for hero in heroes),
        endings=dict(endings.most_common()),
        ending_kinds={ending.title: ending.kind for _, ending in tally.endings},
        heroes=heroes,
        contests=sorted(_contests(adventure, tally, names), key=lambda one: (one.file, one.line)),
        variables=_ranges(tally),
        scenes=len(adventure.scenes),
        unreached=[scene.name for scene in missed.values()],
        unreached_endings=sorted(adventure.cover.endings - endings.keys()),
        untaken=_untaken(adventure, tally, missed),
        undrawn=_undrawn(adventure, tally),
        dry_decks=sorted(_dry_decks(adventure, tally), key=lambda one: (one.file, one.line)),
        problems=_problems(tally, replay),
    )


def interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0 and 1."""
    middle = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4)
    low, high = (round(abs(middle + way) / (runs + _Z**2), 4) for way in (-spread, spread))
    return low, high


def _name(adventure: Adventure, plan: Plan, hero: str | None) -> str:
    name = adventure.cast[hero].name if hero else "Heroes built at random"
    return name if plan.systems == 1 else f"{name} ({plan.system})"


def _scene_name(adventure: Adventure, place: str) -> str:
    scene = adventure.scenes.get(places.scene_of(place))
    return scene.name if scene else places.scene_of(place)


def _hero(name: str, tally: Tally, hero: str | None) -> Hero:
    endings: Counter[str] = Counter()
    runs, wins = tally.runs[hero], 0
    for (who, ending), count in tally.endings.items():
        if who == hero:
            endings[ending.title] += count
            wins += count if ending.kind == "win" else 0
    return Hero(name, runs, wins, interval(wins, runs), dict(endings.most_common()))


def _contests(
    adventure: Adventure, tally: Tally, names: Mapping[str | None, str]
) -> Iterator[Contest]:
    by_place: defaultdict[str, list[tuple[str | None, Concluded, int]]] = defaultdict(list)
    for (hero, end), count in tally.contests.items():
        by_place[end.place].append((hero, end, count))
    for place, ends in by_place.items():
        node = adventure.places[place]
        results: Counter[str] = Counter()
        times: Counter[str | None] = Counter()
        wins: Counter[str | None] = Counter()
        for hero, end, count in ends:
            results[end.result] += count
            times[hero] += count
            wins[hero] += count if end.result == "win" else 0
        yield Contest(
            node.where.file,
            node.where.line,
            _scene_name(adventure, place),
            node.where.text,
            "fight" if isinstance(node, nodes.Fight) else "challenge",
            times.total(),
            dict(results.most_common()),
            round(sum(end.length * count for _, end, count in ends) / times.total(), 2),
            max(end.length for _, end, _ in ends),
            {names[hero]: round(wins[hero] / times[hero], 4) for hero in names if times[hero]},
            {kind: tally.actions[place, kind] for kind in get_args(ActionKind)},
        )


def _untaken(adventure: Adventure, tally: Tally, unreached: Container[str]) -> list[Spot]:
    lines = [*_unchosen(adventure, tally), *_untraded(adventure, tally)]
    return [
        Spot(where.file, where.line, _scene_name(adventure, place), label)
        for where, label, place in sorted(lines)
        if places.scene_of(place) not in unreached
    ]


def _unchosen(adventure: Adventure, tally: Tally) -> Iterator[tuple[Where, str, str]]:
    for place, choice in adventure.choices.items():
        if place not in tally.taken:
            yield choice.where, choice.label.outline, place


def _untraded(adventure: Adventure, tally: Tally) -> Iterator[tuple[Where, str, str]]:
    for place, shop in adventure.places.items():
        if not isinstance(shop, nodes.Shop):
            continue
        for ware in shop.wares:
            if (place, ware.item) not in tally.traded:
                yield ware.where, f"{'Sell' if ware.price is None else 'Buy'} {ware.item}", place


def _undrawn(adventure: Adventure, tally: Tally) -> list[str]:
    drawn = {draw.card for draw in tally.draws}
    cards = {card.scene for deck in adventure.decks.values() for card in deck}
    never = cards - drawn
    return [scene.name for name, scene in adventure.scenes.items() if name in never]


def _dry_decks(adventure: Adventure, tally: Tally) -> Iterator[DryDraw]:
    times: Counter[str] = Counter()
    for draw, count in tally.draws.items():
        times[draw.place] += count
    for draw, count in tally.draws.items():
        if draw.card is None:
            where, scene = adventure.places[draw.place].where, _scene_name(adventure, draw.place)
            yield DryDraw(where.file, where.line, scene, where.text, times[draw.place], count)


def _ranges(tally: Tally) -> dict[str, Extent]:
    by_name: defaultdict[str, list[Value]] = defaultdict(list)
    for name, value in tally.values:
        by_name[name].append(value)
    ranges = {}
    for name, values in sorted(by_name.items()):
        numbers = [int(value) for value in values if not isinstance(value, str)]
        texts = sorted(value for value in values if isinstance(value, str))
        ranges[name] = Extent(min(numbers, default=None), max(numbers, default=None), texts[:10])
    return ranges


def _problems(tally: Tally, replay: Callable[[int], str]) -> list[Problem]:
    found: dict[object, Problem] = {}
    for run, problem in tally.problems:
        if (same := _identity(problem)) not in found:
            where = problem.where
            command = replay(run)
            found[same] = Problem(where.file, where.line, problem.code, problem.message, 0, command)
        found[same].runs += 1
    return list(found.values())


def _identity(problem: Diagnostic) -> object:
    """An endless loop is caught at any of its lines, but its message names the scene."""
    return problem.message if problem.code == "endless-loop" else (problem.where, problem.code)
