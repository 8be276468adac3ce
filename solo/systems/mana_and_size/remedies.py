"""The hero's healing spells at a menu of the story, where there is time to prepare them."""

from functools import partial

from solo.model.options import Action
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.remedies import patient, remedy
from solo.rulebook.tactics import wounded_friends
from solo.systems.mana_and_size import display, magic
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.pace import (
    A_ROUND,
    AT_ONCE,
    FIVE_MINUTES,
    Attempt,
    Pace,
    take_time,
)
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Level, Spell


def offered(content: Content, world: World[Sheet]) -> list[Action]:
    hero = world.hero
    if not hero.mana or not (hurt := wounded_friends(world, hero)):
        return []
    return [
        remedy(spell.name, partial(_treat, content, world, spell, hurt))
        for spell in magic.healing_spells(content, hero)
        if _paces(hero, spell.level)
    ]


def _paces(hero: Sheet, level: Level) -> list[Pace]:
    """Those that the hero can afford, but none that is free: that would heal without limit."""
    return [
        pace
        for pace in (AT_ONCE, A_ROUND, FIVE_MINUTES)
        if 0 < magic.cost(hero, level, pace.saving) <= hero.mana
    ]


def _treat(content: Content, world: World[Sheet], spell: Spell, hurt: list[Sheet]) -> Play[None]:
    hero, level, patients = world.hero, spell.level, hurt
    if not level.grand:
        patients = [(yield from patient(hero, hurt, display.gauge))]
    healing = magic.healing(content, hero, spell, patients)
    attempts = [
        Attempt(pace, healing.trial(), magic.cost(hero, level, pace.saving))
        for pace in _paces(hero, level)
    ]
    chosen = yield from take_time(content, world, attempts, scripted=False)
    yield from healing.play(chosen.pace.saving)
