"""Hit points, for the systems that count them."""

from typing import Any

from solo.core.events import note
from solo.core.lines import Style
from solo.core.requests import Play
from solo.core.rules import Order
from solo.core.world import Character, World


class Mortal(Character, kw_only=True):
    hp: int
    """Never below 0, where the character is out."""
    max_hp: int


def tone(victim: Character) -> Style:
    """How harm to a character looks from the player's side."""
    return "bad" if victim.side == "party" else "good"


def wound(who: Mortal, damage: int, working: str = "") -> Play[None]:
    """Take damage off, and say so. `working` is its sum, where no roll has shown that."""
    who.hp = max(0, who.hp - damage)
    how = f" ({working})" if working else ""
    left = f"{who.hp}/{who.max_hp} left" if who.hp else "out"
    yield note("{0} {0:take/takes} {1} damage{2}: {3}.", who, damage, how, left, style=tone(who))


def heal(who: Mortal, amount: int) -> Play[None]:
    if gained := min(amount, who.max_hp - who.hp):
        who.hp += gained
        words = "{0} {0:heal/heals} {1}: {2}/{3}."
        yield note(words, who, gained, who.hp, who.max_hp, style="good")


def hurt_command(_world: World[Any], order: Order[Any]) -> Play[None]:
    return wound(order.who, order.amount)


def heal_command(_world: World[Any], order: Order[Any]) -> Play[None]:
    return heal(order.who, order.amount)


def is_out(who: Mortal) -> bool:
    return who.hp <= 0


def revive(who: Mortal) -> None:
    who.hp = max(who.hp, 1)
