"""How a roll is put together and graded. Checks and attacks both start here."""

from collections.abc import Sequence

from solo.dice.notation import Dice
from solo.model.events import verdict
from solo.model.odds import Grade, Outcome
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook.verdicts import VERDICTS
from solo.systems.action_dice.setting import Setting
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.systems.action_dice.skills import ATTRIBUTES, attribute_of, family
from solo.text.english import capitalised, listed

USUAL_DC = 11
EXTRAORDINARY = 5
_PLURALS = ("no dice", "one die", "two dice", "three dice")
_VERDICTS = {**VERDICTS, Grade.CRITICAL: verdict("An extraordinary success!", style="good")}


def d6s(count: int, bonus: int = 0) -> Dice:
    """Each bonus die is one more thrown and one more dropped."""
    return Dice(count + bonus, 6, bonus)


def in_words(dice: int) -> str:
    return _PLURALS[dice]


def combined(modifiers: Sequence[Term]) -> tuple[Term, ...]:
    """Bonuses add. Penalties make one: the worst, and 1 more for every two that apply."""
    bonuses = [term for term in modifiers if term.value > 0]
    penalties = [term for term in modifiers if term.value < 0]
    if len(penalties) > 1:
        size = min(term.value for term in penalties) - len(penalties) // 2
        penalties = [Term(f"{listed(term.label for term in penalties)} together", size)]
    return (*bonuses, *penalties)


def terms(
    setting: Setting, who: Sheet, subject: str, modifiers: Sequence[Term] = ()
) -> tuple[Term, ...]:
    """All that a character adds to the dice for a skill or an attribute."""
    attribute = attribute_of(subject)
    own = [Term(capitalised(attribute), who.attributes[attribute])]
    if subject not in ATTRIBUTES and (ranks := who.ranks(subject)):
        own.append(Term(capitalised(subject), ranks))
    subjects = dict.fromkeys((subject, family(subject), attribute))
    found = [*modifiers, *setting.modifiers.on(who, *subjects)]
    if Injury.INJURED in who.injuries:
        found.append(Term("injured", -2))
    if Injury.DRAINED in who.injuries and family(subject) == "magic":
        found.append(Term("drained", -2))
    scars = [Term("scars", -who.scars)] if who.scars else []
    return (*own, *combined(found), *scars)


def graded(margin: int) -> Outcome:
    if margin < 0:
        return Outcome(Grade.FAILURE, margin)
    return Outcome(Grade.CRITICAL if margin >= EXTRAORDINARY else Grade.SUCCESS, margin)


def against_dc(roll: Roll) -> Play[Outcome]:
    assert roll.against is not None
    outcome = graded((yield roll) + roll.bonus - roll.against)
    yield _VERDICTS[outcome.grade]
    return outcome
