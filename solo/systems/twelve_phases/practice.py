"""Skills that grow by use. Levels are in `growth.py`."""

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.systems.twelve_phases import progression, totals
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import shown

_LESSON = Lesson(
    "Skills grow by use: each new success earns 1 experience, and as much experience as the "
    "skill's total earns a rank."
)


def experience_needed(who: Sheet, skill: str) -> int:
    """The experience that earns the next rank."""
    return max(1, totals.lasting_total(who, skill))


def practise(who: Sheet, skill: str) -> Play[None]:
    """Count a successful, useful check."""
    needed = experience_needed(who, skill)
    earned = min(who.experience.get(skill, 0) + 1, needed)
    who.experience[skill] = earned
    if earned < needed:
        yield note("{} experience: {} of {}.", shown(skill), earned, needed, style="dim")
    elif _at_cross_class_limit(who, skill):
        words = "{} is no skill of your class, and can gain no rank at this level."
        yield note(words, shown(skill), style="dim")
    else:
        who.experience[skill] = 0
        who.ranks[skill] = who.ranks.get(skill, 0) + 1
        words = "{} gains a rank: your total is {}."
        yield note(words, shown(skill), totals.lasting_total(who, skill), style="good")
    yield _LESSON


def _at_cross_class_limit(who: Sheet, skill: str) -> bool:
    if who.character_class.has_skill(skill):
        return False
    return who.ranks.get(skill, 0) >= progression.cross_class_limit(who.level)
