"""Who acts when, in a round of twelve phases."""

from collections.abc import Iterable

from solo.model.world import Fight, Turn, World
from solo.systems.twelve_phases.sheet import Sheet

ROUND = 12

CHART = {
    1: (12,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 3, 5, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (1, 3, 4, 5, 7, 8, 9, 10, 11, 12),
    11: (1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    12: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
}


def phases(speed: int, initiative: int) -> list[int]:
    """A phase for each action. One that is moved past an end of the round stays at that end."""
    if speed == 0:
        return [ROUND]
    # Past 12, a fighter acts in every phase, and again in those of the speed that is left over.
    twelves, left_over = divmod(speed, ROUND)
    charted = CHART[ROUND] * twelves + CHART.get(left_over, ())
    return sorted([min(max(phase - initiative, 1), ROUND) for phase in charted])


def now(fight: Fight) -> int:
    """The phases that have passed since the fight began."""
    return (fight.round - 1) * ROUND + (fight.turn.phase if fight.turn else 0)


def turns_of(who: Sheet) -> list[Turn]:
    """A fighter's turns in a round. This settles any lateness owed from the round before."""
    turns = [Turn(who.id, phase=phase) for phase in phases(who.speed, who.initiative)]
    if who.in_fight.late:
        who.in_fight.late = False
        _make_late(turns[0])
    return turns


def in_order(world: World[Sheet], turns: Iterable[Turn]) -> list[Turn]:
    """Turns by phase, then the higher speed, then the higher Dexterity, then the hero."""
    precedence = {who.id: (-who.speed, -who.score("dex"), not who.is_hero) for who in world.present}
    present = [turn for turn in turns if turn.who in precedence]
    return sorted(present, key=lambda turn: (turn.phase, precedence[turn.who]))


def delay(world: World[Sheet], fight: Fight, who: Sheet) -> None:
    """Make a fighter's next action a phase late, in this round or the next."""
    to_come = [turn for turn in fight.queue if turn.who == who.id]
    if to_come:
        _make_late(to_come[0])
        fight.queue = in_order(world, fight.queue)
    else:
        who.in_fight.late = True


def _make_late(turn: Turn) -> None:
    turn.phase = min(turn.phase + 1, ROUND)
