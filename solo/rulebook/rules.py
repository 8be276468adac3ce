"""The protocols that a rule system fulfils. The engine knows a system through these alone."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, Literal, Protocol

from msgspec import Struct

from solo.errors import Where
from solo.model.odds import Outcome, Trial
from solo.model.options import Option
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.world import C, Fight, Turn, Value, World
from solo.rulebook.definitions import Block


class CheckForm(Struct, Generic[C], frozen=True):
    """A `@check`, `@cast` or like line, split up. Options whose condition is false are left out."""

    subject: str
    """The key of the words before the first comma: "stealth 15"."""
    options: tuple[str, ...]
    """The key of each option that is not a modifier."""
    modifiers: tuple[Term, ...]
    place: str
    where: Where
    cast: Mapping[str, C]
    """The adventure's characters as defined, by key, for options that name one."""


class Check(Protocol[C]):
    def label(self, world: World[C]) -> str:
        """What `trial` would test now, to go beside its odds in a menu: "Stealth"."""

    def possible(self, world: World[C]) -> bool:
        """False only for a spell that the hero cannot cast, whose choice is not offered."""

    def trial(self, world: World[C]) -> Trial:
        """The roll as the hero would best make it now, spending nothing."""

    def attempt(self, world: World[C]) -> Play[Outcome]:
        """Make the check, with its questions, costs and consequences."""


class Order(Struct, Generic[C], frozen=True):
    """A system's command as a script gave it: `@hurt Tansy brains 2`."""

    who: C
    word: str
    amount: int


class Command(Struct, Generic[C], frozen=True):
    """The form of a command without branches: `@name [CHARACTER] [WORD] [AMOUNT]`."""

    run: Callable[[World[C], Order[C]], Play[None]]
    amount: Literal["required", "optional", "none"] = "required"
    """An optional amount is 1 when left out."""
    named: bool = False
    """Whether it may name a character other than the hero."""
    words: Collection[str] = ()
    effect: Literal["harms", "heals", "other"] = "other"


class Gauge(Struct, frozen=True):
    """A bar of health, mana or progress."""

    label: str
    now: int
    most: int
    remarks: tuple[str, ...] = ()
    """Conditions and spare resources, a word or two each."""
    square: int | None = None
    """Where a fighter stands, in systems whose ground is a line."""


class Section(Struct, frozen=True):
    """Part of a character sheet, as rows of a label and a value."""

    title: str
    rows: Sequence[tuple[str, str]]


class Reroll(Struct, Generic[C], frozen=True):
    """A command that rolls the hero's last roll again, at a price, and keeps the better."""

    word: str
    """Typed at a menu that has an option with this key, it takes that option instead."""
    affordable: Callable[[C], bool]
    pay: Callable[[C], Play[None]]


class Combat(Protocol[C]):
    """A system's part in the one fight loop.

    A round is the turns that `schedule` gives. A turn is opened, takes actions while it has any
    left, and is closed. The game may be saved between any two of these calls, so whatever must
    be remembered is kept on the characters, the turn or the fight.
    """

    @property
    def terms(self) -> Mapping[str, Callable[[str], object]]:
        """The system's own keys in a fight's body, with readers that refuse or return a value."""

    def begin(self, world: World[C], fight: Fight, arrivals: Sequence[C]) -> Play[None]:
        """Bring fighters in: everyone in round 0, the hero first, and later any who enter."""

    def schedule(self, world: World[C], fight: Fight) -> list[Turn]:
        """The turns of the round that is beginning. Those of anyone who is out are skipped."""

    def open_turn(self, world: World[C], turn: Turn, who: C) -> Play[None]: ...

    def actions(self, world: World[C], turn: Turn, who: C) -> list[Option]:
        """What a fighter can do now: at least one option, each with its worth.

        An option's value is a function of no arguments that returns the `Play` of the action,
        which takes its cost off `turn.actions`.
        """

    def spend(self, world: World[C], turn: Turn, check: Check[C] | None) -> Play[None]:
        """Pay for the hero's use of an item or a script's choice, which may open with a check."""

    def close_turn(self, world: World[C], turn: Turn, who: C) -> Play[None]: ...

    def end(self, world: World[C]) -> None:
        """Clear whatever lasts only for a fight."""


class Rules(Protocol[C]):
    """A rule system, set up from the `Book` of one adventure."""

    @property
    def character_type(self) -> type[C]: ...

    @property
    def readers(self) -> Mapping[str, Callable[[C], Value]]:
        """The names that scripts can read of a character. `hp` is always among them."""

    @property
    def writers(self) -> Mapping[str, Callable[[C, int], None]]:
        """Those of the names that scripts can also set."""

    @property
    def variables(self) -> Collection[str]:
        """The script variables that the system itself sets."""

    @property
    def checks(self) -> Mapping[str, Callable[[CheckForm[C]], Check[C]]]:
        """The commands that end in a grade, `check` among them. Each reads a form or refuses it."""

    @property
    def commands(self) -> Mapping[str, Command[C]]:
        """The other commands: `hurt`, `heal`, `rest` and the system's own."""

    @property
    def combat(self) -> Combat[C]: ...

    @property
    def reroll(self) -> Reroll[C] | None: ...

    def character(self, block: Block) -> C:
        """Read a hero's or a foe's block. The caller adds its `gear:`."""

    def faults(self, hero: C) -> Iterable[str]:
        """The creation rules that a hero breaks, a sentence each."""

    def build(self, name: str, start: C | None) -> Play[C]:
        """Make a legal hero with the player, from a copy of a ready-made one or from nothing."""

    def advance(self, world: World[C]) -> Play[None]:
        """What a `@chapter` brings."""

    def remedies(self, world: World[C]) -> Sequence[Option]:
        """The healing that the hero could give now outside a fight: see `core/remedies.py`.

        An option's value is a function of no arguments that returns the `Play` of the casting.
        """

    def is_out(self, who: C) -> bool: ...

    def revive(self, who: C) -> None:
        """Leave a character with the least that keeps them standing."""

    def item_meant(self, who: C, item: str) -> str:
        """The key of the item that a script means by this key, which is usually itself."""

    def gauge(self, who: C) -> Gauge:
        """Health and conditions at a glance."""

    def sheet(self, who: C) -> Sequence[Section]: ...

    def dice(self, hero: C) -> Collection[int]:
        """The sides of the dice that this hero rolls."""


def at_fight_menu(world: World[C]) -> bool:
    """Whether the choices now being weighed are a fight's own, which `Combat.spend` pays for."""
    frames = world.frames
    return bool(frames) and frames[-1].kind == "fight" and frames[-1].place == world.at


def one_action(_world: object, turn: Turn, _check: object) -> Play[None]:
    """`Combat.spend`, for a system in which everything costs the same."""
    turn.actions -= 1
    return nothing()


def item_named(_who: object, item: str) -> str:
    """`Rules.item_meant`, for a system in which an item has only its own name."""
    return item


def no_remedies(_world: object) -> Sequence[Option]:
    """`Rules.remedies`, for a system with no healing spells."""
    return ()


def nothing(*_: object) -> Play[None]:
    """A play in which nothing happens, and so also a hook that a system has no use for."""
    yield from ()
