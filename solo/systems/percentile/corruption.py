"""Corruption, and the mutations that it brings."""

from solo import limits
from solo.model.events import Lesson, happening, note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.system import Arguments
from solo.systems.percentile.sheet import Sheet
from solo.text.english import counted

_LESSON = Lesson("Each time corruption passes your threshold, you gain a mutation.")


def corrupt(_world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    if not given.amount:
        return
    who = given.who
    threshold = who.corruption_threshold
    reached = who.corruption + given.amount
    words = "{0} {0:gain/gains} {1} corruption: {2}, against a threshold of {3}."
    yield note(words, who, given.amount, reached, threshold, style="bad")
    # Reaching the threshold is not passing it.
    times_passed = (reached - 1) // threshold
    who.corruption = reached - times_passed * threshold
    who.mutations = min(who.mutations + times_passed, limits.NUMBER)
    if times_passed:
        yield happening("{0:'s} flesh twists and changes.", who, style="bad")
        mutations = counted(who.mutations, "mutation")
        yield note("{} in all, and corruption falls to {}.", mutations, who.corruption)
    yield _LESSON
