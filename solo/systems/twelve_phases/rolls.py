"""How a d20 roll is put together and graded: natural 1s and 20s, and taking a number instead."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from solo.dice.notation import Dice
from solo.model import narration
from solo.model.events import Note, Working, verdict
from solo.model.grades import Grade, Outcome
from solo.model.odds import trial
from solo.model.play import Play
from solo.model.rolls import Offer, Roll, Term
from solo.rulebook.verdicts import HIT, MISS, VERDICTS, a_natural
from solo.systems.twelve_phases import equipment, skills, tables
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.numbers import numbers_of
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.tables import CRITICALS, FUMBLES, Critical, Fumble, row

D20 = Dice(1, 20)
STEP = tables.STEP


class Result(Outcome, frozen=True, gc=False):
    """An outcome, with the row of any table that it led to."""

    critical: Critical | None = None
    fumble: Fumble | None = None

    @property
    def degree(self) -> str:
        table_row = self.critical or self.fumble
        return table_row.degree if table_row else ""

    @property
    def mishap(self) -> Fumble | None:
        """The row of the fumble table, unless it does no harm."""
        return None if self.fumble is Fumble.SAVED else self.fumble


def check_roll(
    content: Content, who: Sheet, subject: str, dc: int, modifiers: tuple[Term, ...] = ()
) -> Roll:
    """The roll of a skill, a save or an ability."""
    why = f"{skills.shown(subject)} save" if skills.is_save(subject) else skills.shown(subject)
    terms = numbers_of(content, who).check_terms(subject) + modifiers
    return Roll(D20, why, who.roller, terms, against=dc)


def with_check_offers(roll: Roll, numbers: Sequence[int]) -> Roll:
    """A check's roll, with these numbers to take instead."""
    offers = []
    for number in numbers:
        enough = plain_result(roll, number).grade.passed
        gives = f"{number + roll.bonus}, {'a success' if enough else 'a failure'}"
        offers.append(Offer(number, gives, worthwhile=enough))
    return replace(roll, offers=tuple(offers))


def with_attack_offer(roll: Roll, number: int) -> Roll:
    """An attack's roll, with a number to take. The menu has offered it, so it halts no dice."""
    hits = plain_result(roll, number).grade.passed
    gives = f"{number + roll.bonus}, {'a hit' if hits else 'a miss'}"
    return replace(roll, offers=(Offer(number, gives),))


def plain_result(roll: Roll, face: int) -> Result:
    """What the total alone makes of a face, or of a number that is taken in place of one."""
    needs = roll.needs
    assert needs is not None, "a d20 is always rolled against a number"
    return Result(Grade.SUCCESS if face >= needs else Grade.FAILURE, face - needs)


def save(roll: Roll) -> Play[Result]:
    """A natural 20 always saves and a natural 1 never does. Neither uses a table."""
    face = yield from roll.throw()
    result = plain_result(roll, face)
    if face in (1, 20):
        yield a_natural(face)
        result = _overruled(result, Grade.SUCCESS if face == 20 else Grade.FAILURE)
    yield verdict("Saved." if result.grade.passed else "Not saved.", style="strong")
    return result


