"""A sum of dice and numbers, as typed on the command line: `4d6kh3+2-d4`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from solo import limits
from solo.dice.notation import Dice, Throw, is_dice, not_dice, parse_dice
from solo.errors import Refusal
from solo.text.figures import in_ascii

_TERM = re.compile(r"([+-][\s+-]*)([^+-]*)")


class Formula(Struct, frozen=True):
    dice: tuple[tuple[int, Dice], ...]
    """Each group of dice with its sign, 1 or -1."""
    constant: int = 0

    def total(self, throws: Sequence[Throw]) -> int:
        """The result, given a throw for each group of dice."""
        signed = (sign * throw.total for (sign, _), throw in zip(self.dice, throws, strict=True))
        return sum(signed) + self.constant

    def working(self, throws: Sequence[Throw]) -> str:
        """The whole sum, without its result: "6+6+3 (dropped 2) - (1+4) + 2"."""
        terms = []
        for (sign, dice), throw in zip(self.dice, throws, strict=True):
            faces = throw.working(dice)
            terms.append((sign, f"({faces})" if sign < 0 and "+" in faces else faces))
        if self.constant:
            terms.append((self.constant, str(abs(self.constant))))
        text = " ".join(f"{'-' if sign < 0 else '+'} {term}" for sign, term in terms)
        return text.removeprefix("+ ")


def parse_formula(text: str) -> Formula:
    """Read dice and whole numbers joined by + and -. A space never joins two numbers."""
    plain = in_ascii(text).strip().lower()
    groups: list[tuple[int, Dice]] = []
    constant = 0
    signed = plain if plain[:1] in ("", "+", "-") else f"+{plain}"
    for marks, term in _TERM.findall(signed):
        sign = -1 if "-" in marks else 1
        term = term.strip()
        if not term or marks.count("-") > 1:
            raise Refusal(f'"{text}" has a {marks.strip()[0]} with nothing after it.', "bad-dice")
        if re.fullmatch("[0-9]{1,100}", term):
            constant += sign * int(term)
        elif is_dice(term):
            groups.append((sign, parse_dice(term)))
        else:
            raise not_dice(text, term)
    count = sum(dice.count for _, dice in groups)
    if not count:
        raise Refusal(f'"{text}" has no dice. Write them like d20, 2d6+3 or 4d6kh3.', "bad-dice")
    if count > limits.DICE:
        raise Refusal(f"A roll has 1 to {limits.DICE:,} dice, not {count:,}.", "bad-dice")
    if abs(constant) > limits.NUMBER:
        raise Refusal(f"The numbers in a roll come to at most {limits.NUMBER:,}.", "bad-dice")
    return Formula(tuple(groups), constant)
