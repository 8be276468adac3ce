"""The ground is a line of squares, on which each fighter may move once in a turn."""

from collections.abc import Sequence

from solo.model.events import Lesson, headline
from solo.model.play import Play
from solo.rulebook import values
from solo.rulebook.combat import FightField
from solo.systems.action_dice.sheet import Sheet
from solo.text.english import counted

REACH = 1
LONG_RANGE = 20
_FARTHEST = 1_000
_LESSON = Lesson("Moving costs no dice, but running makes attacks 5 worse and defences 2 better.")


def _read_distance(text: str) -> int:
    """Read "6" or "6 squares"."""
    number = text.lower().removesuffix("s").removesuffix("square")
    return values.whole(number, 0, _FARTHEST)


DISTANCE = FightField("distance", _read_distance, REACH)
"""The squares from the hero at which foes come into a fight."""


def gap(one: Sheet, other: Sheet) -> int:
    return abs(one.in_fight.square - other.in_fight.square)


def distance_from(square: int, who: Sheet) -> int:
    return abs(who.in_fight.square - square)


def nearest(who: Sheet, others: Sequence[Sheet]) -> Sheet:
    return min(others, key=lambda other: gap(who, other))


def steps_between(who: Sheet, other: Sheet) -> int:
    """The steps that would bring somebody within reach, whether or not one move is enough."""
    return max(0, gap(who, other) - REACH)


def is_a_run(who: Sheet, steps: int) -> bool:
    return steps != 0 and abs(steps) > who.walk


def longest_move(who: Sheet) -> int:
    """The most squares that a fighter can still move in this turn."""
    if who.in_fight.moved:
        return 0
    # A run after attacking would give its benefit without its price.
    return who.walk if who.in_fight.attacked else who.run


def longest_walk(who: Sheet) -> int:
    return 0 if who.in_fight.moved else who.walk


def steps_to_reach(who: Sheet, other: Sheet) -> int | None:
    """How far to move to lay a hand or a weapon on somebody, or None if that is too far."""
    steps = steps_between(who, other)
    return None if steps and steps > longest_move(who) else steps


def steps_to_shoot(who: Sheet, target: Sheet) -> int:
    """The walk that brings a target out of long range, if one does."""
    steps = gap(who, target) - LONG_RANGE
    return steps if 0 < steps <= longest_walk(who) else 0


def square_after(who: Sheet, other: Sheet, steps: int) -> int:
    """Where some steps towards another fighter end. Negative steps lead away."""
    here = who.in_fight.square
    return here + steps if other.in_fight.square >= here else here - steps


def shift(who: Sheet, other: Sheet, steps: int) -> None:
    """Go towards another fighter, or with negative steps away, and say nothing of it."""
    if steps:
        state = who.in_fight
        state.square = square_after(who, other, steps)
        state.moved = True
        state.ran = is_a_run(who, steps)


def move(who: Sheet, other: Sheet, steps: int) -> Play[None]:
    if not steps:
        return
    shift(who, other, steps)
    ran = who.in_fight.ran
    words = "{0} {0:run/runs} {1} {2} {3}." if ran else "{0} {0:walk/walks} {1} {2} {3}."
    direction = "towards" if steps > 0 else "away from"
    yield headline(words, who, counted(abs(steps), "square"), direction, other)
    if ran and who.is_hero:
        yield _LESSON
