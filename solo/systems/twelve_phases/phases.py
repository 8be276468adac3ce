"""Who acts when, in a round of twelve phases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from solo.model.situation import Until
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


@lru_cache(maxsize=256)
def phases(speed: int, initiative: int) -> tuple[int, ...]:
    """A phase for each action."""
    if speed == 0:
        return (ROUND,)
    # Past 12, a fighter acts in every phase, and again in those of the speed that is left over.
    twelves, left_over = divmod(speed, ROUND)
    further = _shifted(CHART.get(left_over, ()), initiative)
    return tuple(sorted([*CHART[ROUND] * twelves, *further]))


def _shifted(charted: Sequence[int], initiative: int) -> list[int]:
    """A row of the chart, made earlier. Actions pushed out of the round line up inside it."""
    shifted = []
    for before, phase in enumerate(charted):
        after = len(charted) - 1 - before
        shifted.append(min(max(phase - initiative, 1 + before), ROUND - after))
    return shifted


def now(fight: Fight) -> int:
    """The phases that have passed since the fight began."""
    return (fight.round - 1) * ROUND + (fight.turn.phase if fight.turn else 0)


def turns_of(who: Sheet) -> list[Turn]:
    """A fighter's turns in the coming round, with any lateness that is owed to it."""
    own, _ = _with_what_is_owed(who)
    return [Turn(who.id, phase=phase) for phase in own]


def settle_lateness(who: Sheet) -> None:
    """The round that lateness was owed to has begun."""
    state = who.in_fight
    if state.late or state.put_off:
        _, state.put_off = _with_what_is_owed(who)
        state.late = False


def _with_what_is_owed(who: Sheet) -> tuple[Sequence[int], bool]:
    """A fighter's phases, and whether an action is put off until the round after."""
    own: Sequence[int] = phases(who.speed, who.initiative)
    # One who acts in every phase has none free, and so loses the action that was put off.
    if who.in_fight.put_off and (free := _first_free(own, after=0)):
        own = sorted([*own, free])
    return _with_first_late(own) if who.in_fight.late else (own, False)


def turns_to_come(world: World[Sheet], fight: Fight) -> Iterator[tuple[int, Turn]]:
    """The rest of this round and all of the next, each turn with its round."""
    for turn in fight.queue:
        yield fight.round, turn
    for turn in schedule(world):
        yield fight.round + 1, turn


def schedule(world: World[Sheet]) -> list[Turn]:
    return in_order(world, [turn for who in world.present for turn in turns_of(who)])


def actions_before(world: World[Sheet], fight: Fight, who: Sheet) -> Counter[str]:
    """How often each of the others, by id, will act before a fighter next does."""
    counts: Counter[str] = Counter()
    for _, turn in turns_to_come(world, fight):
        if turn.who == who.id:
            break
        counts[turn.who] += 1
    return counts


def next_action(world: World[Sheet], fight: Fight, who: Sheet) -> Until:
    for number, turn in turns_to_come(world, fight):
        if turn.who == who.id:
            return Until(number, turn.mark)
    return Until(fight.round + 1)


def in_order(world: World[Sheet], turns: Iterable[Turn]) -> list[Turn]:
    """Turns by phase, then the higher speed, then the higher Dexterity, then the hero."""
    precedence = {who.id: (-who.speed, -who.score("dex"), not who.is_hero) for who in world.present}
    present = [turn for turn in turns if turn.who in precedence]
    return sorted(present, key=lambda turn: (turn.phase, precedence[turn.who]))


def delay(world: World[Sheet], fight: Fight, who: Sheet) -> None:
    """Make a fighter's next action a phase late, in this round or the next."""
    to_come = [turn.phase for turn in fight.queue if turn.who == who.id]
    if to_come:
        turns = [turn for turn in fight.queue if turn.who != who.id]
        own, is_put_off = _with_first_late(to_come)
        who.in_fight.put_off |= is_put_off
        turns += [Turn(who.id, phase=phase) for phase in own]
        fight.queue = in_order(world, turns)
    else:
        who.in_fight.late = True


def _with_first_late(own: Sequence[int]) -> tuple[list[int], bool]:
    """The first action moves to the next free phase. True if none is free, and it is put off."""
    first, *rest = own
    if free := _first_free(rest, after=first):
        return sorted([*rest, free]), False
    return rest, True


def _first_free(taken: Sequence[int], after: int) -> int | None:
    return next((phase for phase in range(after + 1, ROUND + 1) if phase not in taken), None)
