"""A system's part in the one fight loop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Generic, TypeVar

from msgspec import Struct

from solo.model.events import headline
from solo.model.options import Action, Laying, Option, Ploy
from solo.model.play import Play, nothing
from solo.model.requests import choose
from solo.model.situation import Condition, Lasting, Until
from solo.model.world import C, Character, Fight, Turn, World
from solo.rulebook import conditions
from solo.rulebook.checks import Check
from solo.rulebook.words import WordsInUse
from solo.text.english import counted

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
    blind: bool = False
    """Whether the action will be picked with no look at its odds, detail or worth."""

    @property
    def reads_menu(self) -> bool:
        """Whether anybody will look at the actions' odds and detail. Foes and allies do not."""
        return self.who.is_hero and not self.blind

    def take(self, action: Action) -> Play[object]:
        """Pay for an action, and play it."""
        self.turn.actions -= action.cost
        if action.ploy and action.ploy.guards:
            self.who.situation.guarding = True
        return action.play()

    def submenu(self, question: str, actions: Sequence[Action]) -> Play[None]:
        """Take the action that the player chooses. They may go back, which spends nothing."""
        chosen = yield from choose(question, [*actions, _BACK])
        if isinstance(chosen, Action):
            yield from self.take(chosen)


def plain_guard(actor: Actor[C], worth: float) -> Action:
    """Giving up the attack to be shielded, for a system whose author gave no way to guard."""
    who = actor.who
    return Action(
        "guard",
        "Guard",
        partial(_take_guard, actor.fight, actor.turn, who),
        cost=actor.turn.actions,
        detail="shielded until your next turn",
        worth=worth,
        kind="guard",
        name="guard",
        ploy=Ploy(guards=True, lays=(Laying(who.id, "shielded"),)),
    )


def _take_guard(fight: Fight, turn: Turn, who: Character) -> Play[None]:
    conditions.lay(who, Lasting("shielded", "shielded", Until(fight.round + 1, turn.mark)))
    yield headline("{0} {0:guard/guards}.", who)


class Combat(ABC, Generic[C]):
    """A round is the turns that `schedule` gives.

    A turn is opened, takes actions while it has any left, and is closed. The game may be saved
    between any two of these calls, so whatever must be remembered is kept on the characters, the
    turn or the fight.
    """

    fields: Sequence[FightField[object]] = ()
    step: int
    """The system's own notch, by two of which a condition moves a roll."""
    two_steps: float
    """About what share of a fighter's harm those two steps add or take away, for tactics."""
    ailing_harm: float
    """About how much health `ail` takes, for tactics."""

    def note_words(self, fields: Mapping[str, str], words: WordsInUse) -> None:
        """Add any free words that a fight's fields call on."""
        return

    @abstractmethod
    def begin(self, world: World[C], fight: Fight, arrivals: Sequence[C]) -> Play[None]:
        """Bring fighters in: everyone in round 0, the hero first, and later any who enter."""

    @abstractmethod
    def schedule(self, world: World[C], fight: Fight) -> list[Turn]:
        """The turns of a round. Those of anyone who is out are skipped. It changes nothing."""

    def open_round(self, world: World[C]) -> None:
        """A round has been scheduled, so clear whatever was owed to it."""
        return

    @abstractmethod
    def open_turn(self, actor: Actor[C]) -> Play[None]: ...

    @abstractmethod
    def actions(self, actor: Actor[C]) -> Sequence[Action]:
        """What a fighter can do now: at least one action, and the worth of any that have rivals.

        The hero's are the menu, so they come in the same order at every turn.
        """

    @abstractmethod
    def all_actions(self, actor: Actor[C]) -> Sequence[Action]:
        """Every action that the hero could name, on every target, with the best of a name first.

        One that is also among `actions` has the same key there.
        """

    def guard(self, actor: Actor[C]) -> Action:
        """Spending the rest of a turn on defence, as an ally does who covers or stays back."""
        return plain_guard(actor, 0)

    @abstractmethod
    def harm_a_round(self, world: World[C], attacker: C, target: C) -> float:
        """The health that a fighter's best plain attacks can be expected to take in a round."""

    def share_of_round(self, actor: Actor[C], cost: int) -> float:
        """How much of all that a fighter does in a round goes on an action of this cost."""
        return cost

    def price(self, cost: int) -> str:
        """A cost above 0, for a menu."""
        return counted(cost, "action")

    def cost_of(self, actor: Actor[C], check: Check[C] | None) -> int:
        """What a menu says that an item or a script's choice costs, at the odds that it shows."""
        return 1

    def until(self, world: World[C], who: C, condition: Condition, rounds: int) -> Until:
        """When a condition that a script lays now will end."""
        return conditions.until(world, who, condition, rounds)

    @abstractmethod
    def ail(self, world: World[C], who: C) -> Play[None]:
        """The little harm that one who is ailing takes once a round."""

    def lose_turn(self, actor: Actor[C]) -> None:
        """Take the rest of a turn from one who is stunned."""
        actor.turn.actions = 0

    def will_lose_turn(self, who: C) -> bool:
        """Whether a fighter's next turn is already lost by the system's own rules."""
        return False

    def can_only_move(self, actor: Actor[C]) -> bool:
        """Whether items and the script's choices are closed to a fighter, who may still flee."""
        return False

    def spend(self, actor: Actor[C], check: Check[C] | None) -> None:
        """Pay for the hero's use of an item or a script's choice, which may open with a check."""
        actor.turn.actions -= 1

    def take_free(self, actor: Actor[C]) -> None:
        """The hero takes a script's choice that costs nothing."""
        return

    def take_up(self, world: World[C]) -> None:
        """The fight goes on, so any item or choice that `spend` paid for has run to its end."""
        return

    def close_turn(self, actor: Actor[C]) -> Play[None]:
        return nothing()

    @abstractmethod
    def end(self, world: World[C]) -> None:
        """Clear whatever lasts only for a fight."""