def armour_roll(content: Content, caster: Sheet) -> Roll | None:
    """The roll that gets a spell past armour, on which each 5% of failure is a face of the d20."""
    failure = equipment.spell_failure(content, caster)
    if not failure:
        return None
    return Roll(D20, "casting in armour", caster.roller, against=failure // 5 + 1)


def casting(in_armour: Roll | None) -> Play[Outcome]:
    """Whether a spell is cast at all. It uses no table."""
    if in_armour is None:
        return Outcome(Grade.SUCCESS)
    result = plain_result(in_armour, (yield from in_armour.throw()))
    words = "The spell is cast." if result.grade.passed else "The spell is spoilt."
    yield verdict(words, style="strong")
    return result


def spell_against(save_roll: Roll | None) -> Play[Outcome]:
    """A saving throw as the caster sees it, who succeeds if there is none or it fails."""
    if save_roll is None:
        return Outcome(Grade.SUCCESS)
    saved = yield from save(save_roll)
    grade = Grade.FAILURE if saved.grade.passed else Grade.SUCCESS
    # A tie goes to the save, so the caster's margin of 0 is a save missed by 1.
    return Outcome(grade, -1 - saved.margin)


def spell(in_armour: Roll | None, save_roll: Roll | None) -> Play[Outcome]:
    """Whether a spell has its full effect."""
    cast = yield from casting(in_armour)
    if not cast.grade.passed:
        return cast
    return (yield from spell_against(save_roll))


def improvised(in_armour: Roll | None, roll: Roll) -> Play[Outcome]:
    """A check that is made by a spell, if armour lets it be cast."""
    cast = yield from casting(in_armour)
    if not cast.grade.passed:
        return cast
    return (yield from check(roll))


def plain(roll: Roll) -> Play[Result]:
    """A roll that the total alone decides."""
    result = plain_result(roll, (yield from roll.throw()))
    yield VERDICTS[result.grade]
    return result


def check(roll: Roll) -> Play[Result]:
    """A check of a skill or an ability."""
    face = yield from roll.throw_or_take()
    if isinstance(face, Offer):
        result = plain_result(roll, face.total)
        yield _taking_note(roll, face.total, VERDICTS[result.grade])
        return result
    result = plain_result(roll, face)
    if face == 1:
        result = yield from _fumble(roll, result)
    elif face == 20:
        yield verdict("A natural 20!", style="good")
        critical = yield from _critical(roll)
        yield verdict(critical.check_words)
        result = replace(_overruled(result, critical.grade or result.grade), critical=critical)
    yield VERDICTS[result.grade]
    return result


def attack(roll: Roll, threat: int | None, taking: int | None) -> Play[Result]:
    """An attack. `taking` is a number that the attacker has already chosen in place of the roll.

    `threat` is None against a target who takes no criticals.
    """
    if taking:
        return (yield from _attack_taking(roll, threat, taking))
    return (yield from graded_attack(roll, threat, (yield from roll.throw_or_take())))


@lru_cache(maxsize=256)
def chance_to_hit(needs: int, taking: int | None) -> float:
    """That of an `attack`, for tactics, which weigh a great many with the same numbers."""
    # A threat only makes more of a hit, so it is left out.
    return trial(attack, Roll(D20, "", against=needs), None, taking).odds().chance


def graded_attack(roll: Roll, threat: int | None, face: int | Offer) -> Play[Result]:
    """What follows from the answer to an attack's roll."""
    if isinstance(face, Offer):
        return (yield from _attack_taking(roll, threat, face.total))
    result = plain_result(roll, face)
    if face == 1:
        return (yield from _fumble(roll, result))
    if face == 20:
        result = _overruled(result, Grade.SUCCESS)
    if result.grade.passed and threat is not None and face >= threat:
        yield verdict("A natural {}: a hit, and perhaps more.", face, style="strong")
        return (yield from _critical_hit(roll, result))
    if face == 20:
        yield a_natural(face)
    yield HIT if result.grade.passed else MISS
    return result


def _attack_taking(roll: Roll, threat: int | None, number: int) -> Play[Result]:
    result = plain_result(roll, number)
    yield _taking_note(roll, number, HIT if result.grade.passed else MISS)
    if number == 20 and result.grade.passed and threat is not None:
        return (yield from _critical_hit(roll, result))
    return result


def opposed(roll: Roll, resistance: Roll, taking: int | None) -> Play[Result]:
    """A manoeuvre, which must beat the target's roll. A natural 20 does, and uses no table."""
    answer = Offer(taking, "") if taking else (yield from roll.throw_or_take())
    if answer == 1:
        return (yield from _fumble(roll, Result(Grade.FAILURE, -1)))
    if answer == 20:
        yield a_natural(20)
        return Result(Grade.SUCCESS)
    if isinstance(answer, Offer):
        yield _taking_note(roll, answer.total)
        total = answer.total + roll.bonus
    else:
        total = answer + roll.bonus
    resisted = resistance.bonus + 1
    if resistance.matters(lambda result: result >= total):
        resisted = yield from replace(resistance, against=total).result()
    return Result(Grade.SUCCESS if total > resisted else Grade.FAILURE)


def _overruled(plain: Result, grade: Grade) -> Result:
    """Where a natural roll overrules the total, the margin is made to agree with the grade."""
    return Result(grade, max(plain.margin, 0) if grade.passed else min(plain.margin, -1))


def _taking_note(roll: Roll, number: int, result: Note | None = None) -> Working:
    """The line that a roll would have had, for a number that is taken instead."""
    working = f"{narration.added(roll.terms)} = {number + roll.bonus}" if roll.terms else ""
    ending = f" against {roll.against}. {result.template}" if result else "."
    values = (narration.whose(roll), number, working, ending)
    return Working("{0}, taking {1}: {1}{2}{3}", values, theirs=bool(roll.who))


def _critical(roll: Roll) -> Play[Critical]:
    face = yield from Roll(D20, "critical table", roll.who, aim="The higher, the better").throw()
    return row(CRITICALS, face)


def _critical_hit(roll: Roll, hit: Result) -> Play[Result]:
    critical = yield from _critical(roll)
    yield verdict(critical.attack_words, style="strong")
    grade = Grade.SUCCESS if critical.multiplier == 1 else Grade.CRITICAL
    return Result(grade, hit.margin, critical)


def _fumble(roll: Roll, plain: Result) -> Play[Result]:
    yield verdict("A natural 1.", style="strong")
    aim = "A 1 is the worst case, and only a 20 is no fumble"
    fumble = row(FUMBLES, (yield from Roll(D20, "fumble table", roll.who, aim=aim).throw()))
    yield verdict(fumble.value)
    return replace(_overruled(plain, fumble.grade), fumble=fumble)
