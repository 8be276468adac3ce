"""Rage and inspire courage: the class features that last beyond the action that begins them."""

from solo.model.events import note
from solo.model.play import Play
from solo.model.world import Fight, World
from solo.systems.twelve_phases import classes, phases
from solo.systems.twelve_phases.sheet import Sheet


def may_rage(who: Sheet) -> bool:
    return who.uses_left("rage") > 0 and not (who.rage or who.bout.raged)


def rage(fight: Fight, who: Sheet) -> Play[None]:
    who.use("rage")
    bonus = classes.rage_bonus(who.level)
    rounds = max(1, 3 + who.modifier("con") + bonus)
    who.bout.raging_until = phases.now(fight) + rounds * phases.ROUND
    who.settle_hp()
    words = "{0} {0:rage/rages} until round {1}: +{2} Str and Con, +{3} Will, -2 armour class."
    yield note(words, who, fight.round + rounds, 2 * bonus, bonus, style="strong")


def calm_when_due(fight: Fight, who: Sheet) -> Play[None]:
    if who.rage and phases.now(fight) >= who.bout.raging_until:
        who.bout.raging_until, who.bout.raged = 0, True
        who.settle_hp()
        tired = ", and fatigue brings -2 Str and Dex" * who.fatigued
        yield note("{0:'s} rage ends{1}.", who, tired)


def may_inspire(who: Sheet) -> bool:
    fresh = who.bout.courage < classes.courage_bonus(who.level)
    return who.uses_left("inspire courage") > 0 and fresh


def inspire(world: World[Sheet], who: Sheet) -> Play[None]:
    who.use("inspire courage")
    bonus = classes.courage_bonus(who.level)
    for friend in world.friends_of(who):
        friend.bout.courage = max(friend.bout.courage, bonus)
    words = "{0} {0:inspire/inspires} courage: +{1} to hit and damage for {0:'s} side."
    yield note(words, who, bonus, style="strong")
