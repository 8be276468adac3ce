"""A script's `@check` and `@cast`, and the time that the hero may take over either."""

from msgspec import Struct

from solo.core.dice import Dice
from solo.core.events import Lesson, note
from solo.core.odds import Grade, Outcome, Trial, trial
from solo.core.requests import Option, Play, Roll, Term
from solo.core.rules import decide
from solo.core.text import capitalised, counted
from solo.core.world import World
from solo.systems.mana_and_size import magic, rolls
from solo.systems.mana_and_size.arts import TRIVIAL, Level
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.rolls import TWO_D10
from solo.systems.mana_and_size.sheet import Leanings, Sheet

TIME = "time"
TRAINED = 2

_LESSON = Lesson("Beat the difficulty by 10, or throw 20, for a critical. Throwing 2 is a botch.")
_THRIFT = 0.001
"""What a step of time or a point of mana counts for beside the odds: enough to break a tie."""


class Pace(Struct, frozen=True):
    """One way of going about a check."""

    steps: int = 0
    dice: Dice = TWO_D10
    terms: tuple[Term, ...] = ()
    gain: str = ""

    @property
    def label(self) -> str:
        return f"Take {counted(self.steps, 'step')} of time" if self.steps else "At once"


AT_ONCE = Pace()


def paces(most: int, patience: str) -> tuple[Pace, ...]:
    """The slower ways that `unhurried` opens, up to this many steps."""
    if patience == "dice":
        steps = range(1, min(most, 2) + 1)
        return tuple(Pace(n, Dice(2 + n, 10, n), gain=f"best 2 of {2 + n}d10,") for n in steps)
    steps = range(1, most + 1)
    return tuple(Pace(n, terms=(Term("time", n),), gain=f"+{n},") for n in steps)


class Task(Struct, frozen=True):
    """What a check and a spell have in common."""

    gear: Gear
    stat: str
    skill: str
    difficulty: int
    modifiers: tuple[Term, ...]
    leanings: Leanings
    slower: tuple[Pace, ...]

    def roll(self, hero: Sheet, why: str, pace: Pace) -> Roll:
        own = self.gear.terms(hero, self.stat, self.skill) + hero.meta_terms(self.leanings)
        terms = own + self.modifiers + pace.terms
        return Roll(pace.dice, why, "", terms, self.difficulty, naturals=True)


class Check(Struct, frozen=True):
    task: Task

    @property
    def label(self) -> str:
        name = capitalised(self.task.skill or self.task.stat)
        return f"{name} (unhurried)" if self.task.slower else name

    def possible(self, world: World[Sheet]) -> bool:
        return True

    def trial(self, world: World[Sheet]) -> Trial:
        return self._at(world.hero, AT_ONCE)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero, pace = world.hero, AT_ONCE
        if self.task.slower:
            ways = (AT_ONCE, *self.task.slower)
            options = [_way(way, way.label, way.gain, self._at(hero, way)) for way in ways]
            pace = yield from _take_time(world, options)
        yield _LESSON
        return (yield from _make(world, self._at(hero, pace)))

    def _at(self, hero: Sheet, pace: Pace) -> Trial:
        why = capitalised(self.task.skill or self.task.stat)
        return trial(rolls.check, self.task.roll(hero, why, pace))


class Cast(Struct, frozen=True):
    """A spell in the story. Any time taken over it includes five minutes of preparation."""

    task: Task
    level: Level

    @property
    def label(self) -> str:
        notes = f"{self.level.mana} mana{', unhurried' if self.task.slower else ''}"
        return f"{capitalised(self._name)} ({notes})"

    def possible(self, world: World[Sheet]) -> bool:
        return bool(self._affordable(world.hero))

    def trial(self, world: World[Sheet]) -> Trial:
        if ways := self._affordable(world.hero):
            return self._at(world.hero, ways[0])
        if self.task.skill not in world.hero.arts:
            return trial(_beyond_you, f"the Art of {self.task.skill}")
        return trial(_beyond_you, f"the mana for a {self.level.name} spell")

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        if not (ways := self._affordable(hero)):
            return (yield from self.trial(world).play())
        # Time buys nothing for a spell that is already both free and certain.
        ways = ways[:1] if self._effortless(hero) else ways
        pace = yield from _take_time(world, [self._option(hero, way) for way in ways])
        yield from magic.pay(hero, self.level, _saving(pace))
        return (yield from _make(world, self._at(hero, pace)))

    @property
    def _name(self) -> str:
        return f"{self.level.name} {self.task.skill}"

    def _affordable(self, hero: Sheet) -> list[Pace]:
        ways = (AT_ONCE, *self.task.slower) if self.task.skill in hero.arts else ()
        return [way for way in ways if hero.mana >= magic.needed(hero, self.level, _saving(way))]

    def _effortless(self, hero: Sheet) -> bool:
        return self.level == TRIVIAL and hero.skill(self.task.skill) >= TRAINED

    def _at(self, hero: Sheet, pace: Pace) -> Trial:
        if self._effortless(hero):
            return trial(_without_a_roll, self._name)
        roll = self.task.roll(hero, f"{self._name} spell", pace)
        return trial(rolls.check, roll, magic.naturals(self.level))

    def _option(self, hero: Sheet, pace: Pace) -> Option:
        mana = magic.cost(hero, self.level, _saving(pace))
        label = "Prepare for five minutes" if pace.steps and not pace.gain else pace.label
        return _way(pace, label, f"{mana} mana, {pace.gain}".strip(), self._at(hero, pace), mana)


def _saving(pace: Pace) -> int:
    return magic.FIVE_MINUTES if pace.steps else 0


def _without_a_roll(spell: str) -> Play[Outcome]:
    yield note(
        "A {} spell is nothing to a trained mage. Success, with no roll.", spell, style="good"
    )
    return Outcome(Grade.SUCCESS)


def _beyond_you(lack: str) -> Play[Outcome]:
    yield note("You do not have {}. Failure.", lack, style="bad")
    return Outcome(Grade.FAILURE)


def _way(pace: Pace, label: str, detail: str, attempt: Trial, mana: int = 0) -> Option:
    worth = attempt.odds().chance - _THRIFT * (pace.steps + 2 * mana)
    return Option(f"time {pace.steps}", label, pace, detail, attempt, worth=worth)


def _take_time(world: World[Sheet], options: list[Option]) -> Play[Pace]:
    question = "How long will you take? The story counts the time."
    pace: Pace = (yield from decide(world.hero, question, options)).value
    if pace.steps:
        before = world.variables.get(TIME, 0)
        # A script may have put text in the variable, and then the count starts again.
        now = world.variables[TIME] = pace.steps + (before if isinstance(before, int) else 0)
        yield note("You take {} of time: {} so far.", counted(pace.steps, "step"), now)
    return pace


def _make(world: World[Sheet], attempt: Trial) -> Play[Outcome]:
    outcome = yield from attempt.play()
    if world.fight and outcome.grade is Grade.FUMBLE:
        world.hero.botched = True
    return outcome
