"""An author's words, with a hole for each pair of braces: a value, or words that vary."""

import re
from typing import TypeAlias

from msgspec import Struct

from solo.model.world import Character, World
from solo.script.expression import Expression
from solo.script.operators import shown
from solo.text import emphasis

_MARKED = re.compile(r"[*_\\]")
_AFTER_NO_SPACE = (" ", "\n", *".,;:!?…)”’")


class Either(Struct, frozen=True):
    """`{cross: sharply | softly}`."""

    text: str
    condition: Expression
    yes: "Template"
    no: "Template"


class Series(Struct, frozen=True):
    """`{once | again}`, or going round, `{& tick | tock}`."""

    text: str
    place: str
    steps: "tuple[Template, ...]"
    goes_round: bool

    def step(self, times_shown: int) -> "Template":
        if self.goes_round:
            return self.steps[times_shown % len(self.steps)]
        return self.steps[min(times_shown, len(self.steps) - 1)]


Hole: TypeAlias = Expression | Either | Series


class Wording(Struct):
    """A template as it now reads: nothing in it varies, and only its values are still open."""

    text: str
    values: list[Expression]
    series: list[str]
    """The places of the sequences that it has taken a step from."""

    def plain(self, world: World[Character]) -> str:
        values = [shown(value.evaluate(world, ())) for value in self.values]
        return emphasis.plain(self.text, tuple(values))

    def advance(self, world: World[Character]) -> None:
        for place in self.series:
            world.sequences[place] = world.sequences.get(place, 0) + 1


class Template(Struct, frozen=True):
    text: str
    holes: tuple[Hole, ...] = ()

    def wording(self, world: World[Character]) -> Wording:
        if not self.holes:
            return Wording(self.text.strip(" "), [], [])
        first, *pieces = self.text.split(emphasis.HOLE)
        found = Wording(first, [], [])
        for hole, following in zip(self.holes, pieces, strict=True):
            if isinstance(hole, Expression):
                found.values.append(hole)
                found.text += emphasis.HOLE + following
                continue
            if isinstance(hole, Series):
                found.series.append(hole.place)
                chosen = hole.step(world.sequences.get(hole.place, 0))
            else:
                chosen = hole.yes if hole.condition.evaluate(world, ()) else hole.no
            inner = chosen.wording(world)
            found.values += inner.values
            found.series += inner.series
            if not inner.text and following.startswith(_AFTER_NO_SPACE):
                # Words that are left out take their space with them.
                found.text = found.text.removesuffix(" ")
            found.text += inner.text + following
        found.text = found.text.strip(" ")
        return found

    def plain(self, world: World[Character]) -> str:
        """The words as they now read. No sequence moves on."""
        return self.wording(world).plain(world)

    def spoken(self, world: World[Character]) -> str:
        """The words as they now read, after which each sequence in them moves on."""
        wording = self.wording(world)
        words = wording.plain(world)
        wording.advance(world)
        return words

    def advance(self, world: World[Character]) -> None:
        self.wording(world).advance(world)

    @property
    def outline(self) -> str:
        """The words with no world to fill them from: each hole shows as it was written."""
        if not (self.holes or _MARKED.search(self.text)):
            return self.text
        written = [f"{{{hole.text}}}" for hole in self.holes]
        return emphasis.plain(self.text, tuple(written))
