"""The five conditions that every system shares: laying them, what they do to rolls, and their end.

A step is each system's own notch, such as 10 in d100.
"""

from collections.abc import Callable

from solo.model.events import note
from solo.model.play import Play
from solo.model.rolls import Term
from solo.model.situation import Condition, Lasting, Until
from solo.model.world import C, Character, Turn, World
from solo.text.english import counted
from solo.text.lines import Style

STEPS = 2
"""How far a condition moves a roll."""

_ON_ATTACKS: dict[Condition, int] = {"exposed": STEPS, "shielded": -STEPS}


def own_terms(who: Character, step: int) -> tuple[Term, ...]:
    """What a character's conditions add to any roll of theirs."""
    hindered = who.situation.lasting("hindered")
    return (Term(hindered.label, -STEPS * step),) if hindered else ()


def target_terms(target: Character, step: int) -> tuple[Term, ...]:
    """What a character's conditions add to an attack on them."""
    found = []
    for lasting in target.situation.conditions:
        if steps := _ON_ATTACKS.get(lasting.condition):
            found.append(Term(f"target {lasting.label}", steps * step))
    return tuple(found)


def attack_terms(attacker: Character, target: Character, step: int) -> tuple[Term, ...]:
    if not (attacker.situation.conditions or target.situation.conditions):
        return ()
    return own_terms(attacker, step) + target_terms(target, step)


def until(world: World[C], who: C, condition: Condition, rounds: int) -> Until:
    """When a condition that is laid now will end: as the fight comes round to this turn again.

    It lasts through that turn if it bears on it, so that whoever exposes a foe can then strike.
    """
    fight = world.fight
    if fight is None or fight.round == 0:
        return Until(rounds)
    acting = world.by_id(fight.turn.who) if fight.turn else None
    if fight.turn is None or acting is None:
        return Until(fight.round + rounds - 1)
    bears_on_it = who.side != acting.side if condition in _ON_ATTACKS else who is acting
    return Until(fight.round + rounds, fight.turn.mark, through=bears_on_it)


def lay(who: Character, lasting: Lasting) -> None:
    """Put a character in a condition. Of two spells of the same one, the longer stands."""
    state = who.situation
    earlier = state.lasting(lasting.condition)
    if earlier is None or earlier.until.round <= lasting.until.round:
        state.conditions = (*[one for one in state.conditions if one is not earlier], lasting)


def make(who: Character, lasting: Lasting, rounds: int) -> Play[None]:
    """Lay a condition on a character who is not immune to it, and say what comes of it."""
    if lasting.condition in who.immune:
        yield note("{0} cannot be {1}.", who, lasting.label)
        return
    earlier = who.situation.lasting(lasting.condition)
    lay(who, lasting)
    if earlier and earlier.label == lasting.label and earlier.until.round >= lasting.until.round:
        yield note("{0} {0:are/is} already {1}.", who, lasting.label)
        return
    meaning = "" if lasting.label == lasting.condition else f" ({lasting.condition})"
    length = "" if rounds == 1 else f" for {counted(rounds, 'round')}"
    is_good = (lasting.condition == "shielded") == (who.side == "party")
    style: Style = "good" if is_good else "bad"
    yield note("{0} {0:are/is} {1}{2}{3}.", who, lasting.label, meaning, length, style=style)
    if lasting.condition == "stunned":
        yield from lose_move(who)


def inflict(
    world: World[C], who: C, condition: Condition, rounds: int = 1, label: str = ""
) -> Play[None]:
    """Lay a condition from now, for the usual time."""
    lasting = Lasting(condition, label or condition, until(world, who, condition, rounds))
    return make(who, lasting, rounds)


def lose_move(foe: Character) -> Play[None]:
    if warned := foe.situation.warned:
        foe.situation.warned = None
        yield note("{0:'s} {1} comes to nothing.", foe, warned.name, style="good")


def cure(who: Character, condition: Condition | None = None) -> Play[None]:
    """End one condition, or all."""
    for lasting in end(who, lambda one: condition in (None, one.condition)):
        yield note("{0} {0:are/is} no longer {1}.", who, lasting.label)


def end(who: Character, is_over: Callable[[Lasting], bool]) -> list[Lasting]:
    """Take away some of a character's conditions, and give them."""
    over = [lasting for lasting in who.situation.conditions if is_over(lasting)]
    for lasting in over:
        _remove(who, lasting)
    return over


def reach(world: World[C], round: int, turn: Turn | None = None, *, through: bool = False) -> None:
    """End the conditions that last until a turn opens, or `through` it, or to a round's end."""
    for who in world.everyone:
        for lasting in who.situation.conditions:
            until = lasting.until
            if turn is None:
                is_over = until.round <= round
            else:
                is_over = until.round == round and until == Until(round, turn.mark, through)
            if is_over:
                _remove(who, lasting)


def _remove(who: Character, lasting: Lasting) -> None:
    state = who.situation
    state.conditions = tuple([one for one in state.conditions if one is not lasting])


def pass_a_round(who: Character) -> None:
    """Outside a fight, where a condition's `until` is the rounds that it has left."""
    end(who, lambda lasting: lasting.until.round <= 1)
    who.situation.conditions = tuple(
        Lasting(one.condition, one.label, Until(one.until.round - 1))
        for one in who.situation.conditions
    )
