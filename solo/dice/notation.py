"""Dice notation, and what a throw of the dice showed."""

import re
from collections.abc import Sequence

from msgspec import Struct

from solo import limits
from solo.errors import Refusal

NOTATION = r"(?:[0-9]+\s*)?d\s*(?:[0-9]+|%)(?:\s*k\s*h\s*[0-9]+)?"
_PARTS = re.compile(r"([0-9]{0,20})d([0-9]{1,20}|%)(?:kh([0-9]{1,20}))?")


class Dice(Struct, frozen=True, gc=False):
    """Some dice of one size, of which the `drop` lowest do not count."""

    count: int
    sides: int
    drop: int = 0

    @property
    def keep(self) -> int:
        return self.count - self.drop

    @property
    def totals(self) -> range:
        return range(self.keep, self.keep * self.sides + 1)

    @property
    def mean(self) -> float:
        """For tactics: exact unless some dice are dropped, and then too low."""
        return self.keep * (self.sides + 1) / 2

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces)[self.drop :] if self.drop else faces)

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        return f"{count}d{self.sides}{f'kh{self.keep}' if self.drop else ''}"


def parse_dice(text: str) -> Dice:
    """Read `2d6`, `d20`, `4d6kh3` or `d%`, whatever their case and spacing."""
    parts = _PARTS.fullmatch("".join(text.lower().split()))
    if not parts:
        raise Refusal(f'"{text}" is not dice. Write them like 2d6, d20, 4d6kh3 or d%.', "bad-dice")
    count = int(parts[1] or 1)
    sides = 100 if parts[2] == "%" else int(parts[2])
    keep = int(parts[3] or count)
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll has 1 to {limits.DICE:,} dice, not {count:,}.", "bad-dice")
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has 1 to {limits.SIDES:,} sides, not {sides:,}.", "bad-dice")
    if not 1 <= keep <= count:
        raise Refusal(f"Of {count} dice you can keep 1 to {count}, not {keep}.", "bad-dice")
    return Dice(count, sides, count - keep)


class Throw(Struct, frozen=True, gc=False):
    """How some dice fell."""

    total: int
    """The sum of the dice that count."""
    faces: tuple[int, ...]
    """Every die in the order thrown, or none where the player gave only the total."""
    source: str
    """Where the numbers came from: "software", "typed" or a device's name."""
    reading: str = ""
    """How the input was understood, where that is not obvious: "read as a total"."""

    def working(self, dice: Dice) -> str:
        """The dice as a sum: "5+1 (dropped 1)"."""
        kept = list(self.faces or [self.total])
        dropped = sorted(self.faces)[: dice.drop]
        for face in dropped:
            kept.remove(face)
        text = "+".join(map(str, kept))
        return f"{text} (dropped {', '.join(map(str, dropped))})" if dropped else text
