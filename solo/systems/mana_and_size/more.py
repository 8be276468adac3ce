"""Every action on every target: as the long menu behind `More`, and as a flat list for typing."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.options import Action, best
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import standing_foes, wounded_friends
from solo.systems.mana_and_size import actions, gear, hexes, magic, tactics
from solo.systems.mana_and_size.attacks import each_attack
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import Weapon
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Spell


class _Deed(Struct, frozen=True):
    """One attack or hex, on each target that it could have."""

    key: str
    label: str
    by_target: Sequence[Action]


def ask(content: Content, actor: Actor[Sheet]) -> Play[None]:
    who = actor.who
    hurt = wounded_friends(actor.world, who)
    lines = [_one_line(actor, deed) for deed in _deeds(content, actor)]
    lines += [actions.healing_line(content, who, spell, hurt) for spell in _cures(content, actor)]
    return actor.submenu("What will you do?", lines + _untargeted(content, actor))


def all_actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Of the things that one spell can do, plain harm comes first."""
    hurt = wounded_friends(actor.world, actor.who)
    found = [action for deed in _deeds(content, actor) for action in deed.by_target]
    for spell in _cures(content, actor):
        for healing in magic.each_healing(content, actor.who, spell, hurt):
            found.append(actions.healing_action(tactics.weigh_healing(healing)))
    return found + _untargeted(content, actor)


def _deeds(content: Content, actor: Actor[Sheet]) -> Iterator[_Deed]:
    who = actor.who
    foes = standing_foes(actor.world, who)
    means: list[Weapon | Spell] = [*gear.weapons_of(content.arms, who)]
    means += [spell for spell in magic.attack_spells(who) if magic.can_afford(who, spell.level)]
    for one in means:
        attacks = each_attack(content, actor.fight, who, one, foes)
        by_target = [actions.attack_action(tactics.weigh_attack(attack)) for attack in attacks]
        yield _Deed(actions.attack_key(attacks[0]), actions.attack_label(attacks[0]), by_target)
    if spells := hexes.castable(who):
        yield from _hexes(content, actor, spells)


def _hexes(content: Content, actor: Actor[Sheet], spells: Sequence[Spell]) -> Iterator[_Deed]:
    race = tactics.Race(content, actor)
    for spell in spells:
        side = hexes.side_for(content, actor, spell)
        if hexings := hexes.each_hexing(content, actor, spell, side):
            by_target = [actions.hex_action(race.weigh(hexing)) for hexing in hexings]
            yield _Deed(actions.hex_key(hexings[0]), actions.hex_label(hexings[0]), by_target)


def _cures(content: Content, actor: Actor[Sheet]) -> list[Spell]:
    who = actor.who
    if not wounded_friends(actor.world, who):
        return []
    known = magic.healing_spells(content, who)
    return [spell for spell in known if magic.can_afford(who, spell.level)]


def _untargeted(content: Content, actor: Actor[Sheet]) -> list[Action]:
    spells = tactics.spells_in_view(content, actor)
    return [*actions.mana_actions(content, actor.who, spells), actions.guard_action(actor)]


def _one_line(actor: Actor[Sheet], deed: _Deed) -> Action:
    """A lone action, or a line that asks for the target and shows the odds of the best."""
    if len(deed.by_target) == 1:
        return deed.by_target[0]
    return replace(
        best(deed.by_target),
        key=deed.key,
        label=f"{deed.label}...",
        play=partial(actor.submenu, "Which one?", deed.by_target),
        cost=0,
        kind=None,
        target="",
        plain=False,
        ploy=None,
    )
