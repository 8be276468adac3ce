"""What a rule system is. The engine knows a system through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, Literal

from msgspec import Struct

from solo.model.grades import Grade
from solo.model.options import Action
from solo.model.play import Play, nothing
from solo.model.world import C, Value, World
from solo.rulebook.checks import Check, CheckForm
from solo.rulebook.combat import Combat
from solo.rulebook.common import CommonWords
from solo.rulebook.definitions import Block
from solo.rulebook.display import Gauge, SheetPart
from solo.rulebook.words import WordsInUse


class Arguments(Struct, Generic[C], frozen=True):
    """What follows a system's command in a script: `@hurt Tansy brains 2`."""

    who: C
    word: str
    amount: int


class SystemCommand(Struct, Generic[C], frozen=True):
    """The form of a command without branches: `@name [CHARACTER] [WORD] [AMOUNT]`."""

    run: Callable[[World[C], Arguments[C]], Play[None]]
    amount: Literal["required", "optional", "none"] = "required"
    """An optional amount is 1 when left out."""
    named: bool = False
    """Whether it may name a character other than the hero."""
    words: Collection[str] = ()
    effect: Literal["harms", "heals", "other"] = "other"
    enough: Callable[[C], int] | None = None
    """The amount past which more does no more to a character, so that no dice need be thrown."""
    in_words: str = ""
    """What a menu says that it does, with `{}` for the amount: "+{} stress"."""


class Reroll(Struct, Generic[C], frozen=True):
    """A command that rolls the hero's last roll again, at a price, and keeps the better."""

    word: str
    """Typed at a menu that has an option with this key, it takes that option instead."""
    affordable: Callable[[C], bool]
    pay: Callable[[C], Play[None]]


class Improvisation(Struct, Generic[C], frozen=True):
    """A command for a deed that no script lists, in the player's own words. No fight offers it."""

    word: str
    """It is left to any choice that could take the line."""
    argument: str
    help: str
    read: Callable[[World[C], str], Action]
    """Makes an action of what follows the word, or raises `Refusal`. It changes nothing."""
    openings: Callable[[C], Sequence[str]]
    """How a hero might go on from the word, for completion."""


class System(ABC, Generic[C]):
    """A rule system, set up for one adventure. Each subclass is made from that one's `Book`."""

    grade_names: Mapping[Grade, str] = {}
    """The system's own word for each grade that has one."""

    def __init__(
        self,
        *,
        character_type: type[C],
        combat: Combat[C],
        checks: Mapping[str, Callable[[CheckForm[C]], Check[C]]],
        commands: Mapping[str, SystemCommand[C]],
        readers: Mapping[str, Callable[[C], Value]],
        spare_readers: Mapping[str, Callable[[C], Value]] | None = None,
        writers: Mapping[str, Callable[[C, int], None]] | None = None,
        variables: Collection[str] = (),
        reroll: Reroll[C] | None = None,
        improvisation: Improvisation[C] | None = None,
        common: CommonWords[C] | None = None,
    ) -> None:
        self.character_type = character_type
        self.combat = combat
        self.checks = checks
        """The commands that end in a grade, `check` among them. Each reads a form or refuses it."""
        self.commands = commands
        """The other commands: `hurt`, `heal`, `rest` and the system's own."""
        self.readers = {name.replace(" ", "_"): read for name, read in readers.items()}
        """The names that scripts can read of a character. `hp` is always among them."""
        self.writers = writers or {}
        """Those of the names that scripts can also set."""
        self.spare_readers = {
            name.replace(" ", "_"): read for name, read in (spare_readers or {}).items()
        }
        """Further names to read, each of which is a plain variable in a script that sets it."""
        self.variables = variables
        """The script variables that the system itself sets."""
        self.reroll = reroll
        self.improvisation = improvisation
        self.common = common or CommonWords(approaches={}, difficulty="{} {}".format, amounts={})

    def keep_to_common_names(self) -> None:
        """Leave every other name to the script, as an adventure for any rules may expect."""
        readers = {**self.spare_readers, **self.readers}
        self.readers = {name: read for name, read in readers.items() if name in ("hp", "max_hp")}
        self.writers, self.spare_readers, self.variables = {}, {}, ()

    @abstractmethod
    def character(self, block: Block) -> C:
        """Read a hero's or a foe's block. The caller adds its `gear:`."""

    @abstractmethod
    def broken_rules(self, hero: C) -> Iterable[str]:
        """The creation rules that a hero breaks, a sentence each."""

    @abstractmethod
    def build(self, name: str, start: C | None, words: WordsInUse) -> Play[C]:
        """Make a legal hero with the player, from a copy of a ready-made one or from nothing."""

    def advance(self, world: World[C]) -> Play[None]:
        """What a `@chapter` brings."""
        return nothing()

    def grow(self, world: World[C], words: WordsInUse) -> Play[None]:
        """One stage of the hero's growth, for `@advance`. Their `rank` has already risen."""
        return nothing()

    def remedies(self, world: World[C]) -> Sequence[Action]:
        """The healing that the hero could give now, outside a fight: see `remedies.py`."""
        return ()

    @abstractmethod
    def is_out(self, who: C) -> bool: ...

    def is_hurt(self, who: C) -> bool:
        """Whether `@heal` could do anything for a character."""
        health = self.health(who)
        return health.now < health.most

    def health(self, who: C) -> Gauge:
        """A character's `gauge`, for those who need none of its words."""
        return self.gauge(who)

    def harm_in_words(self, amount: str) -> str:
        """What `@hurt` does, for a menu: "2d6 damage"."""
        return f"{amount} damage"

    @abstractmethod
    def revive(self, who: C) -> None:
        """Leave a character with the least that keeps them standing."""

    @abstractmethod
    def refresh(self, hero: C) -> None:
        """The long rest between adventures, which mends all that is not for good."""

    def spells_of(self, hero: C) -> Iterable[str]:
        """The keys of the `## Spell:` blocks that a hero may draw on."""
        return ()

    def item_meant(self, who: C, item: str) -> str:
        """The key of the item that a script means by this key, which is usually itself."""
        return item

    @abstractmethod
    def gauge(self, who: C) -> Gauge:
        """Health and conditions at a glance."""

    @abstractmethod
    def sheet(self, who: C) -> Sequence[SheetPart]: ...

    @abstractmethod
    def dice(self, hero: C) -> Collection[int]:
        """The sides of the dice that this hero rolls."""
