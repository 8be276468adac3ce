"""A turn's actions: the hero's steady menu, and the few that anyone else chooses among."""

from collections.abc import Iterable, Sequence
from functools import partial

from solo.model.events import note
from solo.model.options import Action, More, Pick
from solo.model.play import Play
from solo.rulebook.combat import MORE, Actor
from solo.rulebook.menus import decide
from solo.rulebook.tactics import standing_foes, wounded_friends
from solo.systems.mana_and_size import attacks, hexes, magic, more, tactics
from solo.systems.mana_and_size.actions import (
    attack_action,
    gather_action,
    guard_action,
    healing_action,
    healing_line,
    hex_action,
    mana_actions,
    unread_attack,
)
from solo.systems.mana_and_size.content import Content
from solo.systems.mana_and_size.gear import Weapon
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import MAJOR, MINOR, Spell
from solo.systems.mana_and_size.tactics import Weighed

_WEAPONS = 2
"""How many have lines of their own, for a hero with no spells to make room for."""
_WEAPON_LINES = 5


def actions(content: Content, actor: Actor[Sheet]) -> list[Action]:
    if actor.who.is_hero:
        return _heros_menu(content, actor)
    return shortlist(content, actor)


def shortlist(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """The best action of each kind, for a foe or an ally."""
    who = actor.who
    armed = tactics.best_weapon_attacks(content, actor)[0]
    found = [unread_attack(armed.plan, armed.worth)]
    if not who.mana_limit:
        return found
    harms = tactics.best_spell_attacks(content, actor)
    cures = tactics.best_healings(content, actor)
    found += [
        unread_attack(one.plan, one.worth) for one in harms if one.plan.mana_needed <= who.mana
    ]
    found += [healing_action(one) for one in cures if one.plan.mana_needed <= who.mana]
    found += [hex_action(one) for one in tactics.best_hexes(content, actor)[:1]]
    return found + mana_actions(content, who, [*harms, *cures])


def _heros_menu(content: Content, actor: Actor[Sheet]) -> list[Action]:
    """What is always there comes first, so that its numbers hold when mana runs short.

    The lines are all aimed at one foe, unless there is room to give each foe its own.
    """
    who = actor.who
    foes = standing_foes(actor.world, who)
    aim = next((foe for foe in foes if foe.id == who.aim), foes[0])
    is_mage = bool(magic.attack_spells(who))
    weapons = attacks.usual_weapons(content, who)[: 1 if is_mage else _WEAPONS]
    has_room = not is_mage and len(weapons) * len(foes) <= _WEAPON_LINES
    targets = foes if has_room else [aim]

    lines = [_attack(content, actor, weapon, foe) for weapon in weapons for foe in targets]
    lines.append(guard_action(actor))
    if is_mage:
        lines += _magic_lines(content, actor, aim)
    if others := [foe for foe in foes if all(foe is not target for target in targets)]:
        lines.append(_turning(who, others))
    long_menu = partial(more.ask, content, actor)
    lines.append(More(MORE, "Another action or target...", long_menu, worth=-1))
    return lines


def _magic_lines(content: Content, actor: Actor[Sheet], aim: Sheet) -> list[Action]:
    """Those of the hero's strongest Art. Gathering stands in for a spell that is out of reach."""
    who = actor.who
    minor = Spell(_strongest(who, who.arts), MINOR)
    major = Spell(minor.art, MAJOR)
    has_mana = magic.can_afford(who, MINOR)
    lines = []
    if has_mana:
        lines.append(_attack(content, actor, minor, aim))
    if magic.can_afford(who, MAJOR):
        lines.append(_attack(content, actor, major, aim))
    elif magic.can_gather(who):
        in_view = () if actor.blind else tactics.spells_in_view(content, actor)
        lines.append(gather_action(content, who, in_view))
    if has_mana:
        lines += _hex_line(content, actor, minor, aim)
        lines += _healing_line(content, actor)
    return lines


def _strongest(who: Sheet, arts: Iterable[str]) -> str:
    return max(arts, key=who.skill)


def _attack(content: Content, actor: Actor[Sheet], means: Weapon | Spell, foe: Sheet) -> Action:
    attack = attacks.line_up(content, actor.fight, actor.who, means, [foe])
    return unread_attack(attack) if actor.blind else attack_action(tactics.weigh_attack(attack))


def _hex_line(content: Content, actor: Actor[Sheet], spell: Spell, aim: Sheet) -> list[Action]:
    target = actor.who if magic.art_of(content, spell.art).hex.is_ward else aim
    hexings = hexes.each_hexing(content, actor, spell, [target])
    if actor.blind:
        return [hex_action(Weighed(hexing, 0)) for hexing in hexings]
    return [hex_action(tactics.Race(content, actor).weigh(hexing)) for hexing in hexings]


def _healing_line(content: Content, actor: Actor[Sheet]) -> list[Action]:
    who = actor.who
    arts = [art for art in who.arts if magic.art_of(content, art).heals]
    hurt = wounded_friends(actor.world, who)
    if not (arts and hurt):
        return []
    return [healing_line(content, who, Spell(_strongest(who, arts), MINOR), hurt)]


def _turning(hero: Sheet, others: Sequence[Sheet]) -> More:
    label = f"Turn to {others[0].name}" if len(others) == 1 else "Turn to a different foe..."
    return More("turn", label, partial(_turn, hero, others), detail="free", worth=-1)


def _turn(hero: Sheet, others: Sequence[Sheet]) -> Play[None]:
    picks = [Pick(foe.id, foe.name, foe, detail=f"{foe.hp}/{foe.max_hp}") for foe in others]
    chosen = yield from decide(hero, "Which one?", picks)
    hero.aim = chosen.value.id
    yield note("You turn to {}.", chosen.value)
