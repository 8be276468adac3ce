"""Damage or healing as a script writes it: `2d6`, `1d8+2` or `3`."""

from msgspec import Struct

from solo.core import values
from solo.core.dice import Dice
from solo.core.errors import Refusal
from solo.core.formula import parse_formula
from solo.core.requests import Play, Roll, Term, total


class Amount(Struct, frozen=True):
    dice: Dice | None
    terms: tuple[Term, ...] = ()

    @property
    def mean(self) -> float:
        dice = self.dice
        return max(1, total(self.terms) + (dice.keep * (dice.sides + 1) / 2 if dice else 0))

    def roll(self, why: str, who: str) -> Play[int]:
        """However low the sum, it comes to 1."""
        thrown = (yield Roll(self.dice, why, who, self.terms)) if self.dice else 0
        return max(1, thrown + total(self.terms))

    def __str__(self) -> str:
        bonus = total(self.terms)
        return f"{self.dice}{f'{bonus:+}' if bonus else ''}" if self.dice else str(bonus)


def terms(*named: tuple[str, int]) -> tuple[Term, ...]:
    """The parts of a sum, without those that add nothing."""
    return tuple([Term(label, value) for label, value in named if value])


def read_amount(text: str) -> Amount:
    if "d" not in text.lower():
        return Amount(None, terms(("bonus", values.whole(text, 1))))
    formula = parse_formula(text)
    (sign, dice), *others = formula.dice
    if others or sign < 0:
        raise Refusal(f'Write one kind of dice and a number, like 2d6+1, not "{text}".')
    return Amount(dice, terms(("bonus", formula.constant)))
