"""How a fighter stands in a fight, under any rule system. A save holds it."""

from typing import Literal, Self

from msgspec import Struct, structs

Condition = Literal["stunned", "exposed", "shielded", "hindered", "ailing"]

Order = Literal["free", "attack", "cover", "back", "covered"]
"""An ally fights freely, attacks one foe, covers the hero, stays back, or is covered by them."""


class Until(Struct, frozen=True, array_like=True):
    """The moment at which a condition ends."""

    round: int
    turn: str = ""
    """The `Turn.mark` of a turn in that round. The round's end serves if there is no such turn."""
    through: bool = False
    """Whether it ends as that turn closes, rather than as it opens."""


class Lasting(Struct, frozen=True, array_like=True):
    """A condition that somebody is in."""

    condition: Condition
    label: str
    """What the player sees it called: "paralysed"."""
    until: Until


class Warned(Struct, frozen=True, array_like=True):
    """A move that a foe is about to make."""

    name: str
    words: str


class Situation(Struct, omit_defaults=True):
    conditions: tuple[Lasting, ...] = ()
    guarding: bool = False
    """True from a guard until the fighter's next turn opens."""
    last_round: int = 0
    """That in which the fighter last had a turn."""
    opponent: str = ""
    """The id of the one whom a foe is set on, or whom an ally is told to attack."""
    order: Order = "free"
    arrived: int = 0
    """The round in which a foe came into the fight."""
    warned: Warned | None = None
    moves_due: dict[str, int] = {}
    """For each move that a foe has warned of, by key, the round in which it may land again."""
    hits_on_hero: int = 0
    """Those for which a foe's `@on hit` has yet to run."""

    def has(self, condition: Condition) -> bool:
        return self.lasting(condition) is not None

    def lasting(self, condition: Condition) -> Lasting | None:
        for lasting in self.conditions:
            if lasting.condition == condition:
                return lasting
        return None

    def copy(self) -> Self:
        return structs.replace(self, moves_due=dict(self.moves_due))
