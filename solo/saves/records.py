"""What a save holds. Any change here is a change of the save format: see `docs/saves.md`."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from solo.dice.notation import Dice, Throw
from solo.errors import SoloError
from solo.model.consulting import Reading, Thrown
from solo.model.rolls import Better
from solo.model.world import Stack, Value
from solo.saves.veteran import Veteran
from solo.sources.tray import Part
from solo.text.lines import Line

FORMAT = 3

VETERAN = "(veteran)"
"""Stands for the key of a hero. No defined name holds a bracket."""

State: TypeAlias = dict[str, Any]
"""A `World` as plain dictionaries and lists, with the hashes of its scenes' outlines."""


class SaveError(SoloError):
    """A game cannot be read or written. Its file is as it was."""


class Header(Struct, frozen=True):
    """How a game began."""

    adventure: str
    """A bundled adventure's name, or a full path."""
    title: str
    system: str
    seed: int
    hero: str | None = None
    """The key of the hero, if the player was not to be asked."""
    scene: str | None = None
    """The key of the first scene, if it is not the adventure's own."""
    kept: bool = False
    """Whether this is a copy that the player made, to come back to."""
    settings: tuple[tuple[str, Value], ...] = ()
    """The variables that were set before the first scene."""
    gear: tuple[Stack, ...] = ()
    """What the hero was given then."""
    debug: bool = False
    """Whether the game was begun for debugging, or has been changed by hand. It earns nothing."""
    game: int = 0
    """A random number that a game shares only with its copies. Before format 3 there is none."""
    veteran: Veteran | None = None
    """A copy of the one who plays, if `hero` is `VETERAN`. Otherwise, of the one who last did."""
    from_menu: bool = False
    """Whether the veteran was chosen at the menu of heroes, to which `undo` then goes back."""
    tables: tuple[str, ...] = ()
    """The full paths of the files and folders that `--tables` has named."""

    @property
    def guest(self) -> Veteran | None:
        """The veteran who plays, if one does."""
        return self.veteran if self.hero == VETERAN else None

    @property
    def identity(self) -> int:
        return self.game or self.seed


class RollKey(Struct, frozen=True, array_like=True):
    """Enough of a roll to tell whether the game still asks for it. Wording is no part of it."""

    own: bool
    """Whether it is the player's own, and is in sight."""
    subject: str
    """What a script rolls for. The rules' own rolls have none."""
    dice: Dice
    bonus: int
    needs: int | None


class Status(Struct, frozen=True):
    """Where a game stands."""

    hero: str = ""
    scene: str = ""
    ending: str | None = None
    awaits: RollKey | None = None
    """The roll that is open, so that a later version can tell if it asks for another."""
    title: str = ""
    """What the player calls a story of their own."""


class Chose(Struct, frozen=True, array_like=True, tag=1):
    menu: Literal["story", "challenge", "fight", "rule", "hero"]
    option: str


class Replied(Struct, frozen=True, array_like=True, tag=2):
    asker: Literal["story", "hero"]
    question: str
    """The key of the `Ask`."""
    text: str


class Rolled(Struct, frozen=True, array_like=True, tag=3):
    roll: RollKey
    throw: Throw
    last: Dice | None = None
    """The real dice that were thrown last, if they were not all that the roll still needed."""
    again: bool = False
    """Whether the player then paid to roll it again."""
    spare: Part | None = None
    """Real dice that were thrown with it, for its sequel."""
    better: Better = "unknown"
    """Which way the one who rolled would have the dice fall."""


class Landed(Struct, frozen=True, array_like=True, tag=4):
    """Real dice were thrown towards a roll that needs more."""

    roll: RollKey
    part: Part


class Took(Struct, frozen=True, array_like=True, tag=5):
    """An offer was taken in place of a roll."""

    roll: RollKey
    total: int
    spare: Part | None = None


class Wrote(Struct, frozen=True, array_like=True, tag=6):
    """The player wrote a line of their own story. Whatever was asked is still open."""

    text: str


class Consulted(Struct, frozen=True, array_like=True, tag=7):
    """A table was read from its file."""

    table: str
    thrown: tuple[Thrown, ...]
    reading: Reading


Answer: TypeAlias = Chose | Replied | Rolled | Landed | Took | Wrote | Consulted


class Given(Struct, frozen=True, array_like=True):
    """An answer, and how it was given."""

    answer: Answer | None
    """None for the start of the game, and where an author has changed the world by hand."""
    prompted: bool = False
    """Whether the player gave it at a prompt, so that `undo` comes back to it."""
    fixable: bool = False
    """Whether it is a throw of real dice, which `fix` can correct."""
    counter: int = 0
    """How many numbers the software dice had used by then."""

    @property
    def own_roll(self) -> bool:
        return isinstance(self.answer, Rolled) and self.answer.roll.own


class Entry(Struct):
    """An answer and all that came of it, up to the next request."""

    given: Given
    edition: int
    """The adventure's checksum when the answer was given, or 0 if that is not known."""
    replaced: tuple[Given, ...] = ()
    """For a roll that is rolled again: itself and all that had followed it, for `undo`."""
    held: tuple[Given, ...] = ()
    """Answers from before the step changed, which stand if it asks for them again."""
    lines: list[Line] = []
    state: State | None = None
    """The world at the last checkpoint that was passed, if any was."""
    outlines: dict[int, bytes] = {}
    """The scenes' outlines that the state names by hash, and that the save may not have yet."""
