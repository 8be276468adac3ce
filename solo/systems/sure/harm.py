"""Failures, which are all the harm that there is, and getting over them."""

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.health import tone
from solo.rulebook.system import Order
from solo.systems.sure.sheet import EVENT, Sheet
from solo.text.english import counted

_FAILURES_LESSON = Lesson(
    "An attribute can take a quarter of its score in failures. One more puts you out."
)


def fail(who: Sheet, attribute: str, count: int = 1) -> Play[None]:
    """Count failures against an attribute."""
    if who.out or not count:
        return
    who.failures[attribute] = min(
        who.failures.get(attribute, 0) + count, who.allowed[attribute] + 1
    )
    style = tone(who)
    what = "a failure" if count == 1 else f"{count} failures"
    what += "" if attribute == EVENT else f" in {attribute.title()}"
    if who.out:
        yield note("{0} {0:take/takes} {1}, and {0:are/is} out.", who, what, style=style)
    else:
        left = who.left(attribute)
        yield note("{0} {0:take/takes} {1}: {2} from out.", who, what, left, style=style)
    if who.is_hero:
        yield _FAILURES_LESSON


def hurt(_world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    return fail(order.who, order.who.own(order.word or "combat"), order.amount)


def heal(_world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    who = order.who
    # With no attribute named, healing goes where it is needed most.
    attribute = who.own(order.word) if order.word else min(who.failures, key=who.left, default="")
    if cleared := min(order.amount, who.failures.get(attribute, 0)):
        who.failures[attribute] -= cleared
        if not who.failures[attribute]:
            del who.failures[attribute]
        words = "{0} {0:recover/recovers} from {1} in {2}."
        yield note(words, who, counted(cleared, "failure"), attribute.title(), style="good")


def rest(world: World[Sheet], _order: Order[Sheet]) -> Play[None]:
    for who in world.party:
        if who.failures:
            who.failures.clear()
            yield note("Rest clears all {0:'s} failures.", who, style="good")


def revive(who: Sheet) -> None:
    capped = {name: min(taken, who.allowed[name]) for name, taken in who.failures.items()}
    who.failures = {name: taken for name, taken in capped.items() if taken}
