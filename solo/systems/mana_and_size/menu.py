"""A turn's actions: the hero's steady menu, and the few that anyone else chooses among."""

from collections.abc import Iterable, Sequence
from functools import partial

from solo.model.events import note
from solo.model.options import Action, More, Pick
from solo.model.play import Play
from solo.rulebook.combat import MORE
from solo.rulebook.menus import decide
from solo.rulebook.tactics import wounded_friends
from solo.systems.mana_and_size import hexes, magic, more, tactics
from solo.systems.mana_and_size.actions import (
    attack_action,
    attack_line,
    gather_line,
    guard_action,
    healing_action,
    hex_action,
    hex_lines,
    line_to_heal_any,
    mana_lines,
)
from solo.systems.mana_and_size.attacks import line_up
from solo.systems.mana_and_size.fighter import Fighter
from solo.systems.mana_and_size.numbers import Means
from solo.systems.mana_and_size.sheet import Sheet
from solo.systems.mana_and_size.spells import MAJOR, MINOR, Spell

_WEAPONS = 2
"""How many have lines of their own, for a hero with no spells to make room for."""
_WEAPON_LINES = 5


def actions(fighter: Fighter) -> list[Action]:
    return _heros_menu(fighter) if fighter.who.is_hero else shortlist(fighter)


def shortlist(fighter: Fighter) -> list[Action]:
    """The best action of each kind, for a foe or an ally."""
    who = fighter.who
    armed = tactics.best_weapon_attack(fighter)
    found = [attack_action(armed.plan, armed.worth)]
    if not who.mana_limit:
        return found
    harms = tactics.best_spell_attacks(fighter)
    cures = tactics.best_healings(fighter)
    for harm in harms:
        if harm.plan.mana_needed <= who.mana:
            found.append(attack_action(harm.plan, harm.worth))
    for cure in cures:
        if cure.plan.mana_needed <= who.mana:
            found.append(healing_action(cure.plan, cure.worth))
    if hex := tactics.best_hex(fighter):
        found.append(hex_action(hex.plan, hex.worth))
    return found + mana_lines(fighter, [*harms, *cures])


def _heros_menu(fighter: Fighter) -> list[Action]:
    """What is always there comes first, so that its numbers hold when mana runs short.

    The lines are all aimed at one foe, unless there is room to give each foe its own.
    """
    who, foes = fighter.who, fighter.foes
    aim = _aim(fighter)
    is_mage = bool(fighter.numbers.spells)
    weapons = fighter.numbers.usual_weapons[: 1 if is_mage else _WEAPONS]
    has_room = not is_mage and len(weapons) * len(foes) <= _WEAPON_LINES
    targets = foes if has_room else [aim]

    lines = [_attack(fighter, weapon, foe) for weapon in weapons for foe in targets]
    lines.append(guard_action(fighter.actor))
    if is_mage:
        lines += _magic_lines(fighter, aim)
    if len(targets) < len(foes):
        lines.append(_turning(who, [foe for foe in foes if foe is not aim]))
    lines.append(More(MORE, "Another action or target...", partial(more.ask, fighter), worth=-1))
    return lines


def _aim(fighter: Fighter) -> Sheet:
    for foe in fighter.foes:
        if foe.id == fighter.who.aim:
            return foe
    return fighter.foes[0]


def _magic_lines(fighter: Fighter, aim: Sheet) -> list[Action]:
    """Those of the hero's strongest Art. Gathering stands in for a spell that is out of reach."""
    who, spells = fighter.who, fighter.numbers.spells
    minor = Spell(_strongest(who, who.arts), MINOR)
    has_mana = magic.can_afford(who, MINOR)
    lines = []
    if has_mana:
        lines.append(_attack(fighter, spells[minor], aim))
    if magic.can_afford(who, MAJOR):
        lines.append(_attack(fighter, spells[Spell(minor.art, MAJOR)], aim))
    elif magic.can_gather(who):
        lines.append(gather_line(fighter, tactics.spells_in_view(fighter)))
    if has_mana:
        target = who if hexes.hex_of(fighter, minor).is_ward else aim
        lines += hex_lines(fighter, hexes.each_hexing(fighter, minor, [target]))
        arts = magic.healing_arts(fighter.content, who)
        if arts and (hurt := wounded_friends(fighter.world, who)):
            lines.append(line_to_heal_any(fighter, Spell(_strongest(who, arts), MINOR), hurt))
    return lines


def _strongest(who: Sheet, arts: Iterable[str]) -> str:
    return max(arts, key=who.skill)


def _attack(fighter: Fighter, means: Means, foe: Sheet) -> Action:
    return attack_line(fighter, line_up(fighter, means, foe))


def _turning(hero: Sheet, others: Sequence[Sheet]) -> More:
    label = f"Turn to {others[0].name}" if len(others) == 1 else "Turn to a different foe..."
    return More("turn", label, partial(_turn, hero, others), detail="free", worth=-1)


def _turn(hero: Sheet, others: Sequence[Sheet]) -> Play[None]:
    picks = [Pick(foe.id, foe.name, foe, detail=f"{foe.hp}/{foe.max_hp}") for foe in others]
    chosen = yield from decide(hero, "Which one?", picks)
    hero.aim = chosen.value.id
    yield note("You turn to {}.", chosen.value)
