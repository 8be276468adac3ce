"""Every action on every target: as the long menu behind `More`, and as a flat list for typing."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.model.options import Action, best
from solo.model.play import Play
from solo.rulebook.combat import Actor
from solo.rulebook.tactics import wounded_friends
from solo.systems.mana_and_size import actions, hexes, magic, tactics
from solo.systems.mana_and_size.attacks import each_attack
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Spell


class _Group(Struct, frozen=True):
    """One attack or hex, on each target that it could have."""

    key: str
    label: str
    by_target: Sequence[Action]


def ask(fighter: Fighter) -> Play[None]:
    hurt = wounded_friends(fighter.world, fighter.who)
    lines = [_one_line(fighter.actor, group) for group in _groups(fighter)]
    if hurt:
        lines += [actions.line_to_heal_any(fighter, spell, hurt) for spell in _cures(fighter)]
    return fighter.actor.submenu("What will you do?", lines + _untargeted(fighter))


def all_actions(fighter: Fighter) -> list[Action]:
    """Of the things that one spell can do, plain harm comes first."""
    found = [action for group in _groups(fighter) for action in group.by_target]
    if hurt := wounded_friends(fighter.world, fighter.who):
        for spell in _cures(fighter):
            for healing in magic.each_healing(fighter.content, fighter.who, spell, hurt):
                found.append(actions.healing_line(fighter, healing))
    return found + _untargeted(fighter)


def _groups(fighter: Fighter) -> Iterator[_Group]:
    for means in fighter.numbers.means:
        if means.level and not magic.can_afford(fighter.who, means.level):
            continue
        attacks = each_attack(fighter, means, fighter.foes)
        by_target = [actions.attack_line(fighter, attack) for attack in attacks]
        yield _Group(actions.attack_key(attacks[0]), actions.attack_label(attacks[0]), by_target)
    for spell in hexes.castable(fighter):
        if hexings := hexes.each_hexing(fighter, spell, hexes.side_for(fighter, spell)):
            by_target = actions.hex_lines(fighter, hexings)
            yield _Group(actions.hex_key(hexings[0]), actions.hex_label(hexings[0]), by_target)


def _cures(fighter: Fighter) -> list[Spell]:
    known = magic.healing_spells(fighter.content, fighter.who)
    return [spell for spell in known if magic.can_afford(fighter.who, spell.level)]


def _untargeted(fighter: Fighter) -> list[Action]:
    spells = tactics.spells_in_view(fighter)
    return [*actions.mana_lines(fighter, spells), actions.guard_action(fighter.actor)]


def _one_line(actor: Actor[Sheet], group: _Group) -> Action:
    """A lone action, or a line that asks for the target and shows the odds of the best."""
    if len(group.by_target) == 1:
        return group.by_target[0]
    return replace(
        best(group.by_target),
        key=group.key,
        label=f"{group.label}...",
        play=partial(actor.submenu, "Which one?", group.by_target),
        cost=0,
        kind=None,
        target="",
        plain=False,
        ploy=None,
    )
