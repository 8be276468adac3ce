"""Damage, knockdowns and falls, and the rest that mends them."""

from functools import lru_cache

from solo.model import narration
from solo.model.events import Lesson, note, upshot
from solo.model.play import Play
from solo.model.rolls import Term, total
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.system import Arguments
from solo.systems.mana_and_size.gear import DOUBLE
from solo.systems.mana_and_size.sheet import Sheet

AILING = 2
"""The damage that one who is ailing takes each round. It is no hit, so armour is no help."""

_KNOCKDOWN_LESSON = Lesson(
    "A hit of over Strength + 5 knocks down: -2 defence, and a turn to rise."
)


def damage(power: int, multiplier: int, armour: Term) -> int:
    """A hit is multiplied first, and then armour comes off it, to no less than 1."""
    return max(1, power * multiplier - armour.value)


def knock_down(who: Sheet) -> Play[None]:
    who.down = True
    who.prepared = False
    yield upshot("{0} {0:are/is} knocked down.", who, style=health.tone(who))
    yield _KNOCKDOWN_LESSON


@lru_cache(maxsize=1024)
def working(terms: tuple[Term, ...], multiplier: int, armour: Term) -> str:
    """The sum behind a hit's damage, unless it is a single number."""
    steps = []
    if multiplier > 1:
        steps.append("doubled" if multiplier == DOUBLE else f"times {multiplier}")
    if armour.value:
        steps.append(f"less {armour.label} {armour.value}")
    if total(terms) * multiplier - armour.value < 1:
        steps.append("at least 1")
    first, *others = terms
    if not others and not steps:
        return ""
    return ", ".join([f"{first.label} {first.value}{narration.added(others)}", *steps])


def fatal_fall(who: Sheet) -> int:
    """The least fall that puts a character out."""
    return who.hp - who.size


def fall(_world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    """Size is added to the damage of a fall."""
    size = given.who.size
    sum_shown = ""
    if size:
        sum_shown = f"fall {given.amount}{narration.added([Term('Size', size)])}"
    return health.wound(given.who, max(0, given.amount + size), sum_shown)


def rest(world: World[Sheet], _given: Arguments[Sheet]) -> Play[None]:
    if aid := world.hero.aid:
        world.hero.aid = None
        yield note("Your {} fades.", aid.label)
    for who in world.party:
        if who.hp < who.max_hp or who.mana < who.mana_limit:
            who.refresh()
            what = "hit points and mana" if who.mana else "hit points"
            yield note("Rest fills {0:'s} {1}.", who, what, style="good")
