"""The lines of a menu. Each kind is a type, which says what taking it means."""

from collections.abc import Callable, Iterable
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from solo.model.odds import Trial
from solo.model.play import Play
from solo.model.situation import Condition
from solo.text.lines import Line

T_co = TypeVar("T_co", covariant=True)

ActionKind = Literal["attack", "guard", "spell", "manoeuvre", "item", "script", "flee"]


class _Named(Struct, frozen=True):
    key: str
    """Names the option in a save. It is unique in its menu, and is never made from the label."""
    label: str


class Option(_Named, frozen=True, kw_only=True):
    """A line of a menu. By itself it is only an answer, which its key tells from the others."""

    detail: str = ""
    """What it costs or does: "3 mana, 9 damage"."""
    tests: str = ""
    """Words to go before the odds: "Stealth"."""
    trial: Trial | None = None
    """The roll that it leads to, for its odds."""
    goal: str = ""
    """Words to follow the odds: "to hit"."""
    worth: float | None = None
    """How good a move it is. Foes, allies and the careful playtester take the highest."""


class Pick(Option, Generic[T_co], frozen=True):
    """An option that stands for a thing, such as a target or a weapon."""

    value: T_co


class Typed(Option, frozen=True):
    """A command of free play, which no menu lists."""

    opening: tuple[Line, ...]
    """How the journal tells of it."""


class Closed(Option, frozen=True):
    """A line of a menu that cannot be taken just now, and is no answer. Its detail says why."""

    item: str = ""
    """The name of what it would buy, if anything."""


class Laying(Struct, frozen=True):
    """A condition that an action lays if its trial succeeds."""

    who: str
    """A character's id."""
    condition: Condition
    rounds: int = 1


class Ploy(Struct, frozen=True):
    """What an action does to the situation, in the terms that all systems share."""

    harm: float = 0
    """The harm that it still does, as a share of the fighter's best plain attack at that cost."""
    guards: bool = False
    lays: tuple[Laying, ...] = ()
    foils: bool = False
    """Whether its target loses a move that it has warned of, if the trial succeeds."""


class Action(Option, frozen=True):
    """An option that the rules then play."""

    play: Callable[[], Play[object]]
    cost: int = 1
    """What it takes of a fighter's turn. `Actor.take` pays that before it is played."""
    kind: ActionKind | None = None
    """None for what only leads to an action, or is none, such as an order."""
    name: str = ""
    """The weapon, spell or deed, without its target or its manner: "rapier"."""
    target: str = ""
    """The id of whoever it is aimed at, if anybody."""
    plain: bool = False
    """Whether it is an attack or a spell that is meant only to do harm."""
    ploy: Ploy | None = None


class More(Action, frozen=True):
    """A fight's way to all the actions that its short menu leaves out."""

    cost: int = 0


AnyOption = TypeVar("AnyOption", bound=Option)


def worth_of(option: Option) -> float:
    return option.worth or 0


def best(options: Iterable[AnyOption]) -> AnyOption:
    """The option worth most, and the first of those that tie."""
    return max(options, key=worth_of)
