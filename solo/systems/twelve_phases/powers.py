"""The features that take an action: turning undead, a healing touch, wild shape and greatness."""

import math
from functools import partial

from msgspec import Struct

from solo.model.events import headline, note
from solo.model.odds import Trial, trial
from solo.model.options import Action
from solo.model.play import Play
from solo.model.rolls import Roll, terms
from solo.model.world import World
from solo.rulebook import conditions, health
from solo.rulebook.remedies import patient, remedy
from solo.systems.twelve_phases import features, rolls
from solo.systems.twelve_phases.boons import BOONS
from solo.systems.twelve_phases.progression import Power
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import capitalised

TURNED_ROUNDS = 10
_UNDEAD_HIT_DIE = 12
_FURTHEST_TURNED = 4
"""How many hit dice above the turner's level, or below it, the check can reach."""
_LARGE_SHAPE_LEVEL = 8


class Turning(Struct, frozen=True):
    world: World[Sheet]
    who: Sheet
    target: Sheet

    @property
    def level(self) -> int:
        return self.who.level - (3 if self.who.class_name == "paladin" else 0)

    @property
    def hit_dice(self) -> int:
        """Most foes state their hit points and no level, and every hit die here is at its most."""
        return max(self.target.level, math.ceil(self.target.max_hp / _UNDEAD_HIT_DIE))

    @property
    def destroys(self) -> bool:
        return self.level >= 2 * self.hit_dice

    def trial(self) -> Trial:
        who = self.who
        added = terms(("Cha", who.modifier("cha"))) + conditions.own_terms(who, rolls.STEP)
        dc = 10 + 3 * max(-_FURTHEST_TURNED, self.hit_dice - self.level)
        return trial(rolls.plain, Roll(rolls.D20, "turning check", who.roller, added, against=dc))

    def play(self) -> Play[None]:
        who, target = self.who, self.target
        who.use("turn undead")
        who.engage(target)
        if not (yield from self.trial().play()).grade.passed:
            yield headline("{0} {0:fail/fails} to turn {1}.", who, target)
        elif self.destroys:
            yield headline("{0} {0:destroy/destroys} {1}.", who, target)
            yield from health.wound(target, target.hp)
        else:
            yield headline("{0} {0:turn/turns} {1}.", who, target)
            yield from conditions.inflict(self.world, target, "hindered", TURNED_ROUNDS, "turned")


def turning(world: World[Sheet], who: Sheet, target: Sheet) -> Turning | None:
    if target.creature_type != "undead" or not who.uses_left("turn undead"):
        return None
    attempt = Turning(world, who, target)
    return attempt if attempt.hit_dice <= attempt.level + _FURTHEST_TURNED else None


def healing_touch(who: Sheet) -> Power:
    return "lay on hands" if who.class_name == "paladin" else "wholeness of body"


def touchable(world: World[Sheet], who: Sheet) -> list[Sheet]:
    """Those whom a healing touch could help now. A monk's is for the monk alone."""
    if not who.uses_left(healing_touch(who)):
        return []
    among = world.friends_of(who) if who.class_name == "paladin" else [who]
    return [one for one in among if health.missing(one)]


def touch(world: World[Sheet], who: Sheet) -> Play[None]:
    """Heal as much as is needed and is left, since the rest can be kept for later."""
    power = healing_touch(who)
    target = yield from patient(who, touchable(world, who), lambda one: health.gauge(one, {}))
    amount = min(who.uses_left(power), health.missing(target))
    who.use(power, amount)
    yield headline("{0} {0:use/uses} {1}: {2} left.", who, power, who.uses_left(power))
    yield from health.heal(target, amount)


def remedies(world: World[Sheet]) -> list[Action]:
    hero = world.hero
    if not touchable(world, hero):
        return []
    return [remedy(capitalised(healing_touch(hero)), partial(touch, world, hero))]


def wild_shape(who: Sheet) -> str | None:
    """The name of the shape that a druid could take now."""
    if who.shape or not who.uses_left("wild shape"):
        return None
    return "brown bear" if who.level >= _LARGE_SHAPE_LEVEL else "black bear"


def take_shape(who: Sheet, shape: str) -> Play[None]:
    who.use("wild shape")
    who.gain(shape)
    yield headline("{0} {0:become/becomes} a {1}: {2}.", who, shape, str(BOONS[shape]))
    yield from health.heal(who, who.level)


def may_inspire_greatness(who: Sheet) -> bool:
    if not who.has_feature("inspire greatness") or "greatness" in who.in_fight.boons:
        return False
    return who.uses_left("inspire courage") > 0 and features.can_perform(who)


def inspire_greatness(who: Sheet) -> Play[None]:
    who.use("inspire courage")
    who.gain("greatness")
    words = "{0} {0:inspire/inspires} greatness: {1}."
    yield note(words, who, str(BOONS["greatness"]), style="strong")


def stunning_dc(who: Sheet) -> int:
    return 10 + who.level // 2 + who.modifier("wis")
