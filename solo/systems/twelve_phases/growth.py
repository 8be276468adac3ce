"""Gaining a level, which is a stage of growth, with the choices that it brings."""

from collections.abc import Callable

from solo.model.events import note
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.system import Arguments
from solo.systems.twelve_phases import feats, progression, spellbook
from solo.systems.twelve_phases.choices import STYLES, Choices
from solo.systems.twelve_phases.classes import ClassName
from solo.systems.twelve_phases.content import Content
from solo.systems.twelve_phases.feats import FeatName
from solo.systems.twelve_phases.sheet import Sheet
from solo.text.english import capitalised, listed

_STYLE_LEVELS = (2, 6)
_MONKS_TRIP_LEVEL = 6
_ROGUES_ABILITY_LEVELS = (10, 13, 16, 19)


def grow(content: Content, hero: Sheet) -> Play[None]:
    if hero.level >= progression.MOST_LEVEL:
        yield note("There is no level above yours, but your skills still grow by use.")
    else:
        yield from _gain_level(content, hero, learns_spells=True)


def gain_levels(content: Content, _world: World[Sheet], given: Arguments[Sheet]) -> Play[None]:
    """`@level` brings standard spells only to one who has some, as its script may give its own."""
    who = given.who
    for _ in range(min(given.amount, progression.MOST_LEVEL - who.level)):
        yield from _gain_level(content, who, learns_spells=who.is_hero and bool(who.learned))


def _gain_level(content: Content, who: Sheet, *, learns_spells: bool) -> Play[None]:
    before = who.copy()
    who.level += 1
    yield note("{0} {0:reach/reaches} level {1}.", who, who.level, style="good")

    def brings(slots: Callable[[ClassName, int], int]) -> bool:
        return slots(who.class_name, who.level) > slots(who.class_name, before.level)

    choices = Choices(content, who, menu_kind="rule")
    if progression.ability_points(who.level) > progression.ability_points(before.level):
        yield from choices.add_ability_point()
    if progression.feat_slots(who.level) > progression.feat_slots(before.level):
        yield from choices.add_feat("Your new feat?")
    if brings(progression.bonus_feat_slots):
        yield from choices.add_feat("Your bonus feat?", among=feats.FIGHTING)
    if brings(progression.enemy_slots):
        yield from choices.add_enemy()
    if who.is_hero:
        if brings(progression.magic_feat_slots):
            yield from choices.add_feat("Your bonus feat?", among=feats.MAGICAL)
        yield from _gain_talents(choices)
    if learns_spells:
        yield from _learn_spells(choices)
    who.settle_hp()
    yield from _tell_of_gains(content, before, who)


def _gain_talents(choices: Choices) -> Play[None]:
    who = choices.who
    if who.class_name == "ranger":
        if not who.talents:
            yield from choices.add_style()
        for level, feat in zip(_STYLE_LEVELS, STYLES[who.talents[0]], strict=True):
            if who.level >= level:
                _grant(who, feat)
    if who.class_name == "monk" and who.level >= _MONKS_TRIP_LEVEL:
        _grant(who, "improved trip")
    if who.class_name == "rogue" and who.level in _ROGUES_ABILITY_LEVELS:
        yield from choices.add_special_ability()


def _grant(who: Sheet, feat: FeatName) -> None:
    """A class's own feat needs none of its prerequisites."""
    if not who.has(feat):
        who.feats.append(feat)


def _learn_spells(choices: Choices) -> Play[None]:
    who = choices.who
    if who.class_name == "cleric":
        # A cleric can always turn a spell into a cure.
        open_to_them = spellbook.learnable(choices.content, who)
        who.learned += [spell.key for spell in open_to_them if spell.key.startswith("cure ")]
    yield from choices.add_spell()


def _tell_of_gains(content: Content, before: Sheet, who: Sheet) -> Play[None]:
    gains = [f"{who.max_hp} hit points", f"base attack {who.base_attack:+}"]
    if who.speed > before.speed:
        gains.append(f"speed {who.speed}")
    if who.class_name == "rogue" and who.level % 2:
        gains.append(f"sneak attack {progression.sneak_dice(who.level)}")
    gains += who.feats[len(before.feats) :]
    yield note("{0} now {0:have/has} {1}.", who, listed(gains))
    for feature, words in progression.FEATURE_WORDS.items():
        if who.has_feature(feature) and not before.has_feature(feature):
            yield note("{}: {}.", capitalised(feature), words, style="good")
    for spell in spellbook.known_spells(content, who):
        if spell.key in who.learned[len(before.learned) :]:
            yield note("You learn {}: {}.", spell.name, spell.effect, style="good")
