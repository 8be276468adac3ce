"""What a game in progress asks for: a roll, a choice or a line of text.

Rule code is a generator. It yields a request and is sent the answer, or yields an event.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from solo.core.dice import Dice
from solo.core.events import Event

if TYPE_CHECKING:
    from solo.core.odds import Trial


class Term(Struct, frozen=True, gc=False):
    """One named number in a sum: "Stealth 2", "wet boots -2"."""

    label: str
    value: int


def terms(*named: tuple[str, int]) -> tuple[Term, ...]:
    """The parts of a sum, without those that add nothing."""
    return tuple([Term(label, value) for label, value in named if value])


def total(terms: Sequence[Term]) -> int:
    return sum([term.value for term in terms])


class Offer(Struct, frozen=True):
    """A result that the player may take in place of a roll, by typing its words."""

    total: int
    """What the dice are taken to show."""
    gives: str
    worthwhile: bool = False
    """Whether to stop and offer it even when the dice would roll by themselves."""

    @property
    def words(self) -> str:
        return f"take {self.total}"


class Roll(Struct, frozen=True):
    """Asks for dice. The answer is their kept total, without the terms, or one of the offers.

    The driver shows every roll with its whole sum, so the rule adds only its `Verdict`.
    """

    dice: Dice
    why: str
    """What is rolled, to follow "Your" or a name: "Stealth", "damage"."""
    who: str = ""
    """Empty for the player's own rolls, otherwise a name: see `Character.roller`."""
    terms: tuple[Term, ...] = ()
    against: int | None = None
    """The number that dice and terms must reach, if it is known."""
    under: bool = False
    """The terms make a target instead, which the dice must not pass."""
    better: Literal["high", "low", "unknown"] = "high"
    """Which of two results a reroll keeps."""
    secret: bool = False
    offers: tuple[Offer, ...] = ()
    key: str = ""
    """Tells one of a script's rolls from another of the same dice, in a save. It is not shown."""
    naturals: bool = False
    """Whether the lowest throw always fails, and the highest may succeed whatever is needed."""
    aim: str = ""
    """What the roll is after, where there is no number to name: "It must beat Eel's d8"."""

    @property
    def bonus(self) -> int:
        return total(self.terms)

    @property
    def needs(self) -> int | None:
        """What the dice alone must reach, or stay at or under."""
        if self.under:
            return self.bonus
        return None if self.against is None else self.against - self.bonus

    def reaches(self, thrown: int) -> bool:
        """Whether this total of the dice is what they need."""
        needs = self.needs
        return needs is not None and (thrown <= needs if self.under else thrown >= needs)


class Option(Struct, frozen=True):
    key: str
    """Names the option in a save, so it is unique in its menu and outlives a change of wording."""
    label: str
    value: Any = None
    """Whatever the asker wants back."""
    detail: str = ""
    trial: "Trial | None" = None
    """The roll that this option leads to, for its odds."""
    goal: str = ""
    """Words to follow the odds: "to hit"."""
    worth: float | None = None
    """How good a move this is. Foes, allies and the careful playtester take the highest."""


class Choose(Struct, frozen=True):
    """Asks for one of the options, and is answered with that `Option`."""

    question: str
    options: Sequence[Option]
    kind: Literal["story", "challenge", "fight", "rule", "hero"] = "rule"
    items: Sequence[Option] = ()
    """Further legal answers that no menu lists: the items and remedies that `use` can name."""


class Ask(Struct, frozen=True):
    """Asks for a line of text, and is answered with what `read` makes of it."""

    key: str
    question: str
    read: Callable[[str], Any] = str
    """Raises `Refusal` to explain a bad answer. It changes nothing, and may be called twice."""
    default: str | None = None
    """What an empty line means. With none, an empty line is refused."""
    words: Sequence[str] = ()
    """Completions."""
    kind: Literal["story", "hero"] = "hero"


Request: TypeAlias = Roll | Choose | Ask

T = TypeVar("T")
Play: TypeAlias = Generator[Request | Event, Any, T]


def worth_of(option: Option) -> float:
    return option.worth or 0


def best(options: Iterable[Option]) -> Option:
    """The option worth most, and the first of those that tie."""
    return max(options, key=worth_of)


def best_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=worth_of, reverse=True)
