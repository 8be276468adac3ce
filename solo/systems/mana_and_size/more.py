"""The long menu behind `More`: every weapon and spell, and then every target."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from solo.model.options import Action, best
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes, wounded_friends
from solo.systems.mana_and_size import actions, gear, magic, tactics
from solo.systems.mana_and_size.attacks import each_attack
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import Weapon
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Spell


def ask(content: Content, actor: Actor[Sheet], for_mana: Sequence[Action]) -> Play[None]:
    who = actor.who
    weapons = gear.weapons_of(content.arms, who)
    lines = [_attack_line(content, actor, weapon) for weapon in weapons]
    lines += [_attack_line(content, actor, spell) for spell in _attack_spells(who)]
    lines += [_healing_line(content, actor, spell) for spell in _healing_spells(content, actor)]
    return actor.submenu("What will you do?", [*lines, *for_mana])


def count(content: Content, actor: Actor[Sheet]) -> int:
    """How many attacks and healings the long menu leads to."""
    who = actor.who
    foes = len(standing_foes(actor.world, who))
    hurt = len(wounded_friends(actor.world, who))
    found = len(gear.weapons_of(content.arms, who)) * foes
    for spell in _attack_spells(who):
        found += 1 if spell.level.grand else foes
    for spell in _healing_spells(content, actor):
        found += 1 if spell.level.grand else hurt
    return found


def _attack_spells(who: Sheet) -> list[Spell]:
    return [spell for spell in magic.attack_spells(who) if magic.can_afford(who, spell.level)]


def _healing_spells(content: Content, actor: Actor[Sheet]) -> list[Spell]:
    who = actor.who
    if not wounded_friends(actor.world, who):
        return []
    known = magic.healing_spells(content, who)
    return [spell for spell in known if magic.can_afford(who, spell.level)]


def _attack_line(content: Content, actor: Actor[Sheet], means: Weapon | Spell) -> Action:
    attacks = each_attack(content, actor, means, standing_foes(actor.world, actor.who))
    by_target = [actions.attack_action(tactics.weigh_attack(attack)) for attack in attacks]
    first = attacks[0]
    return _one_line(actor, by_target, actions.attack_key(first), actions.attack_label(first))


def _healing_line(content: Content, actor: Actor[Sheet], spell: Spell) -> Action:
    hurt = wounded_friends(actor.world, actor.who)
    healings = magic.each_healing(content, actor.who, spell, hurt)
    by_target = [actions.healing_action(tactics.weigh_healing(healing)) for healing in healings]
    first = healings[0]
    return _one_line(actor, by_target, actions.healing_key(first), actions.healing_label(first))


def _one_line(actor: Actor[Sheet], by_target: Sequence[Action], key: str, label: str) -> Action:
    """A lone action, or a line that asks for the target and shows the odds of the best."""
    if len(by_target) == 1:
        return by_target[0]
    pick_target = partial(actor.submenu, "Which one?", by_target)
    return replace(best(by_target), key=key, label=f"{label}...", play=pick_target, cost=0)
