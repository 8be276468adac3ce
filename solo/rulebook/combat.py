"""A system's part in the one fight loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

from solo.model.options import Action, Option
from solo.model.play import Play, nothing
from solo.model.requests import choose
from solo.model.world import C, Fight, Turn, World
from solo.rulebook.checks import Check
from solo.rulebook.words import WordsInUse

T_co = TypeVar("T_co", covariant=True)

MORE = "more"
"""The key of a fight's `More`."""

_BACK = Option("back", "Back", worth=-1)


class FightField(Generic[T_co]):
    """A `key: value` line that a system allows in a fight's body, such as `distance: 6`."""

    def __init__(self, name: str, read: Callable[[str], T_co], default: T_co) -> None:
        """`read` gives a value that is never changed, or raises `Refusal`."""
        self.name = name
        # A save keeps the text, and the rules ask for the value at every turn.
        self.read: Callable[[str], T_co] = lru_cache(maxsize=64)(read)
        self._default = default

    def of(self, fight: Fight) -> T_co:
        text = fight.fields.get(self.name)
        return self._default if text is None else self.read(text)


class Actor(Struct, Generic[C], frozen=True):
    """A fighter whose turn it is."""

    world: World[C]
    fight: Fight
    turn: Turn
    who: C

    def take(self, action: Action) -> Play[object]:
        """Pay for an action, and play it."""
        self.turn.actions -= action.cost
        return action.play()

    def submenu(self, question: str, actions: Sequence[Action]) -> Play[None]:
        """Take the action that the player chooses. They may go back, which spends nothing."""
        chosen = yield from choose(question, [*actions, _BACK])
        if isinstance(chosen, Action):
            yield from self.take(chosen)


class Combat(ABC, Generic[C]):
    """A round is the turns that `schedule` gives.

    A turn is opened, takes actions while it has any left, and is closed. The game may be saved
    between any two of these calls, so whatever must be remembered is kept on the characters, the
    turn or the fight.
    """

    fields: Sequence[FightField[object]] = ()

    def note_words(self, fields: Mapping[str, str], words: WordsInUse) -> None:
        """Add any free words that a fight's fields call on."""
        return

    @abstractmethod
    def begin(self, world: World[C], fight: Fight, arrivals: Sequence[C]) -> Play[None]:
        """Bring fighters in: everyone in round 0, the hero first, and later any who enter."""

    @abstractmethod
    def schedule(self, world: World[C], fight: Fight) -> list[Turn]:
        """The turns of the round that is beginning. Those of anyone who is out are skipped."""

    @abstractmethod
    def open_turn(self, actor: Actor[C]) -> Play[None]: ...

    @abstractmethod
    def actions(self, actor: Actor[C]) -> Sequence[Action]:
        """What a fighter can do now: at least one action, each with its worth."""

    def can_only_move(self, actor: Actor[C]) -> bool:
        """Whether items and the script's choices are closed to a fighter, who may still flee."""
        return False

    def spend(self, actor: Actor[C], check: Check[C] | None) -> None:
        """Pay for the hero's use of an item or a script's choice, which may open with a check."""
        actor.turn.actions -= 1

    def take_up(self, world: World[C]) -> None:
        """The fight goes on, so any item or choice that `spend` paid for has run to its end."""
        return

    def close_turn(self, actor: Actor[C]) -> Play[None]:
        return nothing()

    @abstractmethod
    def end(self, world: World[C]) -> None:
        """Clear whatever lasts only for a fight."""
