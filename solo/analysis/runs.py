"""Plays the numbered runs of a playtest, and counts what happened in them."""

from collections import Counter
from collections.abc import Generator, Iterator

from msgspec import Struct, field

from solo.analysis.autoplay import Exchange, autoplay
from solo.analysis.players import PLAYERS
from solo.dice.notation import Throw
from solo.engine import game, heroes
from solo.engine.stage import Stage
from solo.engine.turns import Flee
from solo.errors import Diagnostic, ScriptError
from solo.model import narration
from solo.model.events import Concluded, Drew, Ending, Event, Lesson
from solo.model.options import Action, ActionKind, Option
from solo.model.play import Request
from solo.model.requests import Ask, Choose
from solo.model.rolls import Offer, Roll
from solo.model.world import Character, Value, World
from solo.script.adventure import Adventure
from solo.script.options import ItemUse, ScriptChoice, Trade
from solo.sources.software import SoftwareDice
from solo.text.lines import Line, line

STALL = 3_000
"""A run has stalled when it gives this many answers and takes no choice that is new to it."""

_COUNTED = frozenset({Choose, Ask, Concluded, Drew, Ending})


class Plan(Struct, frozen=True):
    """With a run's number, this settles everything that happens in it."""

    seed: int
    player: str
    heroes: tuple[str | None, ...]
    """Keys, taken in turn. None has the player build a hero."""
    system: str | None = None
    systems: int = 1
    """How many share the runs, which they take in turn."""

    def hero(self, run: int) -> str | None:
        return self.heroes[(run - 1) // self.systems % len(self.heroes)]

    def entrant(self, hero: str | None) -> str | None:
        """What a hero's runs are counted under. Several systems may have one of that name."""
        return hero if self.systems == 1 else f"{self.system}: {hero}"


class Tally(Struct):
    """What some runs came to. Each count is also by hero."""

    choices: int = 0
    runs: Counter[str | None] = field(default_factory=Counter)
    endings: Counter[tuple[str | None, Ending]] = field(default_factory=Counter)
    contests: Counter[tuple[str | None, Concluded]] = field(default_factory=Counter)
    actions: Counter[tuple[str, ActionKind]] = field(default_factory=Counter)
    """What the hero did, by the place of the fight or the challenge."""
    scenes: set[str] = set()
    taken: set[str] = set()
    """The places of the script's choices."""
    traded: set[tuple[str, str]] = set()
    """The place of a shop, and an item that was bought or sold there."""
    draws: Counter[Drew] = field(default_factory=Counter)
    values: set[tuple[str, Value]] = set()
    """Each variable with each value that it was given."""
    problems: list[tuple[int, Diagnostic]] = []
    """With the number of the run."""

    def add(self, later: "Tally") -> None:
        self.choices += later.choices
        self.runs.update(later.runs)
        self.endings.update(later.endings)
        self.contests.update(later.contests)
        self.actions.update(later.actions)
        self.scenes.update(later.scenes)
        self.taken.update(later.taken)
        self.traded.update(later.traded)
        self.draws.update(later.draws)
        self.values.update(later.values)
        self.problems += later.problems


class _Variables(dict[str, Value]):
    """A world's variables, which note every value that they are given."""

    def __init__(self, values: set[tuple[str, Value]]) -> None:
        self._values = values

    def __setitem__(self, name: str, value: Value) -> None:
        dict.__setitem__(self, name, value)
        self._values.add((name, value))


class _Progress:
    """Counts a run's answers, and notices when they have stopped leading anywhere."""

    def __init__(self, adventure: Adventure, world: World[Character]) -> None:
        self._adventure = adventure
        self._world = world
        self._answers = 0
        self._earlier: set[str] = set()
        self._recent: set[str] = set()

    @property
    def taken(self) -> set[str]:
        """The places of the script's choices."""
        return self._earlier | self._recent

    def add(self, answer: object) -> None:
        if type(answer) is ScriptChoice:
            self._recent.add(answer.place)
        self._answers += 1
        if self._answers % STALL == 0:
            if self._recent <= self._earlier:
                raise ScriptError([self._stall()])
            self._earlier, self._recent = self.taken, set()

    def _stall(self) -> Diagnostic:
        """A stall is put at the first line of its circuit, so that every run names it alike."""
        lines = [self._adventure.choices[place].where for place in self._recent]
        where = min(lines, default=self._adventure.places[self._world.at].where)
        message = f"The game goes round and round here: {STALL:,} answers led to nothing new."
        return Diagnostic(where, "error", "stall", message)


def play(adventure: Adventure, plan: Plan, runs: range) -> Tally:
    tally = Tally()
    for run in runs:
        tally.runs[plan.entrant(plan.hero(run))] += 1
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


def _exchange(request: Request, answer: object) -> list[Line]:
    match request, answer:
        case Choose(), Option(label=label):
            return [line("move" if isinstance(answer, Action) else "chosen", label)]
        case Ask(question=question), str(text):
            return [line("prose", question), line("chosen", text)]
        case Roll(), Offer(words=words):
            return [line("move", words)]
        case Roll(), int(total):
            return [narration.rolled(request, Throw(total, (), "secret" if request.secret else ""))]
    raise TypeError(f"{answer} does not answer {request}")


def _kind_of(request: Choose, answer: object) -> ActionKind | None:
    """What sort of action an answer is in a contest, if it is one."""
    if isinstance(answer, Action):
        return answer.kind
    if request.kind not in ("fight", "challenge"):
        return None
    if isinstance(answer, Flee):
        return "flee"
    return "item" if isinstance(answer, ItemUse) else "script"


def _run(
    adventure: Adventure, plan: Plan, run: int, tally: Tally, *, shown: bool
) -> Generator[Exchange, None, None]:
    """Play a run into the tally. With `shown`, yield all that happens in it too."""
    # Each run has its own stretch of the seed's numbers, so it needs no other run to be replayed.
    player = PLAYERS[plan.player](adventure, SoftwareDice(plan.seed, run << 36))
    hero, watched = plan.hero(run), None if shown else _COUNTED
    if hero:
        who = heroes.ready_made(adventure, hero)
    else:
        who = yield from autoplay(heroes.choose_hero(adventure), player, None, watched)
    hero = plan.entrant(hero)
    world = heroes.new_world(adventure, who)
    world.variables = _Variables(tally.values)
    progress = _Progress(adventure, world)
    play = game.resume(adventure, world, blind=player.picks_blindly)
    try:
        for item, answer in autoplay(play, player, world, watched):
            if shown:
                yield item, answer
            if type(item) is Choose:
                tally.choices += 1
                progress.add(answer)
                if type(answer) is Trade:
                    tally.traded.add((world.at, answer.item))
                if world.frames and (contest := world.contest) and (kind := _kind_of(item, answer)):
                    tally.actions[contest.place, kind] += 1
            elif type(item) is Ask:
                progress.add(answer)
            elif type(item) is Concluded:
                tally.contests[hero, item] += 1
            elif type(item) is Drew:
                tally.draws[item] += 1
            elif type(item) is Ending:
                tally.endings[hero, Ending(item.kind, item.title)] += 1
        if world.frames:
            cut_short = Stage(adventure, world).unwind(lambda _: False)
            tally.contests.update((hero, end) for end in cut_short if isinstance(end, Concluded))
    finally:
        tally.scenes.update(world.visits)
        tally.taken.update(progress.taken)
