"""The real dice that have landed towards one roll, whoever threw them and of whatever size."""

from collections.abc import Iterable

from msgspec import Struct

from solo.dice.notation import Dice, Throw
from solo.errors import Refusal
from solo.sources.conversion import Conversion
from solo.text.english import listed

_MOST_SHOWN = 24


class Part(Struct, frozen=True, array_like=True):
    """One throw of real dice towards a roll."""

    dice: Dice
    throw: Throw


class Tray:
    def __init__(self, dice: Dice, parts: Iterable[Part] = ()) -> None:
        self.dice = dice
        self.parts: list[Part] = []
        self._made = Conversion(dice)
        for part in parts:
            self.add(part)

    @property
    def remaining(self) -> Dice:
        """The dice that are still to come."""
        if not self.parts:
            return self.dice
        return Dice(self.dice.count - len(self._made.faces), self.dice.sides)

    def add(self, part: Part) -> None:
        """Take a throw of the remaining dice, of some of them, or of one die of another size."""
        if self.dice.needs_faces and not part.throw.faces:
            raise Refusal("A total would not tell the result. Type each face.")
        self.parts.append(part)
        for face in part.throw.faces:
            self._made.add(face, part.dice.sides)

    def finish(self, rest: Throw) -> Throw:
        """The whole roll, given a throw of the remaining dice."""
        self.add(Part(self.remaining, rest))
        whole = self.result()
        assert whole
        return whole

    def result(self, source: str = "") -> Throw | None:
        """The finished roll, if it is. `source` is named for dice of one side, which need none."""
        last = self.parts[-1] if self.parts else None
        if last and last.dice == self.dice:
            return last.throw
        faces = tuple(self._made.faces)
        source = listed(dict.fromkeys(part.throw.source for part in self.parts)) or source
        if last and not last.throw.faces:
            return Throw(sum(faces) + last.throw.total, (), source, self._reading())
        if self._made.done:
            return Throw(self.dice.total(faces), faces, source, self._reading())
        return None

    def _reading(self) -> str:
        """The throws that were of other dice, and whatever was said of any throw."""
        others: dict[int, list[int]] = {}
        for part in self.parts:
            if part.dice.sides != self.dice.sides:
                others.setdefault(part.dice.sides, []).extend(part.throw.faces)
        made = [f"made from d{sides}: {_shown(faces)}" for sides, faces in others.items()]
        said = [part.throw.reading for part in self.parts if part.throw.reading]
        return "; ".join([*made, *said])


def face_printed(number: int, sides: int, counts_from: int | None) -> int:
    """The face that a die means by a number. A d10 that counts from 1 has a 0 for its 10."""
    if counts_from == 0:
        return number + 1
    return sides if (number, sides, counts_from) == (0, 10, 1) else number


def so_far(parts: Iterable[Part], hint: str = "") -> str:
    """What has been thrown towards a roll that needs more, if anything, and what to do next."""
    faces = [face for part in parts for face in part.throw.faces]
    return f"So far: {', '.join(map(str, faces))}. {hint or 'Throw another.'}" if faces else hint


def _shown(faces: list[int]) -> str:
    shown = ", ".join(map(str, faces[:_MOST_SHOWN]))
    return f"{shown}, ..." if len(faces) > _MOST_SHOWN else shown
