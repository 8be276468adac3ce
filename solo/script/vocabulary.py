"""What the names in an expression mean: variables, the hero's numbers, and `has()` and its kin."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from solo.errors import Refusal
from solo.model.world import Character, Value, World
from solo.rulebook.rules import Rules
from solo.script.operators import number

Evaluate: TypeAlias = Callable[[World[Any], Sequence[int]], Value]
"""Gives a value from the world and from the totals of the expression's dice."""
Assign: TypeAlias = Callable[[World[Any], Value], None]

TRACKS = ("progress", "setbacks")

_BUILT_IN: dict[str, Evaluate] = {
    "name": lambda world, _: str(world.hero.name),
    "margin": lambda world, _: world.margin,
}


class Vocabulary:
    def __init__(self, rules: Rules[Any], cast: Mapping[str, Character]) -> None:
        self._rules = rules
        self._cast = cast

    @property
    def given(self) -> set[str]:
        """The names that can be read without the script setting them."""
        return {*_BUILT_IN, *TRACKS, *self._rules.readers, *self._rules.variables}

    def reader(self, name: str) -> Evaluate:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        if read := self._rules.readers.get(name):
            return lambda world, _: read(world.hero)
        if name in TRACKS:
            return lambda world, _: getattr(world.challenge, name, world.variables.get(name, 0))
        return lambda world, _: world.variables.get(name, 0)

    def writer(self, name: str) -> Assign:
        if write := self._rules.writers.get(name):
            return lambda world, value: write(world.hero, number(value))
        if name in _BUILT_IN or name in self._rules.readers:
            raise Refusal(f'The rules keep "{name}", so a script cannot set it.', "read-only")

        def assign(world: World[Any], value: Value) -> None:
            # Outside a challenge, the names of its tracks are ordinary variables.
            if name in TRACKS and world.challenge:
                setattr(world.challenge, name, max(0, number(value)))
            else:
                world.variables[name] = value

        return assign

    def is_number(self, world: World[Any], name: str) -> bool:
        """Whether a name can now be set only to a number."""
        return name in self._rules.writers or (name in TRACKS and world.challenge is not None)

    def lookup(self, function: str, name: str) -> Evaluate:
        """`has`, `count`, `visits` or `hp` of a name's key."""
        if function == "visits":
            return lambda world, _: world.visits.get(name, 0)
        if function == "hp":
            return lambda world, _: self._hp(world, name)
        if function == "count":
            return lambda world, _: self._count(world, name)
        return lambda world, _: self._count(world, name) > 0 or self._stands_by(world, name)

    def named(self, world: World[Any], kind: str) -> Any:
        """The character present under this key, if any: the first standing, where there is one."""
        found = [who for who in world.present if who.kind == kind]
        return min(found, key=self._rules.is_out, default=None)

    def _count(self, world: World[Any], item: str) -> int:
        stack = world.hero.pack.get(self._rules.item_meant(world.hero, item))
        return int(stack.count) if stack else 0

    def _stands_by(self, world: World[Any], kind: str) -> bool:
        ally = world.others.get(kind)
        return ally is not None and ally.side == "party" and not self._rules.is_out(ally)

    def _hp(self, world: World[Any], kind: str) -> Value:
        gone = (who for who in world.others.values() if who.kind == kind)
        return self._rules.readers["hp"](self.named(world, kind) or next(gone, self._cast[kind]))
