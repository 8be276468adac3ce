"""A turn's actions: a few good ones, and one line that leads to all the others."""

from collections.abc import Iterable, Sequence
from functools import partial

from solo.model.options import Action, More
from solo.model.rolls import total
from solo.rulebook.combat import MORE, Actor
from solo.systems.mana_and_size import more, tactics
from solo.systems.mana_and_size.actions import attack_action, healing_action, mana_actions
from solo.systems.mana_and_size.attacks import Attack
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.magic import Healing
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import Level
from solo.systems.mana_and_size.tactics import Weighed

_LINES = 5
_SPELL_LINES = 2
_WEAPON_LINES = 2
"""Those that are kept for weapons, which also get any that magic leaves over."""


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """Attacks with a weapon, then spells, then the ways to more mana."""
    who = actor.who
    weapon_attacks = tactics.best_weapon_attacks(content, actor)
    spell_attacks = tactics.best_spell_attacks(content, actor)
    healings = tactics.best_healings(content, actor)
    for_mana = mana_actions(content, who, [*spell_attacks, *healings])

    magical = _spell_lines(who, spell_attacks, healings)
    room_for_mana = _LINES - len(magical) - min(len(weapon_attacks), _WEAPON_LINES)
    magical += for_mana[:room_for_mana]
    room_for_weapons = _LINES - len(magical)
    lines = [attack_action(attack) for attack in weapon_attacks[:room_for_weapons]] + magical

    if who.is_hero and len(lines) < more.count(content, actor) + len(for_mana):
        long_menu = partial(more.ask, content, actor, for_mana)
        lines.append(More(MORE, "Another action or target...", long_menu, worth=-1))
    return lines


def _spell_lines(
    who: Sheet, attacks: Sequence[Weighed[Attack]], healings: Sequence[Weighed[Healing]]
) -> list[Action]:
    """The best spells that can be cast now. One is a healing, if any is worth casting."""
    cures = [one for one in healings if one.plan.mana_needed <= who.mana and one.worth > 0]
    shown_cures = cures[:1]
    castable = _one_of_each_level(one for one in attacks if one.plan.mana_needed <= who.mana)
    shown_attacks = castable[: _SPELL_LINES - len(shown_cures)]
    # By power, not by worth, so that the lines do not swap places from one round to the next.
    shown_attacks.sort(key=lambda attack: total(attack.plan.damage))
    return [*map(attack_action, shown_attacks), *map(healing_action, shown_cures)]


def _one_of_each_level(attacks: Iterable[Weighed[Attack]]) -> list[Weighed[Attack]]:
    """Arts differ only in their odds, so the first at a level speaks for the rest."""
    found: dict[Level | None, Weighed[Attack]] = {}
    for attack in attacks:
        found.setdefault(attack.plan.level, attack)
    return list(found.values())
