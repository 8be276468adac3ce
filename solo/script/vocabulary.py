"""What the names in an expression mean: variables, the hero's numbers, and `has()` and its kin."""

from collections.abc import Callable, Mapping
from typing import TypeAlias, cast, get_args

from solo.errors import Refusal
from solo.model.situation import Condition
from solo.model.world import Character, Value, World
from solo.rulebook import values
from solo.rulebook.system import System
from solo.script.cast import ALL, Cast
from solo.script.expression import Evaluate
from solo.script.operators import number
from solo.script.syntax.expressions import Function
from solo.text.names import key

Assign: TypeAlias = Callable[[World[Character], Value], None]

TRACKS = ("progress", "setbacks")
_STATES = (*get_args(Condition), "guarding")

_BUILT_IN: dict[str, Evaluate] = {
    "name": lambda world, _: world.hero.name,
    "margin": lambda world, _: world.margin,
}


def _track(world: World[Character], name: str) -> Value:
    if challenge := world.challenge:
        return challenge.progress if name == "progress" else challenge.setbacks
    return world.variables.get(name, 0)


_SPARE: dict[str, Callable[[World[Character]], Value]] = {
    "round": lambda world: world.fight.round if world.fight else 0,
    "rank": lambda world: world.hero.rank,
}
"""Each of these is a plain variable in a script that sets it."""


class Vocabulary:
    def __init__(self, rules: System[Character], characters: Mapping[str, Character]) -> None:
        self._rules = rules
        self.cast = Cast(characters, rules.is_out)
        self._variables: set[str] = set()
        """The names that the script sets, which are all known only once it is compiled."""

    @property
    def given(self) -> set[str]:
        """The names that can be read without the script setting them."""
        rules = self._rules
        return {
            *_BUILT_IN,
            *TRACKS,
            *_SPARE,
            *rules.readers,
            *rules.spare_readers,
            *rules.variables,
        }

    def reader(self, name: str) -> Evaluate:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if read := self._rules.readers.get(name):
            return lambda world, _: read(world.hero)
        if name in TRACKS:
            return lambda world, _: _track(world, name)
        if name in _SPARE:
            return lambda world, _: (
                world.variables.get(name, 0) if name in self._variables else _SPARE[name](world)
            )
        if spare := self._rules.spare_readers.get(name):
            return lambda world, _: (
                world.variables.get(name, 0) if name in self._variables else spare(world.hero)
            )
        return lambda world, _: world.variables.get(name, 0)

    def writer(self, name: str) -> Assign:
        if write := self._rules.writers.get(name):
            return lambda world, value: write(world.hero, number(value))
        if name in _BUILT_IN or name in self._rules.readers:
            raise Refusal(f'The rules keep "{name}", so a script cannot set it.', "read-only")
        self._variables.add(name)

        def assign(world: World[Character], value: Value) -> None:
            # Outside a challenge, the names of its tracks are ordinary variables.
            challenge = world.challenge if name in TRACKS else None
            if challenge is None:
                world.variables[name] = value
            elif name == "progress":
                challenge.progress = max(0, number(value))
            else:
                challenge.setbacks = max(0, number(value))

        return assign

    def is_number(self, world: World[Character], name: str) -> bool:
        """Whether a name can now be set only to a number."""
        return name in self._rules.writers or (name in TRACKS and world.challenge is not None)

    def lookup(self, function: Function, written: str) -> Evaluate:
        """`has`, `count`, `visits`, `hp` or `is` of what stands in its brackets."""
        name = key(written)
        if function == "visits":
            return lambda world, _: world.visits.get(name, 0)
        if function == "hp":
            who = self.cast.read(written)
            return lambda world, _: self._hp(world, who)
        if function == "is":
            return self._is(written)
        if function == "count":
            return lambda world, _: self._count(world, name)
        return lambda world, _: self._count(world, name) > 0 or self._stands_by(world, name)

    def _is(self, written: str) -> Evaluate:
        name, _, word = written.rpartition(",")
        who = self.cast.read(name.strip()) if name else None
        state = values.one_of(word.strip(), _STATES, "condition")

        def holds(one: Character) -> bool:
            if state == "guarding":
                return one.situation.guarding
            return one.situation.has(cast("Condition", state))

        def evaluate(world: World[Character], _rolls: object) -> bool:
            named = self.cast.all_named(world, who)
            for one in named:
                if not holds(one) or self._rules.is_out(one):
                    return False
            return bool(named)

        return evaluate

    def _count(self, world: World[Character], item: str) -> int:
        stack = world.hero.pack.get(self._rules.item_meant(world.hero, item))
        return stack.count if stack else 0

    def _stands_by(self, world: World[Character], kind: str) -> bool:
        ally = world.others.get(kind)
        return ally is not None and ally.side == "party" and not self._rules.is_out(ally)

    def _hp(self, world: World[Character], who: str) -> Value:
        named = self.cast.all_named(world, who)
        if not named and who != ALL:
            named = [self.cast.last_seen(world, who)]
        total = 0
        for one in named:
            total += number(self._rules.readers["hp"](one))
        return total
