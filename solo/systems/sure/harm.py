"""Failures, which are all the harm that there is, and getting over them."""

from solo.dice.notation import Dice
from solo.model.events import Lesson, note, upshot
from solo.model.play import Play
from solo.model.rolls import Roll
from solo.model.world import World
from solo.rulebook.health import tone
from solo.rulebook.system import Arguments
from solo.systems.sure.common import IN_WORDS
from solo.systems.sure.sheet import EVENT, Sheet
from solo.text.english import counted

_FAILURES_LESSON = Lesson(
    "An attribute can take a quarter of its score in failures. One more puts you out."
)
_AILING_DIE = Dice(1, 6)
_AILS_UP_TO = 2
AILING_CHANCE = _AILS_UP_TO / _AILING_DIE.sides


def fail(who: Sheet, attribute: str, count: int = 1) -> Play[None]:
    """Count failures against an attribute."""
    if who.out or not count:
        return
    taken = who.failures.get(attribute, 0) + count
    who.failures[attribute] = min(taken, who.allowed[attribute] + 1)
    style = tone(who)
    what = in_words(str(count))
    if attribute != EVENT:
        what += f" in {attribute.title()}"
    if who.out:
        yield upshot("{0} {0:take/takes} {1}, and {0:are/is} out.", who, what, style=style)
    else:
        left = who.left(attribute)
        yield upshot("{0} {0:take/takes} {1}: {2} from out.", who, what, left, style=style)
    if who.is_hero:
        yield _FAILURES_LESSON


def ail(who: Sheet) -> Play[None]:
    """A failure is no little harm, so one who is ailing only risks it."""
    roll = Roll(_AILING_DIE, "roll to bear up", who.roller, against=_AILS_UP_TO + 1)
    if (yield from roll.throw()) > _AILS_UP_TO:
        yield upshot("{0} {0:bear/bears} up.", who)
    else:
        yield from fail(who, who.fights_with)


def in_words(amount: str) -> str:
    if amount in IN_WORDS:
        return IN_WORDS[amount]
    return "a failure" if amount == "1" else f"{amount} failures"


def most_to_take(who: Sheet) -> int:
    """The failures that would put a character out, in whichever attribute."""
    return max(map(who.left, who.scores))


def most_to_clear(who: Sheet) -> int:
    return max(who.failures.values(), default=0)


def hurt(_world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    return fail(given.who, given.who.own(given.word or "combat"), given.amount)


def heal(_world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    who = given.who
    # With no attribute named, healing goes where it is needed most.
    attribute = who.own(given.word) if given.word else min(who.failures, key=who.left, default="")
    if cleared := min(given.amount, who.failures.get(attribute, 0)):
        who.failures[attribute] -= cleared
        if not who.failures[attribute]:
            del who.failures[attribute]
        words = "{0} {0:recover/recovers} from {1} in {2}."
        yield upshot(words, who, counted(cleared, "failure"), attribute.title(), style="good")


def rest(world: World[Sheet], _given: Arguments[Sheet]) -> Play[None]:
    for who in world.party:
        if who.failures:
            who.failures.clear()
            yield note("Rest clears all {0:'s} failures.", who, style="good")


def revive(who: Sheet) -> None:
    capped = {name: min(taken, who.allowed[name]) for name, taken in who.failures.items()}
    who.failures = {name: taken for name, taken in capped.items() if taken}
