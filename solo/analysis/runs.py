"""Plays the numbered runs of a playtest, and counts what happened in them."""

from collections import Counter
from collections.abc import Generator, Iterator
from typing import Any

from msgspec import Struct, field

from solo.analysis.autoplay import autoplay
from solo.analysis.players import PLAYERS
from solo.dice.notation import Throw
from solo.engine import game, heroes
from solo.engine.stage import Stage
from solo.errors import Diagnostic, ScriptError
from solo.model import narration
from solo.model.events import Concluded, Ending, Event, Lesson
from solo.model.requests import Ask, Choose
from solo.model.rolls import Offer, Roll
from solo.model.world import Value, World
from solo.script.adventure import Adventure
from solo.sources.software import SoftwareDice
from solo.text.lines import Line, line

STALL = 3_000
"""A run has stalled when it gives this many answers and takes no choice that is new to it."""

_COUNTED = frozenset({Choose, Ask, Concluded, Ending})


class Plan(Struct, frozen=True):
    """With a run's number, this settles everything that happens in it."""

    seed: int
    player: str
    heroes: tuple[str | None, ...]
    """Keys, taken in turn. None has the player build a hero."""

    def hero(self, run: int) -> str | None:
        return self.heroes[(run - 1) % len(self.heroes)]


class Tally(Struct):
    """What some runs came to. Each count is also by hero."""

    choices: int = 0
    runs: Counter[str | None] = field(default_factory=Counter)
    endings: Counter[tuple[str | None, Ending]] = field(default_factory=Counter)
    contests: Counter[tuple[str | None, Concluded]] = field(default_factory=Counter)
    scenes: set[str] = set()
    taken: set[str] = set()
    """The places of the script's choices."""
    values: set[tuple[str, Value]] = set()
    """Each variable with each value that it was given."""
    problems: list[tuple[int, Diagnostic]] = []
    """With the number of the run."""

    def add(self, later: "Tally") -> None:
        self.choices += later.choices
        for counts in ("runs", "endings", "contests", "scenes", "taken", "values"):
            getattr(self, counts).update(getattr(later, counts))
        self.problems += later.problems


class _Variables(dict[str, Value]):
    """A world's variables, which note every value that they are given."""

    __slots__ = ("note",)
    note: Any

    def __setitem__(self, name: str, value: Value) -> None:
        dict.__setitem__(self, name, value)
        self.note((name, value))


def play(adventure: Adventure, plan: Plan, runs: range) -> Tally:
    tally = Tally()
    for run in runs:
        tally.runs[plan.hero(run)] += 1
        try:
            for _ in _run(adventure, plan, run, tally, shown=False):
                pass
        except ScriptError as error:
            tally.problems.append((run, error.diagnostics[0]))
    return tally


def transcript(adventure: Adventure, plan: Plan, run: int) -> Iterator[Line]:
    """One run as a player would have seen it. It raises the run's problem, if it has one."""
    held: list[Line] = []
    try:
        for item, answer in _run(adventure, plan, run, Tally(), shown=True):
            if isinstance(item, Lesson):
                continue
            if isinstance(item, Event):
                held = narration.narrate(held, [item])
            else:
                held += _exchange(item, answer)
            # The last line waits, because a verdict may yet join it.
            yield from held[:-1]
            del held[:-1]
    except ScriptError:
        yield from held
        raise
    yield from held


def _exchange(request: Roll | Choose | Ask, answer: Any) -> list[Line]:
    if isinstance(request, Choose):
        return [line("move" if callable(answer.value) else "chosen", answer.label)]
    if isinstance(request, Ask):
        return [line("prose", request.question), line("chosen", answer)]
    if isinstance(answer, Offer):
        return [line("move", answer.words)]
    return [narration.rolled(request, Throw(answer, (), "secret" * request.secret))]


def _run(
    adventure: Adventure, plan: Plan, run: int, tally: Tally, *, shown: bool
) -> Generator[tuple[Any, Any], None, None]:
    """Play a run into the tally. With `shown`, yield all that happens in it too."""
    # Each run has its own stretch of the seed's numbers, so it needs no other run to be replayed.
    player = PLAYERS[plan.player](adventure, SoftwareDice(plan.seed, run << 36))
    hero, watched = plan.hero(run), None if shown else _COUNTED
    if hero:
        who = heroes.ready_made(adventure, hero)
    else:
        who = yield from autoplay(heroes.choose(adventure), player, None, watched)
    world = heroes.new_world(adventure, who)
    variables = world.variables = _Variables()
    variables.note = tally.values.add
    known: set[str] = set()
    recent: set[str] = set()
    answers = choices = 0
    try:
        for item, answer in autoplay(game.resume(adventure, world), player, world, watched):
            if shown:
                yield item, answer
            kind = type(item)
            if kind is Choose or kind is Ask:
                answers += 1
                if kind is Choose:
                    choices += 1
                    if type(answer.value) is str:
                        recent.add(answer.value)
                if not answers % STALL:
                    if recent <= known:
                        raise ScriptError([_stall(adventure, world, recent)])
                    known, recent = known | recent, set()
            elif kind is Concluded:
                tally.contests[hero, item] += 1
            elif kind is Ending:
                tally.endings[hero, Ending(item.kind, item.title)] += 1
        if world.frames:
            cut_short = Stage(adventure, world).unwind(lambda _: False)
            tally.contests.update((hero, end) for end in cut_short if isinstance(end, Concluded))
    finally:
        tally.choices += choices
        tally.scenes.update(world.visits)
        tally.taken.update(known, recent)


def _stall(adventure: Adventure, world: World[Any], circuit: set[str]) -> Diagnostic:
    """A stall is put at the first line of its circuit, so that every run names it alike."""
    lines = [adventure.choices[place].where for place in circuit & adventure.choices.keys()]
    where = min(lines, default=adventure.places[world.at].where)
    message = f"The game goes round and round here: {STALL:,} answers led to nothing new."
    return Diagnostic(where, "error", "stall", message)
