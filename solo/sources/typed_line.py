"""Reading the line that a player types after a throw. What could mean two things is refused."""

import re

from solo.dice.notation import Dice, Throw
from solo.errors import Refusal
from solo.sources.tray import Part
from solo.text.english import counted
from solo.text.figures import in_ascii

TYPED = "typed"
PERCENTILE = Dice(1, 100)

_NUMBER = re.compile(r"[0-9]{1,1000}")
_SEPARATOR = re.compile(r"\s*[,+]\s*|\s+")
_TENS = {f"{digit}{zero}": digit * 10 for digit in range(10) for zero in ("", "0")}
_UNITS = {str(number): number % 10 for number in range(11)}


def read(text: str, real: Dice) -> Part:
    """The throw of these real dice, or of the first few, that a line describes; or a `Refusal`."""
    line = in_ascii(text).strip()
    is_total = line.startswith("=")
    numbers = _SEPARATOR.split(line.removeprefix("=").strip())
    if not all(map(_NUMBER.fullmatch, numbers)) or (is_total and len(numbers) > 1):
        raise Refusal(f"{'That is not a roll. ' if line else ''}{how_to_type(real)}")
    if real == PERCENTILE:
        return Part(real, _percentile(numbers))
    if len(numbers) == 1 and not is_total and _run_together(numbers[0], real):
        numbers = list(numbers[0])
    if len(numbers) == 1 and real.count > 1 and real.by != "digits":
        return Part(real, _total(numbers[0], real))
    if len(numbers) > real.count:
        raise Refusal(
            f"That is {counted(len(numbers), 'number')} for "
            f"{counted(real.count, 'die', 'dice')}. {how_to_type(real)}"
        )
    faces = tuple(_face(number, real.sides) for number in numbers)
    thrown = real if len(faces) == real.count else Dice(len(faces), real.sides)
    return Part(thrown, Throw(thrown.total(faces), faces, TYPED))


def read_spare(text: str, real: Dice) -> Part | None:
    """What follows a semicolon: the faces of these dice or of the first few, and never a total."""
    line = in_ascii(text).strip()
    if not line:
        return None
    numbers = _SEPARATOR.split(line)
    if not all(map(_NUMBER.fullmatch, numbers)) or len(numbers) > real.count:
        raise Refusal(f"After the semicolon, type the {_faces_of(real)}.")
    try:
        faces = tuple(_face(number, real.sides) for number in numbers)
    except Refusal as refusal:
        raise Refusal(f"{refusal} After the semicolon, type the {_faces_of(real)}.") from None
    return Part(Dice(len(faces), real.sides), Throw(sum(faces), faces, TYPED))


def _faces_of(real: Dice) -> str:
    return f"face of the {real}" if real.count == 1 else f"faces of the {real}, not their total"


def how_to_type(real: Dice) -> str:
    """A sentence on what `read` takes for these dice."""
    if real == PERCENTILE:
        return "Type the tens and then the units, like 40 7, or the whole number, like 47."
    if real.by == "digits":
        return f"Type the {real.count} faces in their order, with or without spaces."
    if real.count == 1:
        return f"Type the number that the die shows, 1 to {real.sides}."
    faces = f"Type the {real.count} faces with spaces between them"
    return f"{faces}." if real.drop else f"{faces}, or their total."


def percentile(tens: int, units: int, source: str) -> Throw:
    """A d100 from a die that shows 0 to 90, and one that shows 0 to 9."""
    face = tens + units or 100
    return Throw(face, (face,), source, f"tens {tens:02} and units {units}, read as {face}")


def _run_together(digits: str, real: Dice) -> bool:
    """Whether these are one digit for each die, and cannot be a total of them."""
    no_total = real.by == "digits" or (real.count >= 3 and real.sides <= 9)
    return no_total and len(digits) == real.count


def _face(digits: str, sides: int) -> int:
    if (sides, digits) in ((10, "0"), (100, "00")):
        return sides
    padded = digits.startswith("0") and not (sides == 100 and len(digits) == 2)
    if padded or int(digits) > sides:
        raise Refusal(f"A d{sides} shows 1 to {sides}, not {digits}.")
    return int(digits)


def _total(digits: str, real: Dice) -> Throw:
    if real.drop:
        raise Refusal(
            f"A total could be of {counted(real.keep, 'die', 'dice')} or of {real.count}. "
            f"Type all {real.count} faces, and the game will keep those that count."
        )
    if digits.startswith("0") or int(digits) not in real.totals:
        raise Refusal(
            f"The total of {real} is {real.totals[0]} to {real.totals[-1]}, not {digits}. "
            "Type the dice alone, with nothing added."
        )
    return Throw(int(digits), (), TYPED, "read as a total")


def _percentile(numbers: list[str]) -> Throw:
    match numbers:
        case [whole]:
            face = _face(whole, 100)
            return Throw(face, (face,), TYPED, f"read as {face}")
        case [tens, units] if tens in _TENS and units in _UNITS:
            return percentile(_TENS[tens], _UNITS[units], TYPED)
    raise Refusal(f"That is not a tens die and a units die. {how_to_type(PERCENTILE)}")
