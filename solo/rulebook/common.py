"""The common words, in which one adventure can be written for every system."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Literal, get_args

from msgspec import Struct

from solo.model.events import note
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, foregone
from solo.model.play import Play
from solo.model.world import C, World
from solo.rulebook.checks import Check, CheckForm

ANY = "any"
"""What `rules:` says in such an adventure."""

Approach = Literal[
    "force", "leap", "sneak", "notice", "know", "tinker", "persuade", "deceive", "endure", "brave"
]
Difficulty = Literal["easy", "moderate", "hard", "daunting"]
Size = Literal["light", "heavy"]
Gear = Literal["blade", "great weapon", "bow", "light armour", "heavy armour"]

MAGIC = "magic"
APPROACHES: tuple[str, ...] = (*get_args(Approach), MAGIC)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
RANKS = 5
"""Of foes. The first is a match for a new hero, and the last for one of ten stages."""


class CommonWords(Struct, Generic[C], frozen=True, kw_only=True):
    """What a system means by each."""

    approaches: Mapping[Approach, Sequence[str]]
    """What a check of the system's own would test. A hero uses whichever gives the best odds."""
    difficulty: Callable[[str, Difficulty], str]
    """Gives the system's own words for a check, from what is tested: "stealth 15"."""
    amounts: Mapping[Size, Sequence[str]]
    """Dice or a number for each rank of foe: a sixth and a third of the health of its match."""
    magic: Callable[[CheckForm[C], Difficulty], Check[C]] | None = None
    """Reads a check of the approach `magic`, if the system has any."""


class NoMagic(Check[C], frozen=True):
    """The approach `magic`, under rules that have none."""

    def label(self, world: World[C]) -> str:
        return "Magic"

    def possible(self, world: World[C]) -> bool:
        return False

    def trial(self, world: World[C]) -> Trial:
        return foregone(Outcome(Grade.FAILURE), note("You have no magic.", style="bad"))

    def attempt(self, world: World[C]) -> Play[Outcome]:
        return self.trial(world).play()
