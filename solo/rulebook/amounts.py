"""Damage or healing as a script writes it: `2d6`, `1d8+2` or `3`."""

from msgspec import Struct

from solo.dice.formula import parse_formula
from solo.dice.notation import Dice
from solo.errors import Refusal
from solo.model.play import Play
from solo.model.rolls import Roll, Term, terms, total
from solo.rulebook import values


class Amount(Struct, frozen=True):
    dice: Dice | None
    terms: tuple[Term, ...] = ()
    least: int = 1
    """What it comes to, however low the sum."""

    @property
    def mean(self) -> float:
        return max(self.least, total(self.terms) + (self.dice.mean if self.dice else 0))

    @property
    def lowest(self) -> int:
        return max(self.least, total(self.terms) + (self.dice.totals[0] if self.dice else 0))

    def roll(
        self, why: str, who: str, *, enough: int | None = None, is_sequel: bool = False
    ) -> Play[int]:
        """No dice are thrown if even the lowest result is `enough`."""
        if self.dice is None or (enough is not None and self.lowest >= enough):
            return self.lowest
        result = yield from Roll(self.dice, why, who, self.terms, is_sequel=is_sequel).result()
        return max(self.least, result)

    def __str__(self) -> str:
        bonus = total(self.terms)
        if self.dice is None:
            return str(bonus)
        return f"{self.dice}{bonus:+}" if bonus else str(self.dice)


def read_amount(text: str, least: int = 1) -> Amount:
    if not any(map(str.isalpha, text)):
        return Amount(None, terms(("bonus", values.whole(text, 1))), least)
    formula = parse_formula(text)
    (sign, dice), *others = formula.dice
    if others or sign < 0:
        raise Refusal(f'Write one kind of dice and a number, like 2d6+1, not "{text}".')
    return Amount(dice, terms(("bonus", formula.constant)), least)
