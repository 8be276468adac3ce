"""What wears a character down other than wounds: fear, stress and corruption."""

from solo import limits
from solo.model.events import Lesson, happening, note
from solo.model.odds import Outcome
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.systems.percentile.gear import Gear
from solo.systems.percentile.races import shown
from solo.systems.percentile.rolls import Task, test
from solo.systems.percentile.sheet import Dread, Sheet
from solo.systems.percentile.skills import MENTAL
from solo.text.english import counted, listed

NERVE = Task("willpower", "discipline")

_STRESS_LESSON = Lesson(
    "While stress is above the tens digit of Intelligence, Willpower or Fellowship, that one "
    "tests at -10. Rest clears it."
)
_CORRUPTION_LESSON = Lesson("Each time corruption passes your threshold, you gain a mutation.")


def as_felt(dread: Dread, who: Sheet) -> Dread:
    """Fear is 1 less to the fearless, and Terror only Fear."""
    if who.race == "ogre" or (who.race == "ostlander" and dread.chaos):
        return Dread(dread.rating if dread.terror else max(1, dread.rating - 1))
    return dread


def nerve_roll(who: Sheet, gear: Gear, dread: Dread, task: Task = NERVE) -> Roll:
    felt = as_felt(dread, who)
    penalty = Term("terror" if felt.terror else "fear", -10 * (felt.rating - 1))
    return task.roll(who, gear, penalty, why=f"test of {felt}")


def face(who: Sheet, gear: Gear, dread: Dread, task: Task = NERVE) -> Play[Outcome]:
    felt = as_felt(dread, who)
    if str(felt) != str(dread):
        yield note("To an {}, {} is only {}.", shown(who.race), dread, felt)
    outcome = yield from test(nerve_roll(who, gear, dread, task))
    if not outcome.grade.passed:
        if felt.terror:
            who.terrified = True
            yield note(
                "Terror will cost {0} {0:your/their} next turn in a fight.", who, style="bad"
            )
        yield from strain(who, felt.rating * (2 if felt.terror else 1))
    return outcome


def set_stress(who: Sheet, stress: int) -> None:
    who.stress = max(0, min(stress, limits.NUMBER))


def distressed(who: Sheet) -> list[str]:
    return [name.title() for name in MENTAL if who.distressed(name)]


def strain(who: Sheet, stress: int) -> Play[None]:
    if not stress:
        return
    before = distressed(who)
    set_stress(who, who.stress + stress)
    newly = [name for name in distressed(who) if name not in before]
    effect = f" Distressed: {listed(newly)}." if newly else ""
    words = "{0} {0:gain/gains} {1} stress: {2} in all.{3}"
    yield note(words, who, stress, who.stress, effect, style="bad")
    if who.is_hero:
        yield _STRESS_LESSON


def corrupt(who: Sheet, amount: int) -> Play[None]:
    if not amount:
        return
    reached, threshold = who.corruption + amount, who.corruption_threshold
    words = "{0} {0:gain/gains} {1} corruption: {2}, against a threshold of {3}."
    yield note(words, who, amount, reached, threshold, style="bad")
    # Reaching the threshold is not passing it.
    passes = (reached - 1) // threshold
    who.corruption = reached - passes * threshold
    who.mutations = min(who.mutations + passes, limits.NUMBER)
    if passes:
        yield happening("{0:'s} flesh twists and changes.", who, style="bad")
        yield note(
            "{} in all, and corruption falls to {}.",
            counted(who.mutations, "mutation"),
            who.corruption,
        )
    yield _CORRUPTION_LESSON
