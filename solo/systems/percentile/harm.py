"""Wounds: what a hit does, the soak that lessens it, and rest."""

from functools import lru_cache

from solo.model import narration
from solo.model.events import Lesson
from solo.model.play import Play
from solo.model.rolls import Term, total
from solo.model.world import World
from solo.rulebook import health
from solo.rulebook.system import Arguments
from solo.systems.percentile import fear, hunger
from solo.systems.percentile.content import Content
from solo.systems.percentile.races import RACES
from solo.systems.percentile.sheet import Sheet
from solo.systems.percentile.skills import Characteristic

AILING_WOUNDS = 1

_LEAST_DAMAGE = 1
_SOAK_LESSON = Lesson("Soak is Toughness bonus and armour. A hit always does at least 1.")


def soak(content: Content, who: Sheet) -> int:
    if who.stated_soak is not None:
        return who.stated_soak
    worn = max(content.armoury.armours_of(who), default=0)
    armour = worn + content.armoury.extra_armour(who) + who.natural_armour
    return max(0, who.bonus(Characteristic.TOUGHNESS) + armour + RACES[who.race].soak)


def wounds_from_hit(damage: int, degrees: int, soak: int) -> int:
    return max(_LEAST_DAMAGE, damage + degrees - soak)


def take_hit(
    victim: Sheet, damage: tuple[Term, ...], degrees: int, soak: int, by: Sheet
) -> Play[None]:
    wounds = wounds_from_hit(total(damage), degrees, soak)
    yield from health.wound(victim, wounds, _working(damage, degrees, soak), by=by)
    if by.is_hero:
        yield _SOAK_LESSON


def ail(who: Sheet) -> Play[None]:
    """No soak lessens it."""
    return health.wound(who, AILING_WOUNDS)


@lru_cache(maxsize=1024)
def _working(damage: tuple[Term, ...], degrees: int, soak: int) -> str:
    """A hit's sum in words. Where every part is 0, it still names the first: the weapon."""
    parts = (*damage, Term("degrees", degrees), Term("soak", -soak))
    shown = [part for part in parts if part.value] or [parts[0]]
    working = narration.added(shown).removeprefix(" +").strip()
    if total(parts) < _LEAST_DAMAGE:
        return f"{working}, at least {_LEAST_DAMAGE}"
    return working


def rest(world: World[Sheet], _given: Arguments[Sheet]) -> Play[None]:
    yield from hunger.eat_what_is_owed(world)
    for who in world.party:
        yield from fear.clear_stress(who, by="Rest")
        yield from health.heal(who, who.bonus(Characteristic.TOUGHNESS))
