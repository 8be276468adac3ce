"""How a d20 roll is put together and graded: natural 1s and 20s, and taking a number instead."""

from collections.abc import Sequence

from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model import narration
from solo.model.events import Note, note, verdict
from solo.model.grades import Grade, Outcome
from solo.model.play import Play
from solo.model.rolls import Offer, Roll, Term
from solo.rulebook.verdicts import HIT, MISS, VERDICTS, a_natural
from solo.systems.twelve_phases import skills, totals
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.tables import CRITICALS, FUMBLES, Critical, Fumble, row

D20 = Dice(1, 20)


class Result(Outcome, frozen=True, gc=False):
    """An outcome, with the row of any table that it led to."""

    critical: Critical | None = None
    fumble: Fumble | None = None


def check_roll(
    content: Content, who: Sheet, subject: str, dc: int, modifiers: tuple[Term, ...] = ()
) -> Roll:
    """The roll of a skill, a save or an ability."""
    why = f"{skills.shown(subject)} save" if skills.is_save(subject) else skills.shown(subject)
    terms = totals.check_terms(content, who, subject) + modifiers
    return Roll(D20, why, who.roller, terms, against=dc)


def with_check_offers(roll: Roll, numbers: Sequence[int]) -> Roll:
    """A check's roll, with these numbers to take instead."""
    offers = []
    for number in numbers:
        enough = margin_of(roll, number) >= 0
        gives = f"{number + roll.bonus}, {'a success' if enough else 'a failure'}"
        offers.append(Offer(number, gives, worthwhile=enough))
    return replace(roll, offers=tuple(offers))


def with_attack_offer(roll: Roll, number: int) -> Roll:
    """An attack's roll, with a number to take. The menu has offered it, so it halts no dice."""
    gives = f"{number + roll.bonus}, {'a hit' if margin_of(roll, number) >= 0 else 'a miss'}"
    return replace(roll, offers=(Offer(number, gives),))


def margin_of(roll: Roll, face: int) -> int:
    needs = roll.needs
    assert needs is not None, "a d20 is always rolled against a number"
    return face - needs


def save(roll: Roll) -> Play[Result]:
    """A natural 20 always saves and a natural 1 never does. Neither uses a table."""
    face = yield from roll.throw()
    margin = margin_of(roll, face)
    if face in (1, 20):
        yield a_natural(face)
        grade = Grade.SUCCESS if face == 20 else Grade.FAILURE
    else:
        grade = _grade(margin)
    yield verdict("Saved." if grade.passed else "Not saved.", style="strong")
    return _overruled(grade, margin)


def spell_against(save_roll: Roll) -> Play[Outcome]:
    """A saving throw as the caster sees it, who succeeds if the save fails."""
    saved = yield from save(save_roll)
    grade = Grade.FAILURE if saved.grade.passed else Grade.SUCCESS
    # A tie goes to the save, so the caster's margin of 0 is a save missed by 1.
    return Outcome(grade, -1 - saved.margin)


def check(roll: Roll) -> Play[Result]:
    """A check of a skill or an ability."""
    face = yield from roll.throw_or_take()
    if isinstance(face, Offer):
        return (yield from _check_taking(roll, face.total))
    margin = margin_of(roll, face)
    if face == 1:
        result = yield from _fumble(roll, margin)
    elif face == 20:
        yield verdict("A natural 20!", style="good")
        critical = yield from _critical(roll)
        yield verdict(critical.check_words)
        result = _overruled(critical.grade or _grade(margin), margin)
    else:
        result = Result(_grade(margin), margin)
    yield VERDICTS[result.grade]
    return result


def _check_taking(roll: Roll, number: int) -> Play[Result]:
    margin = margin_of(roll, number)
    yield _taking_note(roll, number, VERDICTS[_grade(margin)])
    return Result(_grade(margin), margin)


def attack(roll: Roll, threat: int, taking: int | None) -> Play[Result]:
    """An attack. `taking` is a number that the attacker has already chosen in place of the roll."""
    if taking:
        return (yield from _attack_taking(roll, taking))
    face = yield from roll.throw_or_take()
    if isinstance(face, Offer):
        return (yield from _attack_taking(roll, face.total))
    margin = margin_of(roll, face)
    if face == 1:
        return (yield from _fumble(roll, margin))
    if margin < 0 and face != 20:
        yield MISS
        return Result(Grade.FAILURE, margin)
    if face < threat:
        yield HIT
        return Result(Grade.SUCCESS, margin)
    yield verdict("A natural {}: a hit, and perhaps more.", face, style="strong")
    return (yield from _critical_hit(roll, margin))


def _attack_taking(roll: Roll, number: int) -> Play[Result]:
    margin = margin_of(roll, number)
    yield _taking_note(roll, number, HIT if margin >= 0 else MISS)
    if number == 20 and margin >= 0:
        return (yield from _critical_hit(roll, margin))
    return Result(_grade(margin), margin)


def _grade(margin: int) -> Grade:
    return Grade.SUCCESS if margin >= 0 else Grade.FAILURE


def _overruled(grade: Grade, margin: int, fumble: Fumble | None = None) -> Result:
    """Where a natural roll overrules the total, the margin is made to agree with the grade."""
    agreeing = max(margin, 0) if grade.passed else min(margin, -1)
    return Result(grade, agreeing, fumble=fumble)


def _taking_note(roll: Roll, number: int, result: Note) -> Note:
    """The line that a roll would have had, for a number that is taken instead."""
    working = f"{narration.added(roll.terms)} = {number + roll.bonus}" if roll.terms else ""
    words = "{0}, taking {1}: {1}{2} against {3}. {4}"
    return note(words, narration.whose(roll), number, working, roll.against, result.template)


def _critical(roll: Roll) -> Play[Critical]:
    face = yield from Roll(D20, "critical table", roll.who, aim="The higher, the better").throw()
    return row(CRITICALS, face)


def _critical_hit(roll: Roll, margin: int) -> Play[Result]:
    critical = yield from _critical(roll)
    yield verdict(critical.attack_words, style="strong")
    grade = Grade.SUCCESS if critical.multiplier == 1 else Grade.CRITICAL
    return Result(grade, margin, critical)


def _fumble(roll: Roll, margin: int) -> Play[Result]:
    yield verdict("A natural 1.", style="strong")
    face = yield from Roll(D20, "fumble table", roll.who, aim="The higher, the less harm").throw()
    fumble = row(FUMBLES, face)
    yield verdict(fumble.value)
    return _overruled(fumble.grade, margin, fumble)
