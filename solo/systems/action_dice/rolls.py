"""How a roll is put together and graded. Checks and attacks both start here."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from solo.dice.notation import Dice
from solo.model.events import verdict
from solo.model.grades import Grade, Outcome
from solo.model.odds import Trial, trial
from solo.model.play import Play
from solo.model.rolls import Roll, Term
from solo.rulebook import conditions
from solo.rulebook.verdicts import VERDICTS
from solo.systems.action_dice import equipment
from solo.systems.action_dice.content import Content
from solo.systems.action_dice.sheet import Injury, Sheet
from solo.systems.action_dice.skills import Skill, attribute_of, family
from solo.text.english import capitalised, listed

USUAL_DC = 11
STEP = 1
"""The notch by which conditions move a roll, so that being hindered is as bad as an injury."""
EXTRAORDINARY = 5
"""The margin from which a success is extraordinary."""

_INJURED = Term("injured", -2)
_DRAINED = Term("drained", -2)
_IN_WORDS = {0: "no dice", 1: "one die", 2: "two dice", 3: "three dice"}
_VERDICTS = {**VERDICTS, Grade.CRITICAL: verdict("An extraordinary success!", style="good")}


def d6s(count: int, bonus: int = 0) -> Dice:
    """Some d6. Each bonus die is one more thrown and one more dropped."""
    return Dice(count + bonus, 6, drop=bonus)


def in_words(dice: int) -> str:
    return _IN_WORDS[dice]


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, with how often it came: "prone", "injured twice"."""
    times = {1: "", 2: " twice"}
    return [f"{name}{times.get(n, f' {n} times')}" for name, n in Counter(names).items()]


def terms(
    content: Content, who: Sheet, subject: str, modifiers: tuple[Term, ...] = ()
) -> tuple[Term, ...]:
    """All that a character adds to the dice for a skill or an attribute."""
    found = _training(content, who, subject)
    modifiers += content.modifiers.on(who, *_subjects_of(subject))
    if who.injuries:
        modifiers += _injuries(who, subject)
    if modifiers:
        found += _combined(modifiers)
    if who.scars:
        found += (Term("scars", -who.scars),)
    if who.untreated:
        found += (Term("untreated", -who.wounds),)
    return found


def own_terms(content: Content, who: Sheet, subject: str) -> tuple[Term, ...]:
    """The terms of a roll that is neither an attack nor a script's, which have their own."""
    return terms(content, who, subject, conditions.own_terms(who, STEP))


def _training(content: Content, who: Sheet, subject: str) -> tuple[Term, ...]:
    """The attribute, and any ranks."""
    score = who.attributes[attribute_of(subject)]
    if subject == Skill.DODGE and (protection := equipment.protection(content, who)).worn:
        return (*_named(subject, score, 0), Term("Dodge in armour", protection.dodge))
    return _named(subject, score, who.ranks(subject))


@lru_cache(maxsize=1024)
def _named(subject: str, score: int, ranks: int) -> tuple[Term, ...]:
    attribute = Term(capitalised(attribute_of(subject)), score)
    return (attribute, Term(capitalised(subject), ranks)) if ranks else (attribute,)


@lru_cache(maxsize=256)
def _subjects_of(subject: str) -> tuple[str, ...]:
    """The names under which an item's modifier bears on a roll."""
    return tuple(dict.fromkeys((subject, family(subject), attribute_of(subject))))


def _injuries(who: Sheet, subject: str) -> tuple[Term, ...]:
    penalties = (_INJURED,) * who.injuries.count(Injury.INJURED)
    if family(subject) == Skill.MAGIC:
        penalties += (_DRAINED,) * who.injuries.count(Injury.DRAINED)
    return penalties


@lru_cache(maxsize=1024)
def _combined(modifiers: tuple[Term, ...]) -> tuple[Term, ...]:
    """Bonuses add. Penalties make one: the worst, and 1 more for every two that apply."""
    bonuses = [term for term in modifiers if term.value > 0]
    penalties = [term for term in modifiers if term.value < 0]
    if len(penalties) > 1:
        worst = min(term.value for term in penalties)
        names = tallied(term.label for term in penalties)
        label = f"{listed(names)} together" if len(names) > 1 else names[0]
        penalties = [Term(label, worst - len(penalties) // 2)]
    return (*bonuses, *penalties)


def grade_of(margin: int) -> Grade:
    if margin < 0:
        return Grade.FAILURE
    return Grade.CRITICAL if margin >= EXTRAORDINARY else Grade.SUCCESS


def graded(margin: int) -> Outcome:
    return Outcome(grade_of(margin), margin)


def check(who: Sheet, why: str, dice: Dice, added: tuple[Term, ...], dc: int = USUAL_DC) -> Trial:
    """A character's roll against a DC."""
    return trial(_against_dc, Roll(dice, why, who.roller, added, against=dc), dc)


def _against_dc(roll: Roll, dc: int) -> Play[Outcome]:
    result = yield from roll.result()
    outcome = graded(result - dc)
    yield _VERDICTS[outcome.grade]
    return outcome
