"""Hit points, for the systems that count them."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from solo.model.events import Working, upshot
from solo.model.play import Play
from solo.model.world import Character, World
from solo.rulebook.display import Gauge
from solo.rulebook.system import Arguments, System, SystemCommand
from solo.text.lines import Style


class Mortal(Character, kw_only=True):
    hp: int
    """Never below 0, where the character is out."""
    max_hp: int

    @property
    def badly_hurt(self) -> bool:
        """At half or less, where tactics count healing as urgent."""
        return self.hp * 2 <= self.max_hp


M = TypeVar("M", bound=Mortal)


def tone(victim: Character) -> Style:
    """How harm to a character looks from the player's side."""
    return "bad" if victim.side == "party" else "good"


def wound(who: Mortal, damage: int, working: str = "", by: Character | None = None) -> Play[None]:
    """Take damage off, and say so. `working` is its sum, where no roll has shown that."""
    who.hp = max(0, who.hp - damage)
    if working:
        theirs = by is not None and not by.is_hero
        yield Working("Damage to {0}: {1}.", (who, working), theirs=theirs)
    left = f"{who.hp}/{who.max_hp} left" if who.hp else "out"
    yield upshot("{0} {0:take/takes} {1} damage: {2}.", who, damage, left, style=tone(who))


def heal(who: Mortal, amount: int) -> Play[None]:
    if gained := min(amount, who.max_hp - who.hp):
        who.hp += gained
        words = "{0} {0:heal/heals} {1}: {2}/{3}."
        yield upshot(words, who, gained, who.hp, who.max_hp, style="good")


def gauge(who: Mortal, conditions: Mapping[str, object]) -> Gauge:
    """Hit points, with those of the conditions that hold."""
    remarks = tuple([name for name, holds in conditions.items() if holds])
    return Gauge("", who.hp, who.max_hp, remarks if who.hp else ("out",))


class MortalSystem(System[M]):
    """A system whose characters are out at 0 hit points."""

    def is_out(self, who: M) -> bool:
        return who.hp <= 0

    def health(self, who: M) -> Gauge:
        return Gauge("", who.hp, who.max_hp)

    def revive(self, who: M) -> None:
        who.hp = max(who.hp, 1)


READERS: Mapping[str, Callable[[Mortal], int]] = {
    "hp": lambda who: who.hp,
    "max_hp": lambda who: who.max_hp,
}


def commands() -> dict[str, SystemCommand[M]]:
    """`@hurt` and `@heal`, where they do nothing but count."""
    return {
        "hurt": SystemCommand(_hurt, named=True, effect="harms", enough=lambda who: who.hp),
        "heal": SystemCommand(_heal, named=True, effect="heals", enough=missing),
    }


def missing(who: Mortal) -> int:
    return who.max_hp - who.hp


def _hurt(_world: World[M], given: Arguments[M]) -> Play[None]:
    return wound(given.who, given.amount)


def _heal(_world: World[M], given: Arguments[M]) -> Play[None]:
    return heal(given.who, given.amount)
