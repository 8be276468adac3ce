"""Fear and Terror, and the stress that comes of failing against them."""

from solo import limits
from solo.model.events import Lesson, Upshot, headline, note, upshot
from solo.model.grades import Outcome
from solo.model.odds import Trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.model.world import World
from solo.rulebook.system import Arguments
from solo.rulebook.tactics import standing_foes
from solo.systems.percentile import rolls
from solo.systems.percentile.content import Content
from solo.systems.percentile.races import Race, in_a_sentence
from solo.systems.percentile.rolls import Test
from solo.systems.percentile.sheet import Fear, Sheet
from solo.systems.percentile.skills import MENTAL, STEP, Characteristic, Skill
from solo.text.english import listed

FEAR_TEST = Test(Characteristic.WILLPOWER, Skill.DISCIPLINE)

_STRESS_LESSON = Lesson(
    "While stress is above the tens digit of Intelligence, Willpower or Fellowship, that one "
    "tests at -10. Rest clears it."
)


def as_felt(who: Sheet, fear: Fear) -> Fear:
    """Fear is 1 less to the fearless, and Terror is only Fear."""
    fearless = who.race == Race.OGRE or (who.race == Race.OSTLANDER and fear.chaos)
    if not fearless:
        return fear
    if fear.terror:
        return Fear(fear.rating)
    return Fear(max(1, fear.rating - 1))


def fear_trial(content: Content, who: Sheet, fear: Fear, test: Test) -> Trial:
    return rolls.trial(rolls.unopposed, _roll(content, who, as_felt(who, fear), test))


def _roll(content: Content, who: Sheet, felt: Fear, test: Test) -> Roll:
    penalty = Term("terror" if felt.terror else "fear", -STEP * (felt.rating - 1))
    target = rolls.target(content, who, test, extra=[penalty])
    return rolls.roll_under(who, target, why=f"test of {felt}")


def face(content: Content, who: Sheet, fear: Fear, test: Test) -> Play[Outcome]:
    """Test against Fear or Terror, and suffer for a failure."""
    felt = as_felt(who, fear)
    if felt.rating != fear.rating or felt.terror != fear.terror:
        yield note("To an {}, {} is only {}.", in_a_sentence(who.race), fear, felt)
    outcome = yield from rolls.trial(rolls.unopposed, _roll(content, who, felt, test)).play()
    if outcome.grade.passed:
        return outcome
    if felt.terror:
        who.terrified = True
        yield note("Terror will cost {0} {0:your/their} next turn in a fight.", who, style="bad")
    yield from _gain_stress(who, _stress_from(felt))
    return outcome


def _stress_from(felt: Fear) -> int:
    return 2 * felt.rating if felt.terror else felt.rating


def face_foes(content: Content, world: World[Sheet], who: Sheet) -> Play[None]:
    """Test against each kind of frightening foe that has not yet been faced in this fight."""
    for foe in standing_foes(world, who):
        if foe.causes is None or foe.kind in who.in_fight.faced:
            continue
        who.in_fight.faced.append(foe.kind)
        felt = as_felt(who, foe.causes)
        # Stress does nothing to an ally's fighting, so only Terror is worth their roll.
        if who.is_hero or felt.terror:
            yield from _face_foe(content, who, foe, felt)


def _face_foe(content: Content, who: Sheet, foe: Sheet, felt: Fear) -> Play[None]:
    """It is told in one line, since it comes among all else that opens a fight."""
    roll = _roll(content, who, felt, FEAR_TEST.as_hindered(who))
    best, outcome = rolls.best_and_worst(roll.bonus)
    if best.grade.passed != outcome.grade.passed:
        outcome = yield from rolls.trial(rolls.unopposed, roll).play()
    cause = f"{foe.name} causes {foe.causes}"
    if str(felt) != str(foe.causes):
        cause += f", which to an {in_a_sentence(who.race)} is only {felt}"
    if outcome.grade.passed:
        yield headline("{0}. {1} {1:stand/stands} firm.", cause, who)
        return
    if felt.terror:
        who.terrified = True
        yield headline("{0}. {1} will lose a turn to it.", cause, who, style="bad")
    else:
        yield headline("{0}.", cause, style="bad")
    yield _add_stress(who, _stress_from(felt))


def stress(_world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    return _gain_stress(given.who, given.amount)


def ease_with_time(content: Content, world: World[Sheet]) -> Play[None]:
    """An adventure for any rules knows nothing of stress, and may never give a rest to clear it."""
    if not content.is_for_any_rules:
        return
    for who in world.party:
        yield from clear_stress(who, by="Time")


def clear_stress(who: Sheet, by: str) -> Play[None]:
    if who.stress:
        who.stress = 0
        yield note("{0} clears {1:'s} stress.", by, who, style="good")


def set_stress(who: Sheet, amount: int) -> None:
    who.stress = max(0, min(amount, limits.NUMBER))


def distressed(who: Sheet) -> list[Characteristic]:
    if not who.stress:
        return []
    return [characteristic for characteristic in MENTAL if who.distressed(characteristic)]


def _gain_stress(who: Sheet, amount: int) -> Play[None]:
    if not amount:
        return
    yield _add_stress(who, amount)
    if who.is_hero:
        yield _STRESS_LESSON


def _add_stress(who: Sheet, amount: int) -> Upshot:
    before = distressed(who)
    set_stress(who, who.stress + amount)
    newly = [name.title() for name in distressed(who) if name not in before]
    effect = f" Distressed: {listed(newly)}." if newly else ""
    words = "{0} {0:gain/gains} {1} stress: {2} in all.{3}"
    return upshot(words, who, amount, who.stress, effect, style="bad")
