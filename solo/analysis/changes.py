"""What a line of script would change, as plain facts that can be weighed or put into words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from solo import limits
from solo.analysis import amounts
from solo.dice.notation import Dice
from solo.model.situation import Condition
from solo.model.world import Character, FightResult, World
from solo.script import nodes
from solo.script.adventure import Adventure
from solo.script.cast import kind_of
from solo.script.expression import Expression
from solo.script.nodes import Node
from solo.script.operators import number
from solo.script.vocabulary import TRACKS


class Size(Struct, frozen=True):
    middling: float
    words: str
    """As a player is told it, with all but the dice worked out."""


class Change(Struct, frozen=True):
    pass


class Harm(Change, frozen=True):
    who: Character
    size: Size


class Healing(Change, frozen=True):
    who: Character
    size: Size


class Laid(Change, frozen=True):
    who: Character
    condition: Condition
    rounds: Size


class Cured(Change, frozen=True):
    who: Character
    condition: Condition


class Departure(Change, frozen=True):
    who: Character
    changes_sides: bool


class Arrival(Change, frozen=True):
    who: Character
    """As defined."""
    is_foe: bool


class Stopped(Change, frozen=True):
    result: FightResult | None
    """None where the story just goes elsewhere."""


class Tracked(Change, frozen=True):
    """A change to a challenge's progress or setbacks, besides that of its check."""

    track: str
    size: Size
    """Negative for a loss."""


class Spent(Change, frozen=True):
    item: str


class Ruled(Change, frozen=True):
    """Any other command of the rule system, such as one for stress."""

    command: str
    size: Size


def changes_of(adventure: Adventure, node: Node, world: World[Character]) -> Iterator[Change]:
    named, is_out = adventure.vocabulary.cast.all_named, adventure.rules.is_out
    match node:
        case nodes.SystemCommand():
            yield from _of_command(adventure, node, world)
        case nodes.Make():
            for who in named(world, node.who):
                if node.condition not in who.immune and not is_out(who):
                    yield Laid(who, node.condition, size_of(node.rounds, world))
        case nodes.Cure():
            for who in named(world, node.who):
                for lasting in who.situation.conditions:
                    if node.condition in (None, lasting.condition):
                        yield Cured(who, lasting.condition)
        case nodes.Join():
            present = [who for who in named(world, node.who) if not is_out(who)]
            for who in present:
                if node.leaves or who.side == "foes":
                    yield Departure(who, changes_sides=not node.leaves)
            if not (present or node.leaves):
                yield Arrival(adventure.cast[kind_of(node.who)], is_foe=False)
        case nodes.Enter():
            for kind, amount in node.foes:
                count = amount if isinstance(amount, int) else size_of(amount, world).middling
                for _ in range(min(round(count), limits.FIGHTERS)):
                    yield Arrival(adventure.cast[kind], is_foe=True)
        case nodes.Stop():
            yield Stopped(node.result)
        case nodes.Jump() | nodes.End():
            yield Stopped(None)
        case nodes.Set() if node.name in TRACKS and world.challenge:
            yield _of_track(node, world)
        case nodes.Transfer() if node.sign < 0:
            yield Spent(node.varying.plain(world) if node.varying else node.item)


def _of_command(
    adventure: Adventure, node: nodes.SystemCommand, world: World[Character]
) -> Iterator[Change]:
    size = size_of(node.amount, world)
    for who in adventure.vocabulary.cast.all_named(world, node.who):
        if node.command.effect == "harms":
            if not adventure.rules.is_out(who):
                yield Harm(who, size)
        elif node.name == "heal":
            yield Healing(who, size)
        else:
            yield Ruled(node.name, size if node.command.amount != "none" else Size(0, ""))


def _of_track(node: nodes.Set, world: World[Character]) -> Tracked:
    size = size_of(node.value, world)
    if node.combine is None:
        gain = size.middling - number(node.read(world, ()))
        return Tracked(node.name, Size(gain, f"{abs(gain):g}"))
    sign = number(node.combine(0, 1))
    return Tracked(node.name, Size(sign * size.middling, size.words))


def size_of(amount: Expression, world: World[Character]) -> Size:
    high = number(amount.evaluate(world, middling_throws(amount)))
    if not amount.dice:
        return Size(high, str(high))
    # Most dice have two middle totals, and `d2 - 1` has nothing else.
    low = number(amount.evaluate(world, middling_throws(amount, lower=True)))
    middling = (low + high) / 2
    return Size(middling, amounts.in_words(amount, world, middling))


def middling_throws(amount: Expression, *, lower: bool = False) -> Sequence[int]:
    return _middling(amount.dice, lower) if amount.dice else ()


@lru_cache(maxsize=256)
def _middling(groups: tuple[Dice, ...], lower: bool) -> Sequence[int]:
    offset = 1 if lower else 0
    return [dice.totals[(len(dice.totals) - offset) // 2] for dice in groups]
