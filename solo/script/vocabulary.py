"""What the names in an expression mean: variables, the hero's numbers, and `has()` and its kin."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from solo.errors import Refusal
from solo.model.world import Character, Value, World
from solo.rulebook.system import System
from solo.script.expression import Evaluate
from solo.script.operators import number
from solo.script.syntax.expressions import Function

Assign: TypeAlias = Callable[[World[Character], Value], None]

TRACKS = ("progress", "setbacks")

_BUILT_IN: dict[str, Evaluate] = {
    "name": lambda world, _: world.hero.name,
    "margin": lambda world, _: world.margin,
}


def _track(world: World[Character], name: str) -> Value:
    if challenge := world.challenge:
        return challenge.progress if name == "progress" else challenge.setbacks
    return world.variables.get(name, 0)


class Vocabulary:
    def __init__(self, rules: System[Character], cast: Mapping[str, Character]) -> None:
        self._rules = rules
        self._cast = cast
        self._variables: set[str] = set()
        """The names that the script sets, which are all known only once it is compiled."""

    @property
    def given(self) -> set[str]:
        """The names that can be read without the script setting them."""
        rules = self._rules
        return {*_BUILT_IN, *TRACKS, *rules.readers, *rules.spare_readers, *rules.variables}

    def reader(self, name: str) -> Evaluate:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if read := self._rules.readers.get(name):
            return lambda world, _: read(world.hero)
        if name in TRACKS:
            return lambda world, _: _track(world, name)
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

    def lookup(self, function: Function, name: str) -> Evaluate:
        """`has`, `count`, `visits` or `hp` of a name's key."""
        if function == "visits":
            return lambda world, _: world.visits.get(name, 0)
        if function == "hp":
            return lambda world, _: self._hp(world, name)
        if function == "count":
            return lambda world, _: self._count(world, name)
        return lambda world, _: self._count(world, name) > 0 or self._stands_by(world, name)

    def named(self, world: World[Character], kind: str) -> Character | None:
        """The character present under this key, if any: the first standing, where there is one."""
        found = [who for who in world.present if who.kind == kind]
        return min(found, key=self._rules.is_out, default=None)

    def _count(self, world: World[Character], item: str) -> int:
        stack = world.hero.pack.get(self._rules.item_meant(world.hero, item))
        return stack.count if stack else 0

    def _stands_by(self, world: World[Character], kind: str) -> bool:
        ally = world.others.get(kind)
        return ally is not None and ally.side == "party" and not self._rules.is_out(ally)

    def _hp(self, world: World[Character], kind: str) -> Value:
        gone = (who for who in world.others.values() if who.kind == kind)
        return self._rules.readers["hp"](self.named(world, kind) or next(gone, self._cast[kind]))
