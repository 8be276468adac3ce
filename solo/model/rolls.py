"""A request for dice, and the named numbers that go with them."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, cast

from msgspec import Struct, structs

from solo.dice.notation import Dice
from solo.model.grades import Odds
from solo.model.play import Play, Request

T = TypeVar("T")

Better = Literal["high", "low", "unknown"]


class Term(Struct, frozen=True, gc=False):
    """One named number in a sum: "Stealth 2", "wet boots -2"."""

    label: str
    value: int


def terms(*named: tuple[str, int]) -> tuple[Term, ...]:
    """The parts of a sum, without those that add nothing."""
    found = []
    for label, value in named:
        if value:
            found.append(Term(label, value))
    return tuple(found)


def total(terms: Sequence[Term]) -> int:
    # This is the commonest call in a fight, and a loop takes half as long as `sum`.
    added = 0
    for term in terms:
        added += term.value
    return added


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


class Stake(Struct, frozen=True):
    """An outcome that hangs on a roll. Its odds come from the rule that asks for the roll."""

    name: str
    """Whom it concerns, where a roll has several."""

    @property
    @abstractmethod
    def is_first_roll(self) -> bool: ...

    @abstractmethod
    def odds(self) -> Odds:
        """As they stand before the roll."""

    @abstractmethod
    def odds_by_total(self, dice: Dice) -> dict[int, Odds] | None:
        """As they would stand after each total of the dice, unless that is slow to count."""


class Sequel(Struct, frozen=True):
    """Dice that follow a roll, and that the player may throw with it: an attack's damage."""

    dice: Dice
    why: str


class Roll(Request, frozen=True):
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
    """The number that the roll's line sets its sum against, if it is known."""
    under: bool = False
    """The terms make a target instead, which the dice must not pass."""
    better: Better = "high"
    """Which of two results a reroll keeps."""
    secret: bool = False
    offers: tuple[Offer, ...] = ()
    key: str = ""
    """Tells one of a script's rolls from another of the same dice, in a save. It is not shown."""
    aim: str = ""
    """What the roll is after, where there is no number to name: "It must beat Eel's d8"."""
    stakes: tuple[Stake, ...] = ()
    """All that the player is told of what the dice need come from these."""
    then: Sequel | None = None
    """A sequel may have one of its own, which takes the faces that it leaves over."""
    is_sequel: bool = False
    """Whether this is the roll that an earlier one's `then` spoke of."""
    is_inquiry: bool = False
    """Whether it only leads to an answer of free play, which matters more than its own line."""

    def throw(self) -> Play[int]:
        """Ask for a roll that has no offers, and give the kept total of the dice."""
        return cast("int", (yield self))

    def result(self) -> Play[int]:
        """Ask for a roll that has no offers, and give the dice and the terms together."""
        return cast("int", (yield self)) + total(self.terms)

    def matters(self, effect: Callable[[int], object]) -> bool:
        """Whether the throw could change anything, by an `effect` that only rises with it."""
        totals = self.dice.totals
        return effect(totals[0] + self.bonus) != effect(totals[-1] + self.bonus)

    def throw_or_take(self) -> Play[int | Offer]:
        return cast("int | Offer", (yield self))

    @property
    def bonus(self) -> int:
        return total(self.terms)

    @property
    def needs(self) -> int | None:
        """What the dice alone must reach, or stay at or under, leaving other rules aside."""
        if self.under:
            return self.bonus
        return None if self.against is None else self.against - self.bonus


def followed_by(play: Play[T], sequel: Sequel | None) -> Play[T]:
    """The same play, in which the player's first roll with a stake invites the sequel's dice."""
    return _inviting(play, sequel) if sequel else play


def _inviting(play: Play[T], sequel: Sequel | None) -> Play[T]:
    answer: object = None
    try:
        while True:
            item = play.send(answer)
            if sequel and type(item) is Roll and item.stakes and not item.who:
                item, sequel = structs.replace(item, then=sequel), None
            answer = yield item
    except StopIteration as stop:
        return cast("T", stop.value)
