"""The ground is a line of squares, on which each fighter may move once in a turn."""

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook import values
from solo.rulebook.combat import FightField
from solo.rulebook.tactics import standing_foes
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


def nearest_foe(world: World[Sheet], who: Sheet) -> Sheet:
    return min(standing_foes(world, who), key=lambda foe: gap(who, foe))


def steps_to_nearest_foe(world: World[Sheet], who: Sheet) -> int:
    """The steps that would bring a foe within reach, whether or not one move is enough."""
    return max(0, gap(who, nearest_foe(world, who)) - REACH)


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
    steps = max(0, gap(who, other) - REACH)
    return steps if steps <= longest_move(who) else None


def steps_to_shoot(who: Sheet, target: Sheet) -> int:
    """The walk that brings a target out of long range, if one does."""
    steps = max(0, gap(who, target) - LONG_RANGE)
    return steps if steps <= longest_walk(who) else 0


def square_after(who: Sheet, other: Sheet, steps: int) -> int:
    """Where some steps towards another fighter end. Negative steps lead away."""
    here = who.in_fight.square
    return here + steps if other.in_fight.square >= here else here - steps


def move(who: Sheet, other: Sheet, steps: int) -> Play[None]:
    """Go towards another fighter, or with negative steps away."""
    if not steps:
        return
    state = who.in_fight
    state.square = square_after(who, other, steps)
    state.moved = True
    state.ran = abs(steps) > who.walk
    words = "{0} {0:run/runs} {1} {2} {3}." if state.ran else "{0} {0:walk/walks} {1} {2} {3}."
    direction = "towards" if steps > 0 else "away from"
    yield note(words, who, counted(abs(steps), "square"), direction, other)
    if state.ran:
        yield _LESSON
