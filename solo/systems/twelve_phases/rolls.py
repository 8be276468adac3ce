"""The d20 itself: natural 1s and 20s, and taking a number in its place. These change nothing."""

from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model import narration
from solo.model.events import Note, note, verdict
from solo.model.odds import Grade, Outcome
from solo.model.play import Play
from solo.model.rolls import Offer, Roll
from solo.rulebook.verdicts import HIT, MISS, VERDICTS, a_natural
from solo.systems.twelve_phases.tables import CRITICALS, FUMBLES, Critical, Fumble, row

D20 = Dice(1, 20)


class Result(Outcome, frozen=True, gc=False):
    """An outcome, with the row of any table that it led to."""

    critical: Critical | None = None
    fumble: Fumble | None = None


def margin(roll: Roll, face: int) -> int:
    assert roll.needs is not None
    return face - roll.needs


def offering(roll: Roll, numbers: list[int], *, attack: bool = False) -> Roll:
    """The roll, with these numbers to take instead. An attack's are never worth a halt."""
    offers = []
    for number in numbers:
        enough = margin(roll, number) >= 0
        result = (("a failure", "a success"), ("a miss", "a hit"))[attack][enough]
        gives = f"{number + roll.bonus}, {result}"
        offers.append(Offer(number, gives, worthwhile=enough and not attack))
    return replace(roll, offers=tuple(offers))


def save(roll: Roll) -> Play[Result]:
    face = yield roll
    passed = face == 20 or (face != 1 and margin(roll, face) >= 0)
    if face in (1, 20):
        yield a_natural(face)
    yield verdict("Saved." if passed else "Not saved.", style="strong")
    return _result(Grade.SUCCESS if passed else Grade.FAILURE, margin(roll, face))


def check(roll: Roll) -> Play[Result]:
    """A skill or an ability."""
    face = yield roll
    if isinstance(face, Offer):
        lead = margin(roll, face.total)
        yield _taken(roll, face.total, VERDICTS[_grade(lead)])
        return Result(_grade(lead), lead)
    lead = margin(roll, face)
    if face == 1:
        result = yield from _fumble(roll, lead)
    elif face == 20:
        yield verdict("A natural 20!", style="good")
        critical = yield from _critical(roll)
        yield verdict(critical.feat)
        result = _result(critical.grade or _grade(lead), lead)
    else:
        result = Result(_grade(lead), lead)
    yield VERDICTS[result.grade]
    return result


def attack(roll: Roll, threat: int) -> Play[Result]:
    face = yield roll
    if isinstance(face, Offer):
        return (yield from attack_taking(roll, face.total))
    lead = margin(roll, face)
    if face == 1:
        return (yield from _fumble(roll, lead))
    if lead < 0 and face != 20:
        yield MISS
        return Result(Grade.FAILURE, lead)
    if face < threat:
        yield HIT
        return Result(Grade.SUCCESS, lead)
    yield verdict("A natural {}: a hit, and perhaps more.", face, style="strong")
    return (yield from _critical_hit(roll, lead))


def attack_taking(roll: Roll, number: int) -> Play[Result]:
    lead = margin(roll, number)
    yield _taken(roll, number, HIT if lead >= 0 else MISS)
    if number == 20 and lead >= 0:
        return (yield from _critical_hit(roll, lead))
    return Result(_grade(lead), lead)


def _grade(lead: int) -> Grade:
    return Grade.SUCCESS if lead >= 0 else Grade.FAILURE


def _result(grade: Grade, lead: int, fumble: Fumble | None = None) -> Result:
    """Where a natural roll overrules the total, the margin still agrees with the grade."""
    return Result(grade, max(lead, 0) if grade.passed else min(lead, -1), fumble=fumble)


def _taken(roll: Roll, number: int, result: Note) -> Note:
    total = f"{narration.added(roll.terms)} = {number + roll.bonus}" if roll.terms else ""
    words = "{0}, taking {1}: {1}{2} against {3}. {4}"
    return note(words, narration.whose(roll), number, total, roll.against, result.template)


def _critical(roll: Roll) -> Play[Critical]:
    face = yield Roll(D20, "critical table", roll.who, aim="The higher, the better")
    return row(CRITICALS, face)


def _critical_hit(roll: Roll, lead: int) -> Play[Result]:
    critical = yield from _critical(roll)
    yield verdict(critical.blow, style="strong")
    return Result(Grade.CRITICAL if critical.halves > 2 else Grade.SUCCESS, lead, critical)


def _fumble(roll: Roll, lead: int) -> Play[Result]:
    yield verdict("A natural 1.", style="strong")
    face = yield Roll(D20, "fumble table", roll.who, aim="The higher, the less harm")
    fumble = row(FUMBLES, face)
    yield verdict(fumble.value)
    return _result(fumble.grade, lead, fumble)
