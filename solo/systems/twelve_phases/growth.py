"""Skills that grow by use, and levels that the story gives."""

from solo.model.events import Lesson, note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.system import Order
from solo.systems.twelve_phases import progression, totals
from solo.systems.twelve_phases.choices import Choices
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.progression import (
    ability_points,
    bonus_feat_slots,
    enemy_slots,
    feat_slots,
)
from solo.systems.twelve_phases.sheet import Sheet
from solo.systems.twelve_phases.skills import shown
from solo.text.english import listed

_LESSON = Lesson(
    "Skills grow by use: each new success earns 1 experience, and as much experience as the "
    "skill's total earns a rank."
)


def experience_needed(who: Sheet, skill: str) -> int:
    """The experience that earns the next rank."""
    return max(1, totals.lasting_total(who, skill))


def practise(who: Sheet, skill: str) -> Play[None]:
    """Count a successful, useful check."""
    needed = experience_needed(who, skill)
    earned = min(who.experience.get(skill, 0) + 1, needed)
    who.experience[skill] = earned
    if earned < needed:
        yield note("{} experience: {} of {}.", shown(skill), earned, needed, style="dim")
    elif _at_cross_class_limit(who, skill):
        words = "{} is no skill of your class, and can gain no rank at this level."
        yield note(words, shown(skill), style="dim")
    else:
        who.experience[skill] = 0
        who.ranks[skill] = who.ranks.get(skill, 0) + 1
        words = "{} gains a rank: your total is {}."
        yield note(words, shown(skill), totals.lasting_total(who, skill), style="good")
    yield _LESSON


def _at_cross_class_limit(who: Sheet, skill: str) -> bool:
    if who.character_class.has_skill(skill):
        return False
    return who.ranks.get(skill, 0) >= progression.cross_class_limit(who.level)


def gain_levels(content: Content, _world: World[Sheet], order: Order[Sheet]) -> Play[None]:
    for _ in range(min(order.amount, progression.MOST_LEVEL - order.who.level)):
        yield from _gain_level(content, order.who)


def _gain_level(content: Content, who: Sheet) -> Play[None]:
    before = who.level
    feats_before = len(who.feats)
    who.level += 1
    yield note("{0} {0:reach/reaches} level {1}.", who, who.level, style="good")
    choices = Choices(content, who, menu_kind="rule")
    if ability_points(who.level) > ability_points(before):
        yield from choices.add_ability_point()
    if feat_slots(who.level) > feat_slots(before):
        yield from choices.add_feat("Your new feat?")
    if bonus_feat_slots(who.class_name, who.level) > bonus_feat_slots(who.class_name, before):
        yield from choices.add_feat("Your bonus feat?", fighting_only=True)
    if enemy_slots(who.class_name, who.level) > enemy_slots(who.class_name, before):
        yield from choices.add_enemy()
    who.settle_hp()
    new_feats = who.feats[feats_before:]
    gains = [f"{who.max_hp} hit points", f"base attack {who.base_attack:+}", *new_feats]
    yield note("{0} now {0:have/has} {1}.", who, listed(gains))
