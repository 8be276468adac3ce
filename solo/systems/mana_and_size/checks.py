"""A script's `@check` and `@cast`."""

from msgspec import Struct

from solo.model.events import Lesson, note
from solo.model.odds import Grade, Outcome, Trial, foregone, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.systems.mana_and_size import magic, rolls
from solo.systems.mana_and_size.arts import TRIVIAL, Level
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.pace import AT_ONCE, Pace, Way, take_time
from solo.systems.mana_and_size.sheet import Leanings, Sheet
from solo.text.english import capitalised, qualified

TRAINED = 2

_LESSON = Lesson("Beat the difficulty by 10, or throw 20, for a critical. Throwing 2 is a botch.")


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

    def label(self, world: World[Sheet]) -> str:
        return qualified(self._name, "unhurried" * bool(self.task.slower))

    def possible(self, world: World[Sheet]) -> bool:
        return True

    def trial(self, world: World[Sheet]) -> Trial:
        return self._at(world.hero, AT_ONCE)

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        ways = [Way(pace, self._at(world.hero, pace)) for pace in (AT_ONCE, *self.task.slower)]
        way = yield from take_time(world, ways)
        yield _LESSON
        return (yield from _make(world, way.attempt))

    @property
    def _name(self) -> str:
        return capitalised(self.task.skill or self.task.stat)

    def _at(self, hero: Sheet, pace: Pace) -> Trial:
        return trial(rolls.check, self.task.roll(hero, self._name, pace))


class Cast(Struct, frozen=True):
    """A spell in the story. Any time taken over it includes five minutes of preparation."""

    task: Task
    level: Level

    def label(self, world: World[Sheet]) -> str:
        pace = next(iter(self._affordable(world.hero)), AT_ONCE)
        mana = f"{magic.cost(world.hero, self.level, pace.saving)} mana"
        return qualified(capitalised(self._name), mana, "unhurried" * bool(self.task.slower))

    def possible(self, world: World[Sheet]) -> bool:
        return bool(self._affordable(world.hero))

    def trial(self, world: World[Sheet]) -> Trial:
        if affordable := self._affordable(world.hero):
            return self._at(world.hero, affordable[0])
        if self.task.skill not in world.hero.arts:
            return _beyond_you(f"the Art of {self.task.skill}")
        return _beyond_you(f"the mana for a {self.level.name} spell")

    def attempt(self, world: World[Sheet]) -> Play[Outcome]:
        hero = world.hero
        ways = [
            Way(pace, self._at(hero, pace), magic.cost(hero, self.level, pace.saving))
            for pace in self._affordable(hero)
        ]
        if not ways:
            return (yield from self.trial(world).play())
        way = yield from take_time(world, ways)
        yield from magic.pay(hero, self.level, way.pace.saving)
        return (yield from _make(world, way.attempt))

    @property
    def _name(self) -> str:
        return f"{self.level.name} {self.task.skill}"

    def _affordable(self, hero: Sheet) -> list[Pace]:
        known = (AT_ONCE, *self.task.slower) if self.task.skill in hero.arts else ()
        return [pace for pace in known if hero.mana >= magic.needed(hero, self.level, pace.saving)]

    def _at(self, hero: Sheet, pace: Pace) -> Trial:
        if self.level == TRIVIAL and hero.skill(self.task.skill) >= TRAINED:
            return _without_a_roll(self._name)
        roll = self.task.roll(hero, f"{self._name} spell", pace)
        return trial(rolls.check, roll, magic.naturals(self.level))


def _without_a_roll(spell: str) -> Trial:
    words = "A {} spell is nothing to a trained mage. Success, with no roll."
    return foregone(Outcome(Grade.SUCCESS), note(words, spell, style="good"))


def _beyond_you(lack: str) -> Trial:
    return foregone(Outcome(Grade.FAILURE), note("You do not have {}. Failure.", lack, style="bad"))


def _make(world: World[Sheet], attempt: Trial) -> Play[Outcome]:
    outcome = yield from attempt.play()
    if world.fight and outcome.grade is Grade.FUMBLE:
        world.hero.botched = True
    return outcome
