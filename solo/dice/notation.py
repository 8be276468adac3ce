"""Dice notation, and what a throw of the dice showed. This is the one grammar of dice."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal

from msgspec import Struct

from solo import limits
from solo.errors import Refusal
from solo.text.figures import in_ascii

_KEEP = r"\s*(?:k\s*[hl]?|d[hl])(?:\s*[0-9]+)?|d[0-9]+"
NOTATION = rf"(?:(?:[0-9]+\s*)?d|[0-9]+w)\s*(?:[0-9]+|%)(?:{_KEEP})?"
"""Finds dice among other words. There the German W needs a count, or it would be a name."""

_PARTS = re.compile(
    r"([0-9]{0,20})\s*[dw]\s*([0-9]{1,20}|%)(?:\s*(k\s*[hl]?|d[hl]|(?<!\s)d(?=[0-9]))\s*([0-9]{0,20}))?"
)
_DIGIT_DICE = {"66": 2, "666": 3}
"""The sizes that mean so many d6, read as the digits of one number."""
_NOT_READ = {
    "!|e[0-9]*$|x$": "Exploding dice are not supported.",
    "df": "Fate dice are not supported. 4d3-8 gives the same odds as 4dF.",
    "r[o<0-9]": "Rerolls are not supported.",
    "[<>=]": "Counting successes is not supported.",
    "[*/x()]": "Dice and numbers can only be added and subtracted here.",
    "adv|dis": "For advantage write 2d20kh1, and for disadvantage 2d20kl1.",
    "[0-9%] +[0-9dw]": "Put + or - between its parts.",
}
"""What to say of the notation of other tools, by a pattern that shows it."""


class Dice(Struct, frozen=True, gc=False):
    """Some dice of one size, of which `drop` do not count."""

    count: int
    sides: int
    drop: int = 0
    by: Literal["high", "low", "digits"] = "high"
    """Whether the highest or the lowest are summed; or whether each die is a digit, as in d66."""

    @property
    def keep(self) -> int:
        return self.count - self.drop

    @property
    def needs_faces(self) -> bool:
        """Whether the sum of all the faces would not tell the result."""
        return self.drop > 0 or self.by == "digits"

    @property
    def totals(self) -> Sequence[int]:
        if self.by == "digits":
            return _numbers(self.count, self.sides)
        keep = self.keep
        return range(keep, keep * self.sides + 1)

    @property
    def mean(self) -> float:
        """For tactics: exact unless some dice are dropped."""
        if self.by == "digits":
            return (self.totals[0] + self.totals[-1]) / 2
        return self.keep * (self.sides + 1) / 2

    def total(self, faces: Sequence[int]) -> int:
        if self.by == "digits":
            return int("".join(map(str, faces)))
        return sum(faces) - sum(self.dropped(faces)) if self.drop else sum(faces)

    def dropped(self, faces: Sequence[int]) -> list[int]:
        return sorted(faces, reverse=self.by == "low")[: self.drop]

    def __str__(self) -> str:
        if self.by == "digits":
            return f"d{str(self.sides) * self.count}"
        plain = f"{self.count if self.count > 1 else ''}d{self.sides}"
        if self.drop or str(self.sides) in _DIGIT_DICE:
            return f"{plain}k{self.by[0]}{self.keep}"
        return plain


@cache
def _numbers(digits: int, sides: int) -> tuple[int, ...]:
    throws = product(range(1, sides + 1), repeat=digits)
    return tuple(int("".join(map(str, faces))) for faces in throws)


def parse_dice(text: str) -> Dice:
    """Read `2d6`, `d%`, `d66`, `3W20`, `4d6kh3`, `2d20kl` or `4d6dl1`, in any case."""
    plain = in_ascii(text).strip().lower()
    if not (parts := _PARTS.fullmatch(plain)):
        raise not_dice(text, plain)
    count = int(parts[1] or 1)
    if parts[2] in _DIGIT_DICE and not parts[3]:
        return _digit_dice(count, parts[2])
    sides = 100 if parts[2] in ("%", "00") else int(parts[2])
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll has 1 to {limits.DICE:,} dice, not {count:,}.", "bad-dice")
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has 1 to {limits.SIDES:,} sides, not {sides:,}.", "bad-dice")
    if not parts[3]:
        return Dice(count, sides)
    rule, number = "".join(parts[3].split()), int(parts[4] or 1)
    keep = number if rule.startswith("k") else count - number
    if not 1 <= keep <= count and not rule.startswith("k"):
        raise Refusal(f"Of {count} dice you can drop at most {count - 1}.", "bad-dice")
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count} dice you can keep 1 to {count}, not {keep}.", "bad-dice")
    keeps_lowest = rule in ("kl", "dh") and keep < count
    return Dice(count, sides, count - keep, "low" if keeps_lowest else "high")


def is_dice(plain: str) -> bool:
    """Whether some text, in ASCII and lower case, has the form of dice."""
    return _PARTS.fullmatch(plain) is not None


def not_dice(text: str, part: str) -> Refusal:
    """Why some text is refused, given the part of it, in lower case, that could not be read."""
    advice = "Write them like 2d6, d20+3, 4d6kh3 or d%."
    if re.search("[0-9]|df", part) and not re.search("[a-z]{4}", part.replace("advantage", "")):
        found = (said for pattern, said in _NOT_READ.items() if re.search(pattern, part))
        advice = next(found, advice)
    return Refusal(f'"{text.strip()}" is not dice. {advice}', "bad-dice")


def _digit_dice(count: int, size: str) -> Dice:
    if count != 1:
        advice = f"For two rolls, write d{size} + d{size}."
        message = f"d{size} is {len(size)} d6 read as digits, and takes no count. {advice}"
        raise Refusal(message, "bad-dice")
    return Dice(_DIGIT_DICE[size], 6, by="digits")


class Throw(Struct, frozen=True, gc=False):
    """How some dice fell."""

    total: int
    """What the dice that count come to."""
    faces: tuple[int, ...]
    """Every die in the order thrown, or none where the player gave only the total."""
    source: str
    """Where the numbers came from: "software", "typed" or a device's name."""
    reading: str = ""
    """How the input was understood, where that is not obvious: "read as a total"."""

    def working(self, dice: Dice) -> str:
        """The dice as a sum: "5+1 (dropped 1)"."""
        if not self.faces or dice.by == "digits":
            return str(self.total)
        kept, dropped = list(self.faces), dice.dropped(self.faces)
        for face in dropped:
            kept.remove(face)
        text = "+".join(map(str, kept))
        return f"{text} (dropped {', '.join(map(str, dropped))})" if dropped else text
