"""The ground is a line of squares, on which each fighter may move once in a turn."""

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.systems.action_dice.sheet import Sheet
from solo.text.english import counted

REACH = 1
LONG_RANGE = 20
_LESSON = Lesson("Moving costs no dice, but running makes attacks 5 worse and defences 2 better.")


def gap(one: Sheet, other: Sheet) -> int:
    return abs(one.stance.square - other.stance.square)


def longest_move(who: Sheet) -> int:
    """Whoever has attacked can no longer run, which would be its benefit without its price."""
    return 0 if who.stance.moved else who.walk * (1 if who.stance.attacked else 2)


def steps_to_reach(who: Sheet, other: Sheet) -> int | None:
    """How far to move to lay a hand or a weapon on somebody, or None if that is too far."""
    steps = max(0, gap(who, other) - REACH)
    return steps if steps <= longest_move(who) else None


def steps_to_shoot(who: Sheet, target: Sheet) -> int:
    """The walk that brings a target out of long range, if one does."""
    steps = max(0, gap(who, target) - LONG_RANGE)
    return steps if steps <= min(who.walk, longest_move(who)) else 0


def square_after(who: Sheet, other: Sheet, steps: int) -> int:
    """Where some steps towards another fighter end. Negative steps lead away."""
    return who.stance.square + (steps if other.stance.square >= who.stance.square else -steps)


def move(who: Sheet, other: Sheet, steps: int) -> Play[None]:
    if not steps:
        return
    stance = who.stance
    stance.square = square_after(who, other, steps)
    stance.moved, stance.ran = True, abs(steps) > who.walk
    words = "{0} {0:run/runs} {1} {2} {3}." if stance.ran else "{0} {0:walk/walks} {1} {2} {3}."
    way = "towards" if steps > 0 else "away from"
    yield note(words, who, counted(abs(steps), "square"), way, other)
    if stance.ran:
        yield _LESSON
