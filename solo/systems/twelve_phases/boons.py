"""What a spell, a song or an animal's shape adds to a fighter until the fight ends."""

from typing import Literal

from msgspec import Struct

from solo.dice.notation import Dice

Bonus = Literal["attack", "damage", "armour", "saves", "speed", "strength", "hp"]

_WORDS: dict[Bonus, str] = {
    "attack": "to hit",
    "damage": "damage",
    "armour": "armour class",
    "saves": "to saves",
    "speed": "speed",
    "strength": "Strength",
    "hp": "hit points",
}


class Shape(Struct, frozen=True):
    strength: int
    claw: Dice
    bite: Dice


class Boon(Struct, frozen=True):
    adds: dict[Bonus, int]
    as_armour: bool = False
    """Whether it takes the place of a suit of armour, and so does not add to one."""
    shape: Shape | None = None

    def __str__(self) -> str:
        parts = [f"{value:+} {_WORDS[bonus]}" for bonus, value in self.adds.items()]
        if self.shape:
            parts.insert(0, f"Strength {self.shape.strength}, claws and bite")
        return ", ".join(parts)


BOONS = {
    "resistance": Boon({"saves": 1}),
    "bless": Boon({"attack": 1}),
    "divine favour": Boon({"attack": 1, "damage": 1}),
    "mage armour": Boon({"armour": 4}, as_armour=True),
    "shield": Boon({"armour": 4}),
    "shield of faith": Boon({"armour": 2}),
    "barkskin": Boon({"armour": 2}),
    "bull's strength": Boon({"strength": 4}),
    "false life": Boon({"hp": 10}),
    "heroism": Boon({"attack": 2, "saves": 2}),
    "haste": Boon({"speed": 1, "attack": 1, "armour": 1}),
    "divine power": Boon({"strength": 6, "attack": 2, "hp": 7}),
    "greatness": Boon({"attack": 2, "saves": 1, "hp": 20}),
    "black bear": Boon({"armour": 2}, shape=Shape(19, claw=Dice(1, 4), bite=Dice(1, 6))),
    "brown bear": Boon(
        {"armour": 4, "attack": -1}, shape=Shape(27, claw=Dice(1, 8), bite=Dice(2, 6))
    ),
}
