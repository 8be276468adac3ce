"""Healing spells: which a mage knows, and casting one outside a fight."""

from collections.abc import Mapping
from functools import partial

from solo.model.options import Option
from solo.model.play import Play
from solo.model.world import World
from solo.rulebook.remedies import patient, remedy
from solo.rulebook.tactics import wounded_friends
from solo.systems.mana_and_size import moves
from solo.systems.mana_and_size.arts import POTENT, Art
from solo.systems.mana_and_size.gear import Gear
from solo.systems.mana_and_size.moves import Move
from solo.systems.mana_and_size.sheet import Sheet


def spells(gear: Gear, arts: Mapping[str, Art], who: Sheet) -> list[Move]:
    """Every level of each Art that heals, whether or not there is now the mana for it."""
    healing = [art for art in who.arts if who.mana_limit and art in arts and arts[art].heals]
    return [moves.spell(gear, who, art, level, heals=True) for art in healing for level in POTENT]


def remedies(gear: Gear, arts: Mapping[str, Art], world: World[Sheet]) -> list[Option]:
    hero = world.hero
    hurt = wounded_friends(world, hero)
    ready = [spell for spell in spells(gear, arts, hero) if spell.affordable] if hurt else []
    return [remedy(spell.name, partial(_treat, spell, hurt)) for spell in ready]


def _treat(spell: Move, hurt: list[Sheet]) -> Play[None]:
    yield from spell.make(hurt if spell.sweeps else [(yield from patient(spell.who, hurt))])
