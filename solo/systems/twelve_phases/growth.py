"""Skills that grow by use."""

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.systems.twelve_phases import classes, totals
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import shown

_LESSON = Lesson(
    "Skills grow by use: each new success earns 1 experience, and as much experience as the "
    "skill's total earns a rank."
)


def needed(who: Sheet, skill: str) -> int:
    """The experience that earns the next rank."""
    return max(1, totals.lasting_total(who, skill))


def at_limit(who: Sheet, skill: str) -> bool:
    limit = classes.cross_class_limit(who.level)
    return not who.calling.has_skill(skill) and who.ranks.get(skill, 0) >= limit


def practise(who: Sheet, skill: str) -> Play[None]:
    """Count a successful, useful check."""
    goal = needed(who, skill)
    earned = who.experience[skill] = min(who.experience.get(skill, 0) + 1, goal)
    if earned < goal:
        yield note("{} experience: {} of {}.", shown(skill), earned, goal, style="dim")
    elif at_limit(who, skill):
        words = "{} is no skill of your class, and can gain no rank at this level."
        yield note(words, shown(skill), style="dim")
    else:
        who.experience[skill] = 0
        who.ranks[skill] = who.ranks.get(skill, 0) + 1
        words = "{} gains a rank: your total is {}."
        yield note(words, shown(skill), totals.lasting_total(who, skill), style="good")
    yield _LESSON
